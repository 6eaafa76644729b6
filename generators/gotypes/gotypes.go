// Package gotypes generates Go types.
package gotypes

import (
	"golang.org/x/mod/semver"

	"github.com/crd2x/crd2x/generators/internal/defaulting"
	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/generators/internal/typegen"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:        "go",
	AlsoKnownAs: []string{"golang"},
	Summary:     "Go types with deepcopy and AddToScheme, from CRDs or OpenAPI",
	Example: `  crd2x go third_party/cert-manager.yaml -o apis
  crd2x go crds -o apis --only Vm --type Vm.spec.template=k8s.io/api/core/v1.PodTemplateSpec`,
	Needs: target.Needs{Model: true, Module: true, TemplatesOf: "defaults"},
	New:   func() target.Generator { return &options{Markers: true} },
}

type options struct {
	Markers  bool `key:"markers" help:"write the markers that give the CRD again, and report what they cannot say"`
	Defaults bool `key:"defaults" help:"also write RegisterDefaults and the functions that fill in what the API server would"`
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	request := typegen.Request{API: in.API, CRDs: in.Snapshot.CRDs, Templates: in.Templates, Markers: o.Markers, Pos: in.Pos}
	if in.Module != nil {
		request.ImportPath = in.Module.ImportPath
	}
	types, diags := typegen.Generate(request)
	if o.Defaults {
		files, faults := defaulting.ForGenerated(types, in.Borrowed)
		types.Files, diags = append(types.Files, files...), append(diags, faults...)
	}
	diags.Add(gowriter.MissingModules(in.Module, types.Files)...)
	diags.Add(checkMachinery(in.Module)...)
	return target.Result{Files: types.Files}, diags
}

// checkMachinery warns of an apimachinery that would write absent fields: old versions ignore omitzero, or write a null
// creationTimestamp.
func checkMachinery(module *gomod.Module) diag.List {
	const machinery, oldest = "k8s.io/apimachinery", "v0.34.0"
	if module == nil {
		return nil
	}
	required, ok := module.Requires[machinery]
	// v0.0.0 is the placeholder for a module that is replaced by a folder, so its real version is unknown.
	if !ok || semver.MajorMinor(required.Version) == "v0.0" || semver.Compare(required.Version, oldest) >= 0 {
		return nil
	}
	return diag.List{diag.Warnf(required.Pos, "with %s %s the types may write null for what is absent", machinery, required.Version).As("old-apimachinery").
		Fix("run `go get %s@%s`, or take a later version", machinery, oldest)}
}
