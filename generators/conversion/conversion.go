// Package conversion generates the functions that convert between the versions of a Go API.
package conversion

import (
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:    "conversion",
	Summary: "Conversions between the versions of a Go API",
	Example: `  crd2x conversion ./api/...
  crd2x conversion ./pkg/apis/... --extra-peers example.com/common/v1`,
	BesideSources: true,
	IgnoresKinds:  true,
	Reads:         target.GoOnly,
	AlsoKnownAs:   []string{"conversion-gen", "convert"},
	New:           func() target.Generator { return &options{} },
}

type options struct {
	ExtraPeers []string `key:"extraPeers" arg:"PACKAGE" help:"also look in this package, given by its import path, for peer types and hand-written conversions"`
}

func (o *options) Wants() api.Wants {
	return api.Wants{GoCode: true, Peers: api.Peers{Tags: []string{peerTag, externalTypesTag}, Paths: o.ExtraPeers}}
}

// CouldWrite accepts the target's file, which may have kept the name that conversion-gen gave it.
func (*options) CouldWrite(file string, _ []byte) bool {
	name := path.Base(file)
	return strings.Contains(name, "generated") && strings.Contains(name, "conversion") && path.Ext(name) == ".go"
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	var result target.Result
	code := in.Snapshot.GoCode
	if code == nil {
		return result, diag.List{diag.Errorf(in.Pos, "the conversion target needs Go packages, and the inputs have none").As("needs-go-input").
			Fix("name packages, such as ./api/...")}
	}
	var diags diag.List
	result.SourceDirs = slices.Clone(in.Snapshot.Go.Emptied)
	graph := newImportGraph(code)
	for _, p := range code.Roots {
		result.SourceDirs = append(result.SourceDirs, p.Folder)
		if !p.Tags.Has(peerTag) {
			continue
		}
		file, faults := o.generateTagged(p, graph, in)
		if !faults.HasErrors() {
			result.Files = append(result.Files, file)
		}
		diags.Add(faults...)
	}
	if len(result.Files) == 0 && !diags.HasErrors() {
		diags.Add(diag.Errorf(in.Pos, "no package among the inputs asks for conversions").As("no-conversions").
			Fix("put // +%s=IMPORT/PATH/OF/THE/OTHER/VERSION above the package clause", peerTag))
	}
	return result, diags
}
