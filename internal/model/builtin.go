package model

import (
	"slices"
	"strings"
)

// builtInModules hold the types that the server validates with code of its own, not by their schemas. Each is spelt as
// Go and as OpenAPI spell it.
var builtInModules = []struct{ inGo, inOpenAPI string }{
	{"k8s.io/api/", "io.k8s.api."},
	{"k8s.io/apimachinery/", "io.k8s.apimachinery."},
	{"k8s.io/apiextensions-apiserver/", "io.k8s.apiextensions-apiserver."},
	{"k8s.io/kube-aggregator/", "io.k8s.kube-aggregator."},
}

// BuiltInName is a declaration's name within one of builtInModules, such as "core.v1.PodSpec", or else "".
// A Go type that only custom kinds use is copied into their CRDs, and so is not built in there.
func (d *Decl) BuiltInName(hasBuiltInKinds bool) string {
	for _, module := range builtInModules {
		if name, ok := strings.CutPrefix(d.Source, module.inOpenAPI); ok {
			return name
		}
		if name, ok := strings.CutPrefix(d.Source, module.inGo); ok && hasBuiltInKinds {
			return strings.ReplaceAll(name, "/", ".")
		}
	}
	return ""
}

// HasBuiltInKinds reports whether one of Kubernetes' own kinds was asked for.
func (a *API) HasBuiltInKinds() bool {
	return slices.ContainsFunc(a.Resources(), func(r *Resource) bool {
		return !r.Decl.Package.Imported && r.Decl.BuiltInName(true) != ""
	})
}
