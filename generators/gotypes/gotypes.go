// Package gotypes generates Go types.
package gotypes

import (
	"github.com/crd2x/crd2x/generators/internal/typegen"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:    "go",
	Summary: "Go types with deepcopy and AddToScheme, from CRDs or OpenAPI",
	Example: `  crd2x go third_party/cert-manager.yaml -o apis
  crd2x go crds -o apis --only Vm --type Vm.spec.template=k8s.io/api/core/v1.PodTemplateSpec`,
	Needs: target.Needs{Model: true, Templates: true, Manifests: true, Module: true},
	New:   func() target.Generator { return &options{Markers: true} },
}

type options struct {
	Markers bool `key:"markers" help:"write the kubebuilder markers that give the CRD again, and warn of what they cannot say"`
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	request := typegen.Request{API: in.API, Manifests: in.Manifests, Templates: in.Templates, Markers: o.Markers, Pos: in.Pos}
	if in.Module != nil {
		request.ImportPath = in.Module.ImportPath
	}
	types, diags := typegen.Generate(request)
	return target.Result{Files: types.Files}, diags
}
