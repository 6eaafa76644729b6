// Package conversion generates the functions that convert between the versions of a Go API.
package conversion

import (
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:    "conversion",
	Summary: "Conversions between the versions of a Go API",
	Example: `  crd2x conversion ./api/...
  crd2x conversion ./pkg/apis/... --extra-peer example.com/common/v1`,
	BesideSources: true,
	IgnoresKinds:  true,
	Reads:         target.GoOnly,
	AlsoKnownAs:   []string{"conversion-gen", "convert"},
	New:           func() target.Generator { return &options{} },
}

type options struct {
	ExtraPeers []string `key:"extraPeers" flag:"extra-peer" arg:"PACKAGE" help:"also look in this package, given by its import path, for peer types and hand-written conversions"`
	HubOptions
}

func (o *options) Wants() api.Wants {
	return api.Wants{GoCode: true, Peers: api.Peers{Tags: []string{peerTag, externalTypesTag}, Paths: o.ExtraPeers}}
}

// CouldWrite accepts the target's files, of which one may have kept the name that conversion-gen gave it.
func (*options) CouldWrite(file string, _ []byte) bool {
	name := path.Base(file)
	return isHubFile(name) || strings.Contains(name, "generated") && strings.Contains(name, "conversion") && path.Ext(name) == ".go"
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	var result target.Result
	code := in.Snapshot.GoCode
	if code == nil {
		return result, diag.List{diag.Errorf(in.Pos, "the conversion target needs Go packages, and the inputs have none").As("needs-go-input").
			Fix("name packages, such as ./api/...")}
	}
	result.SourceDirs = slices.Clone(in.Snapshot.Go.Emptied)
	graph := newImportGraph(code)
	plans, hasHubs, diags := o.planHubs(in.Snapshot, graph)
	var packages []string // the import path of each file
	for _, p := range code.Roots {
		result.SourceDirs = append(result.SourceDirs, p.Folder)
		files, faults := o.generatePackage(plans[p], graph, in)
		result.Files = append(result.Files, files...)
		packages = append(packages, slices.Repeat([]string{p.Path}, len(files))...)
		diags.Add(faults...)
	}
	if !in.BesideSources {
		for i, importPath := range packages {
			result.Files[i].Path = path.Join(goapi.RelativeFolder(importPath, packages), result.Files[i].Path)
		}
	}
	if len(result.Files) == 0 && !hasHubs && !diags.HasErrors() {
		diags.Add(nothingToConvert(in))
	}
	return result, diags
}

// nothingToConvert is only a warning if a version may have been removed, so that the run goes on and deletes its stale
// files. On the command line the user more likely named just one version. That is an error, so its files stay.
func nothingToConvert(in *target.Input) diag.Diagnostic {
	const message = "no package among the inputs asks for conversions"
	remedy := "name all versions of a kind, or put // +" + peerTag + "=IMPORT/PATH/OF/THE/OTHER/VERSION above the package clause"
	if in.Pos.File == "" && len(in.Snapshot.Go.Emptied) == 0 {
		return diag.Errorf(in.Pos, message).As("no-conversions").Fix("%s", remedy)
	}
	return diag.Warnf(in.Pos, message).As("empty-output").Fix("if only one version is left, remove this output; otherwise %s", remedy)
}

// generatePackage makes a package's conversion functions, and then the methods that call them.
func (o *options) generatePackage(plan *hubPlan, graph importGraph, in *target.Input) (files []target.File, diags diag.List) {
	if plan.root.Tags.Has(peerTag) {
		files = make([]target.File, 1)
		files[0], diags = o.generateTagged(plan, graph, in)
	} else {
		files, diags = plan.generateUntagged(graph, in)
	}
	// A wrong marker leaves fields without a counterpart, which would only distract from it.
	if faults := plan.moves.faults(); faults.HasErrors() {
		return nil, faults
	}
	if diags.HasErrors() {
		return nil, diags
	}
	methods, faults := plan.files(in)
	return append(files, methods...), append(diags, faults...)
}
