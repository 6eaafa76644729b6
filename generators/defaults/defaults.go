// Package defaults generates the functions that fill in an API's defaults, with the names that defaulter-gen gives them.
package defaults

import (
	"path"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/defaulting"
	"github.com/crd2x/crd2x/generators/internal/typegen"
	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:        "defaults",
	AlsoKnownAs: []string{"defaulter"},
	Summary:     "Go functions that fill in an API's defaults",
	Example: `  crd2x defaults ./api/...
  crd2x defaults third_party/crds -o apis   # beside the types of crd2x go third_party/crds -o apis`,
	BesideSources: true,
	Needs:         target.Needs{Model: true, Module: true},
	New:           func() target.Generator { return &options{Markers: true} },
}

type options struct {
	ExtraPeers []string `key:"extraPeers" flag:"extra-peer" arg:"PACKAGE" help:"the import path of a package outside the inputs whose SetDefaults functions are called too"`
	Markers    bool     `key:"markers" help:"as for the go output in the same folder, where it gives names to some types"`
}

// Needs skips the model for an output beside the sources, which is made from the Go types.
func (*options) Needs(besideSources bool) target.Needs {
	return target.Needs{Model: !besideSources, Module: true}
}

// Wants asks for the hand-written functions, and for the types that the functions are to be made for.
func (o *options) Wants() api.Wants {
	return api.Wants{GoCode: true, Peers: api.Peers{Tags: []string{inputTag}, Paths: o.ExtraPeers}}
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	if in.BesideSources {
		return o.generateBeside(in)
	}
	request := typegen.Request{API: in.API, CRDs: in.Snapshot.CRDs, Markers: o.Markers, Pos: in.Pos}
	if in.Module != nil {
		request.ImportPath = in.Module.ImportPath
	}
	types, diags := typegen.Generate(request)
	if diags.HasErrors() { // the go output reports the warnings
		return target.Result{}, diags
	}
	files, diags := defaulting.ForGenerated(types, in.Templates)
	return target.Result{Files: files}, diags
}

// CouldWrite accepts the target's file, which may have kept the name that defaulter-gen gave it.
func (*options) CouldWrite(file string, _ []byte) bool {
	name := path.Base(file)
	return strings.Contains(name, "generated") && strings.Contains(name, "default") && path.Ext(name) == ".go"
}
