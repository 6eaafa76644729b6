// Package schemapatch stands in for controller-gen's generator of that name, which replaces the schemas in CRD files.
package schemapatch

import (
	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target serves only crd2x controller-gen.
var Target = &target.Target{Name: "schemapatch", IgnoresKinds: true, New: func() target.Generator { return &options{} }}

type options struct {
	api.SchemaPatch
	NoValidate bool `key:"noValidate"`
}

func (o *options) Wants() api.Wants { return api.Wants{SchemaPatch: &o.SchemaPatch} }

func (o *options) Generate(in *target.Input) (result target.Result, diags diag.List) {
	for _, patched := range in.Snapshot.PatchedCRDs {
		result.Files = append(result.Files, target.File{Path: patched.Name, Data: patched.Text})
		switch {
		case o.NoValidate:
		case patched.Manifest == nil:
			diags.Add(patched.Faults...)
		default:
			diags.Add(apiserver.ValidateCRD(patched.Manifest, in.Option("noValidate", ""))...)
		}
	}
	return result, diags
}
