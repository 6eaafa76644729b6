package crd

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// manifestUnlessSkipped is manifestOf, but leaves out an XRD that the server refuses, so that it stops no CRD beside it.
func (o *options) manifestUnlessSkipped(crd *api.CRD, selected []*api.CRD, in *target.Input) (*api.Manifest, diag.List) {
	manifest, diags := o.manifestOf(crd, in)
	if !crd.FromXRD || !slices.ContainsFunc(selected, func(other *api.CRD) bool { return !other.FromXRD }) {
		return manifest, diags
	}
	faults := crd.Faults
	if manifest != nil && !o.NoValidate {
		faults = apiserver.ValidateCRD(manifest, in.Option("noValidate", ""))
	}
	if faults.HasErrors() {
		return nil, api.SkippedXRD(faults)
	}
	return manifest, diags
}
