package config

import (
	"path/filepath"
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/config/patch"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/source"
)

// crdPatcher is the generator of an output that patches CRDs.
type crdPatcher interface {
	Files() []string
	ReadPatches() (*patch.Set, diag.List)
}

// PatchFiles are the OS paths of the output's patch files.
func (o *Output) PatchFiles() []string {
	if generator, ok := o.Generator.(crdPatcher); ok {
		return generator.Files()
	}
	return nil
}

// ReadPatches gives nil for a target that takes none.
func (o *Output) ReadPatches() (*patch.Set, diag.List) {
	if generator, ok := o.Generator.(crdPatcher); ok {
		return generator.ReadPatches()
	}
	return nil, nil
}

// Serve applies the config's patches to a loaded snapshot, and returns the API as a server would have it. Each kind
// gets the changes of the first output that patches it. If there is none, it gets those of the first output that sets
// labels or annotations.
func (a API) Serve(snapshot *api.Snapshot) (*check.API, diag.List) {
	var diags diag.List
	sets := make([]*patch.Set, len(a.CRDOutputs))
	for i, o := range a.CRDOutputs {
		var faults diag.List
		sets[i], faults = o.ReadPatches()
		diags.Add(faults...)
	}
	if diags.HasErrors() {
		return check.NewAPI(snapshot, a.Export), diags
	}
	served := check.NewPatchedAPI(snapshot, a.Export, func(crd *api.CRD) (chosen check.Patcher) {
		for i, set := range sets {
			isPatched := set.Patches(crd)
			switch {
			case !isPatched && !set.SetsMetadata(), a.FilesArePatched && !crd.FromGo, !a.writes(a.CRDOutputs[i], crd):
			case isPatched:
				return set
			case chosen == nil:
				chosen = set
			}
		}
		return chosen
	})
	for _, crd := range snapshot.CRDs {
		if crd.FromGo && slices.ContainsFunc(a.ConversionOutputs, func(o *Output) bool { return a.writes(o, crd) }) {
			served.Converted = append(served.Converted, crd)
		}
	}
	return served, diags
}

// writes reports whether an output writes a CRD: its selectors must match, and the CRD must not come from an input that
// only other outputs have.
func (a API) writes(o *Output, crd *api.CRD) bool {
	filter := tailor.Filter{Only: o.Only, Exclude: o.Exclude}
	if !slices.ContainsFunc(crd.Versions, func(v *schema.Definition) bool { return filter.Selects(crd.Group, v.Resource.Version, crd.Kind) }) {
		return false
	}
	holds := func(input source.Input) bool {
		start, isPath := input.Start(a.Dir)
		_, isInside := source.Below(source.RealPath(start), source.RealPath(filepath.FromSlash(crd.Pos.File)))
		return isPath && isInside
	}
	hasInput := func(input source.Input) bool {
		return slices.ContainsFunc(o.Inputs, func(own source.Input) bool { return own.Text == input.Text })
	}
	return a.FilesArePatched || slices.ContainsFunc(o.Inputs, holds) ||
		!slices.ContainsFunc(a.Inputs, func(input source.Input) bool { return !hasInput(input) && holds(input) })
}
