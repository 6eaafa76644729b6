package against

import (
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/api"
	apischema "github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
	"github.com/crd2x/crd2x/internal/source/git"
)

// Subject is an API to load.
type Subject struct {
	config.API
	// ConfigFile is the OS path of the config, or "". FromConfig means that it names the inputs.
	ConfigFile string
	FromConfig bool
	// Outputs are those of the config.
	Outputs []*config.Output
	// Added are the inputs that a check reads beyond the API of the config.
	Added []source.Input
	// WithModels asks for Side.Models.
	WithModels bool
}

// withAPI returns the subject with other inputs. An output that had the same inputs as the subject gets the new ones
// too. The other outputs stay in the list, since the models of two sides are paired by their index in it.
func (s Subject) withAPI(wanted config.API) Subject {
	other := Subject{API: wanted, WithModels: s.WithModels}
	for _, o := range s.Outputs {
		moved := *o
		if sameInputs(o.Inputs, s.Inputs) {
			moved.Dir, moved.Inputs, moved.Shared.Options = wanted.Dir, wanted.Inputs, wanted.Options
		}
		other.Outputs = append(other.Outputs, &moved)
	}
	return other
}

// Side is one of two APIs that are compared.
type Side struct {
	*check.API
	Session *read.Session
	// Models are those of the outputs that generate code, by their place among the outputs of their target.
	Models map[string]*model.API
	// FaultyOutputs counts the outputs that generate code, and whose faults leave them without a model.
	FaultyOutputs int
	// Waivers are those that the config of a ref has for diff.
	Waivers []check.Waiver

	// The rest is set for a ref. copyDir is where its files were.
	ref, copyDir string
	tree         git.Tree
}

// Load reads a subject.
func Load(s Subject, stdin io.Reader) (*Side, diag.List) {
	side := &Side{Session: &read.Session{Stdin: stdin, KeepManifests: true}}
	snapshot, diags := &api.Snapshot{}, diag.List(nil)
	if s.FromConfig {
		s.API = withoutOwnCRDs(s.API, s.Outputs)
	}
	if len(s.Inputs) > 0 || s.Cluster {
		s.Wants.Manifests = true
		snapshot, diags = side.Session.Load(s.Request)
	}
	if s.WithModels && !diags.HasErrors() {
		side.Models = pipeline.CodeModels(side.Session, s.Outputs)
		wanted := slices.DeleteFunc(slices.Clone(s.Outputs), func(o *config.Output) bool { return !pipeline.GeneratesCode(o) })
		side.FaultyOutputs = len(wanted) - len(side.Models)
	}
	side.Session.Release()
	var faults diag.List
	side.API, faults = s.Serve(snapshot)
	return side, append(diags, faults...)
}

// Load reads the old API, if it is an input or the cluster.
func (o Old) Load(s Subject, stdin io.Reader) (*Side, diag.List) {
	old := o.asInput(s)
	old.FilesArePatched = true // they are what was published
	side, diags := Load(old, stdin)
	return side, onlyErrors(diags)
}

// onlyErrors drops the warnings of an old API, since nobody can act on them. It keeps the warning that a cached tag
// may be out of date.
func onlyErrors(diags diag.List) diag.List {
	return slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity != diag.Error && d.Rule != source.UnconfirmedTag })
}

// KeepGroupsOf drops the kinds of the groups that another API lacks. It is for a cluster, which serves other projects too.
func (s *Side) KeepGroupsOf(other *Side) {
	groups := map[string]bool{}
	for _, name := range other.GroupKinds() {
		groups[name.Group] = true
	}
	crds := slices.DeleteFunc(slices.Clone(s.Snapshot.CRDs), func(crd *api.CRD) bool { return !groups[crd.Group] })
	s.API = check.NewAPI(&api.Snapshot{CRDs: crds, Packages: s.Snapshot.Packages}, api.ExportOptions{})
	maps.DeleteFunc(s.Published, func(name schema.GroupKind, _ map[string]*apischema.Definition) bool { return !groups[name.Group] })
}

// Respell puts the ref in place of the temporary folder, so that a file reads main:api/v1/types.go.
func (s *Side) Respell(text string) string {
	if s.copyDir == "" {
		return text
	}
	above := filepath.Dir(s.copyDir)
	var pairs []string
	for _, dir := range []string{s.copyDir, filepath.ToSlash(s.copyDir), diag.Path(s.copyDir), above, filepath.ToSlash(above), diag.Path(above)} {
		pairs = append(pairs, dir+"/", s.ref+":", dir+`\`, s.ref+":", dir, s.ref+":.")
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// RespellAll is Respell for every text of some diagnostics.
func (s *Side) RespellAll(diags diag.List) diag.List {
	diags = slices.Clone(diags)
	for i := range diags {
		d := &diags[i]
		for _, text := range []*string{&d.Pos.File, &d.Message, &d.Remedy, &d.Related.Pos.File, &d.Related.Message} {
			*text = s.Respell(*text)
		}
	}
	return diags
}

// Text returns the content of a respelt file, if it is in the ref or is a stream of this side.
func (s *Side) Text(file string) ([]byte, bool) {
	if path, ok := strings.CutPrefix(file, s.ref+":"); ok && s.ref != "" {
		return s.tree.Text(path), true
	}
	if s.Session == nil {
		return nil, false
	}
	return s.Session.Stream(file)
}
