// Package crd generates CustomResourceDefinitions, from Go types or from other CRDs.
package crd

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/config/patch"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:    "crd",
	Summary: "CustomResourceDefinitions, validated as the API server does",
	Example: `  crd2x crd ./api/... -o config/crd/bases
  crd2x crd ./api/... -o config/crd/bases --fit --check
  crd2x crd third_party/bundle.yaml -o deploy/crds --fit
  crd2x crd ./api/... -o charts/operator/templates --helm --file-name crds.yaml`,
	Reads: target.GoOrCRDs,
	New: func() target.Generator {
		return &options{GenerateEmbeddedObjectMeta: true, FileName: defaultFileName, Layout: "controller-gen", ControllerGen: "v0.23", HelmOptions: defaultHelmOptions()}
	},
}

type options struct {
	Fit                        bool     `key:"fit" help:"drop as few descriptions as it takes for kubectl apply to accept each CRD"`
	MaxDescLen                 *int     `key:"maxDescLen" help:"cut every description to this many bytes; 0 drops them all"`
	DropDescriptions           []string `key:"dropDescriptions" arg:"PATH" help:"drop the descriptions at and below a field (Vm.spec.template)"`
	NoValidate                 bool     `key:"noValidate" help:"skip the API server's validation"`
	CutRecursion               bool     `key:"cutRecursion" help:"where a Go type contains itself, accept any object"`
	AllowDangerousTypes        bool     `key:"allowDangerousTypes" help:"allow float32 and float64 fields"`
	IgnoreUnexportedFields     bool     `key:"ignoreUnexportedFields" help:"no effect: unexported Go fields are always skipped"`
	GenerateEmbeddedObjectMeta bool     `key:"generateEmbeddedObjectMeta" help:"declare the labels and annotations of embedded metadata, which the server otherwise drops"`
	PreserveUnknownFields      *bool    `key:"preserveUnknownFields" help:"write spec.preserveUnknownFields; false upgrades a CRD that was installed as v1beta1"`
	FileName                   string   `key:"fileName" arg:"PATTERN" help:"the name of each file, with {group}, {plural}, {singular}, {kind} or {name}; without any, one bundle"`
	Layout                     string   `key:"layout" enum:"controller-gen,yq" help:"whose YAML to match; yq indents lists and folds no lines"`
	ControllerGen              string   `key:"controllerGen" enum:"v0.23,v0.21" help:"whose schemas to match; up to v0.21 it required omitzero fields and wrote other OneOf rules"`
	patch.Options
	HelmOptions
	option.Positions
}

func (*options) Wants() api.Wants { return api.Wants{Manifests: true} }

// ReadPatches is called by the pipeline, and by the checks, which judge the patched CRDs.
func (o *options) ReadPatches() (*patch.Set, diag.List) { return o.Read(&o.Positions, o.Helm) }

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	if diags := slices.Concat(o.checkFileName(), o.checkHelm()); diags.HasErrors() {
		return target.Result{}, diags
	}
	crds, diags := o.gather(in)
	if diags.HasErrors() {
		return target.Result{}, diags
	}
	diags = slices.Concat(diags, chooseVersions(crds, in.Filter), checkSelection(in, len(crds)), checkPlurals(crds), o.dropDescriptions(crds))
	if diags.HasErrors() {
		return target.Result{}, diags
	}
	files, faults := o.render(crds, in)
	return target.Result{Files: files}, append(diags, faults...)
}

// gather collects the CRDs that have a version which the filter selects. The others are skipped, faults and all.
func (o *options) gather(in *target.Input) (crds []*api.Manifest, diags diag.List) {
	type gathered struct {
		crd   *api.Manifest
		diags diag.List
	}
	selected := slices.DeleteFunc(slices.Clone(in.Snapshot.CRDs), func(crd *api.CRD) bool {
		return !slices.ContainsFunc(crd.Versions, func(v *schema.Definition) bool { return in.Filter.Selects(crd.Group, v.Resource.Version, crd.Kind) })
	})
	diags = in.Patches.Unmatched(selected)
	for _, g := range parallel.Map(selected, func(crd *api.CRD) (g gathered) {
		g.crd, g.diags = o.manifestUnlessSkipped(crd, selected, in)
		return g
	}) {
		diags.Add(g.diags...)
		if g.crd != nil {
			crds = append(crds, g.crd)
		}
	}
	return crds, diags
}

// manifestOf returns a CRD with the options applied, or nil after an error.
func (o *options) manifestOf(crd *api.CRD, in *target.Input) (*api.Manifest, diag.List) {
	manifest, diags := crd.Manifest, crd.Faults
	if crd.FromGo {
		manifest, diags = o.export(crd, in)
	}
	if manifest == nil {
		return nil, diags
	}
	own := *manifest
	own.Object = new(*manifest.Object)
	if o.MaxDescLen != nil {
		own.Object = own.Object.DeepCopy()
		api.Walk(own.Object, func(_ string, _ []string, s *apiextensionsv1.JSONSchemaProps) {
			s.Description = shortened(s.Description, *o.MaxDescLen)
		})
	}
	if o.PreserveUnknownFields != nil {
		own.Object.Spec.PreserveUnknownFields, own.StatesPreserve = *o.PreserveUnknownFields, true
	}
	if tool := in.ControllerGen; tool != nil && tool.Version != "" {
		own.Object.Annotations = map[string]string{}
		maps.Copy(own.Object.Annotations, manifest.Object.Annotations)
		own.Object.Annotations["controller-gen.kubebuilder.io/version"] = tool.Version
	}
	patched, faults := in.Patches.Apply(crd, &own)
	if patched != nil && crd.FromGo && patched.Editable {
		faults.Add(warnings(patched)...)
	}
	return patched, slices.Concat(diags, faults)
}

// ExportOptions also tell the checks how Go types become CRDs.
func (o *options) ExportOptions() api.ExportOptions {
	return api.ExportOptions{AllowFloats: o.AllowDangerousTypes, BareNestedMetadata: !o.GenerateEmbeddedObjectMeta, CutRecursion: o.CutRecursion, AsV021: o.ControllerGen == "v0.21"}
}

func (o *options) export(crd *api.CRD, in *target.Input) (*api.Manifest, diag.List) {
	options := o.ExportOptions()
	options.IgnoreOwnMarkers = in.ControllerGen != nil
	manifest, diags := in.Snapshot.Export(crd, options)
	for i, d := range diags {
		switch d.Rule {
		case schema.FloatRule:
			diags[i].Remedy += "; or allow floats with " + in.Option("allowDangerousTypes", "")
		case api.RecursionRule:
			diags[i].Remedy = "accept any object there with " + in.Option("cutRecursion", "") + ", or " + d.Remedy
		}
	}
	return manifest, diags
}

// shortened cuts a description as controller-gen does: after a sentence, or else before a word.
func shortened(description string, limit int) string {
	if len(description) <= limit {
		return description
	}
	if limit == 0 {
		return ""
	}
	head := description[:limit]
	if end := strings.LastIndexFunc(head, func(r rune) bool { return unicode.Is(unicode.STerm, r) }); end > 0 {
		_, size := utf8.DecodeRuneInString(head[end:])
		return head[:end+size]
	}
	if end := strings.LastIndexFunc(head, unicode.IsSpace); end > 0 {
		head = head[:end]
	}
	return strings.ToValidUTF8(head, "") + "..."
}

// checkPlurals finds two kinds of Go types that would be one resource.
func checkPlurals(crds []*api.Manifest) (diags diag.List) {
	kindOf := map[string]string{}
	for _, crd := range crds {
		names := crd.Object.Spec.Names
		if other, isTaken := kindOf[crd.Object.Name]; isTaken && crd.FromGo && other != names.Kind {
			diags.Add(diag.Errorf(crd.Locate(api.Place{Rest: []string{"names"}}), "%s and %s both have the plural %s", other, names.Kind, names.Plural).As("duplicate-plural").
				Fix("give one of them another, with +kubebuilder:resource:path"))
		}
		kindOf[crd.Object.Name] = names.Kind
	}
	return diags
}
