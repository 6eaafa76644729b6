package against

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gctune"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/read"
)

// Comparer compares the inputs of outputs with older releases.
type Comparer struct {
	// Settings is the config at ConfigFile. It is nil for an output of the command line.
	Settings   *config.Config
	ConfigFile string
	Stdin      io.Reader
	// LoadRef is Old.LoadRef with a temporary copy, which the caller must also remove on a signal.
	LoadRef func(Old, Subject) (*Side, diag.List)
}

// Compare is a pipeline.Comparer.
func (c Comparer) Compare(o *config.Output, name string, now *api.Snapshot) (*target.Changes, diag.List) {
	gctune.Widen()
	subject := c.subject(o)
	before, ref, diags := c.loadOld(name, subject)
	for i := range diags {
		diags[i].Pos = cmp.Or(diags[i].Pos, o.Pos)
	}
	if diags.HasErrors() {
		return nil, diags
	}
	after, faults := subject.Serve(now)
	diags.Add(faults...)
	if diags.HasErrors() {
		return nil, diags
	}
	if isCluster(name) {
		before.KeepGroupsOf(&Side{API: after})
	}
	if len(before.GroupKinds()) == 0 {
		diags.Add(diag.Warnf(o.Pos, "the old API has no kinds, so every kind is marked as new").As("empty-old-api").
			Fix("if the inputs have moved since, name the old API's files instead"))
	}
	all, faults := diff.Compare(before.API, after)
	return &target.Changes{Ref: ref, All: all, OldKinds: servedKinds(before.API), HidesFields: len(o.Hide) > 0}, append(diags, before.RespellAll(faults)...)
}

// subject returns the API to compare for an output. If the output has the same inputs as the config, it is the
// config's API, so that the changes match those which diff reports.
func (c Comparer) subject(o *config.Output) Subject {
	if c.Settings != nil {
		if wanted := c.Settings.API(); sameInputs(o.Inputs, wanted.Inputs) {
			wanted.Options = o.Shared.Options
			return Subject{API: wanted, ConfigFile: c.ConfigFile, FromConfig: true, Outputs: slices.Concat(c.Settings.Outputs, c.Settings.Skipped)}
		}
	}
	request := read.Request{Dir: o.Dir, Inputs: o.Inputs, Options: o.Shared.Options}
	return Subject{API: config.API{Request: request, Export: config.LenientExport}, ConfigFile: c.ConfigFile}
}

// loadOld also returns the name, if it is that of a git ref.
func (c Comparer) loadOld(name string, s Subject) (side *Side, ref string, diags diag.List) {
	if name == "-" && slices.ContainsFunc(s.Inputs, isStdin) {
		return nil, "", diag.List{diag.Errorf(diag.Pos{}, "standard input can give only one of the two APIs").As("invalid-option").Fix("save one of them to a file")}
	}
	old, diags := Find(name, s.Dir, s.Dir)
	switch {
	case diags.HasErrors():
		return nil, "", diags
	case old.Commit != "":
		side, diags = c.LoadRef(old, s)
		return side, name, diags
	}
	side, diags = old.Load(s, c.Stdin)
	return side, "", diags
}

func servedKinds(a *check.API) []schema.GroupVersionKind {
	var all []schema.GroupVersionKind
	for _, name := range a.GroupKinds() {
		versions := slices.Collect(maps.Keys(a.Published[name]))
		if kind := a.Kinds[name]; kind != nil {
			versions = kind.Versions
		}
		for _, version := range versions {
			all = append(all, schema.GroupVersionKind{Group: name.Group, Version: version, Kind: name.Kind})
		}
	}
	slices.SortFunc(all, func(a, b schema.GroupVersionKind) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Version, b.Version))
	})
	return all
}
