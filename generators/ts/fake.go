package ts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// fakeModule is the fake cluster's entry, and the only file of it that depends on the API.
const fakeModule = "fake"

// isFakeModule reports whether the fake cluster has a file of this name, given without its extension.
func isFakeModule(name string) bool {
	isPart := func(source render.Source) bool { return source.Name == name+".ts" }
	return name == fakeModule || strings.HasPrefix(name, fakeModule+"-") && slices.ContainsFunc(render.BuiltIn("ts"), isPart)
}

// fakeView is the data of fake.ts.tmpl.
type fakeView struct {
	// Index, Cluster and Schema are the specifiers of index.ts, fake-cluster.ts and fake-schema.ts.
	Index, Cluster, Schema string
	Kinds                  []fakeKind
	Schemas                []fakeSchema
}

// fakeKind is a key of the index's resources, with what the server knows beyond that descriptor.
type fakeKind struct {
	Key        string
	Properties []string
}

// fakeFiles makes fake.ts and copies its runtime. The fake imports only types from the client, so it works with either
// version of the client's runtime.
func (o *options) fakeFiles(in *target.Input) ([]target.File, diag.List) {
	view := fakeView{
		Index:   o.specifier(fakeModule, "index"),
		Cluster: o.specifier(fakeModule, "fake-cluster"),
		Schema:  o.specifier(fakeModule, "fake-schema"),
	}
	schemas := fakeSchemas{seen: map[*model.Decl]bool{}}
	for _, r := range in.API.Resources() {
		view.Kinds = append(view.Kinds, newFakeKind(r, schemas.nameOf(r.Decl)))
	}
	view.Schemas = schemas.all()
	data, diags := in.Templates.Execute("fake.ts.tmpl", fakeModule+".ts", view)
	files := []target.File{{Path: fakeModule + ".ts", Data: data}}
	for _, source := range render.BuiltIn("ts") {
		if strings.HasPrefix(source.Name, fakeModule+"-") {
			files = append(files, target.File{Path: source.Name, Data: o.rewriteImports(fakeModule, in.Templates.Static(source.Name))})
		}
	}
	return files, diags
}

func newFakeKind(r *model.Resource, schemaName string) fakeKind {
	properties := []string{"schema: " + schemaName}
	if isBuiltIn(r.Decl) {
		properties = append(properties, "builtIn: true")
	}
	if len(r.SelectableFields) > 0 {
		properties = append(properties, "selectableFields: "+arrayLiteral(quoted(r.SelectableFields)))
	}
	if r.Scale != nil {
		paths := []string{
			"spec: " + render.TSString(cmp.Or(r.Scale.SpecReplicasPath, ".spec.replicas")),
			"status: " + render.TSString(cmp.Or(r.Scale.StatusReplicasPath, ".status.replicas")),
		}
		if r.Scale.LabelSelectorPath != "" {
			paths = append(paths, "selector: "+render.TSString(r.Scale.LabelSelectorPath))
		}
		properties = append(properties, "scale: "+objectLiteral(paths))
	}
	if r.Deprecated {
		warning := cmp.Or(r.DeprecationWarning, r.APIVersion()+" "+r.Kind+" is deprecated")
		properties = append(properties, "warning: "+render.TSString(warning))
	}
	return fakeKind{Key: render.TSString(r.APIVersion() + "/" + r.Kind), Properties: properties}
}

// isBuiltIn reports whether a type is one of Kubernetes' own, which the server handles with code and not by a schema.
func isBuiltIn(decl *model.Decl) bool {
	for _, prefix := range []string{"k8s.io/", "io.k8s.api.", "io.k8s.apimachinery.", "io.k8s.apiextensions-apiserver.", "io.k8s.kube-aggregator."} {
		if strings.HasPrefix(decl.Source, prefix) {
			return true
		}
	}
	return false
}
