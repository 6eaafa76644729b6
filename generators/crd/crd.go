// Package crd generates CustomResourceDefinitions, from Go types or from other CRDs.
package crd

import (
	"github.com/crd2x/crd2x/generators/internal/manifests"
	"github.com/crd2x/crd2x/internal/crdfile"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:    "crd",
	Summary: "CustomResourceDefinitions, validated as the API server does",
	Example: `  crd2x crd ./api/... -o config/crd/bases
  crd2x crd ./api/... -o config/crd/bases --fit --check
  crd2x crd third_party/bundle.yaml -o deploy/crds --fit`,
	Needs: target.Needs{Manifests: true},
	New:   func() target.Generator { return &options{GenerateEmbeddedObjectMeta: true} },
}

type options struct {
	Fit                        bool  `key:"fit" help:"drop as few descriptions as it takes for kubectl apply to accept each CRD"`
	MaxDescLen                 *int  `key:"maxDescLen" help:"cut every description to this many bytes; 0 drops them all"`
	NoValidate                 bool  `key:"noValidate" help:"skip the API server's validation"`
	CutRecursion               bool  `key:"cutRecursion" help:"where a Go type contains itself, accept any object"`
	AllowDangerousTypes        bool  `key:"allowDangerousTypes" help:"allow float32 and float64 fields"`
	IgnoreUnexportedFields     bool  `key:"ignoreUnexportedFields" help:"skip unexported Go fields"`
	GenerateEmbeddedObjectMeta bool  `key:"generateEmbeddedObjectMeta" help:"declare the labels and annotations of embedded metadata, which the server otherwise drops"`
	PreserveUnknownFields      *bool `key:"preserveUnknownFields" help:"write spec.preserveUnknownFields; false upgrades a CRD that was installed as v1beta1"`
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	crds, selectable, diags := o.gather(in)
	if diags.HasErrors() {
		return target.Result{}, diags
	}
	chosen, faults := choose(crds, in.Filter)
	diags.Add(faults...)
	diags.Add(checkSelection(in, selectable, len(chosen))...)
	files, faults := crdfile.Render(chosen, crdfile.Options{
		Validate: !o.NoValidate, Fit: o.Fit, PreserveUnknownFields: o.PreserveUnknownFields,
		SizeRemedy: "pass --fit (`fit: true` in the config) to drop only as many descriptions as needed, or --max-desc-len to shorten all",
	})
	diags.Add(faults...)
	result, faults := manifests.Render(in.Templates, "crd.yaml.tmpl", files)
	return result, append(diags, faults...)
}

// gather collects the CRDs of all inputs, and the group, version and kind of all that a filter could choose.
func (o *options) gather(in *target.Input) (crds []crdfile.CRD, selectable [][3]string, diags diag.List) {
	if in.Go != nil {
		crds, diags = crdfile.FromGo(in.Go, gosource.CRDOptions{
			IgnoreUnexportedFields: o.IgnoreUnexportedFields, AllowDangerousTypes: o.AllowDangerousTypes,
			GenerateEmbeddedObjectMeta: o.GenerateEmbeddedObjectMeta, CutRecursion: o.CutRecursion, MaxDescLen: o.MaxDescLen,
			Selects: func(group, version, kind string) bool {
				selectable = append(selectable, [3]string{group, version, kind})
				return in.Filter.Selects(group, version, kind)
			},
		})
	}
	type read struct {
		crd   crdfile.CRD
		diags diag.List
	}
	for _, r := range parallel.Map(in.Manifests, func(manifest *model.Manifest) (r read) {
		r.crd, r.diags = o.fromManifest(manifest)
		return r
	}) {
		if diags.Add(r.diags...); r.diags.HasErrors() {
			continue
		}
		crds = append(crds, r.crd)
		for _, version := range r.crd.Object.Spec.Versions {
			selectable = append(selectable, [3]string{r.crd.Object.Spec.Group, version.Name, r.crd.Object.Spec.Names.Kind})
		}
	}
	return crds, selectable, diags
}
