package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/against"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// side is one of two APIs that are compared.
type side struct {
	*check.API
	session *read.Session
	// loaded is nil unless loadAgainst made the side.
	loaded *against.Side
}

func newSide(loaded *against.Side) *side {
	return &side{API: loaded.API, session: loaded.Session, loaded: loaded}
}

// place rewrites a position of this side for the user. One in a git ref reads main:api/v1/types.go:12.
func (s *side) place(pos diag.Pos) diag.Pos {
	pos.File = s.loaded.Respell(pos.File)
	return pos
}

// excerpts shows source lines of either side. It keeps each file's lines, since changes do not come sorted by file.
type excerpts struct {
	before, after *side
	files         map[string]*sourceLines
}

func (e *excerpts) at(pos diag.Pos) string {
	if e.files == nil {
		e.files = map[string]*sourceLines{}
	}
	if e.files[pos.File] == nil {
		e.files[pos.File] = &sourceLines{session: e.after.session}
		if text, ok := e.before.loaded.Text(pos.File); ok {
			e.files[pos.File] = &sourceLines{file: pos.File, lines: strings.Split(string(yamldoc.Text(text)), "\n")}
		}
	}
	return e.files[pos.File].excerpt(pos)
}

// print is like printDiagnostics, but finds source lines on either side.
func (e *excerpts) print(command *cobra.Command, diags diag.List) error {
	printShortened(command, e.before.loaded.RespellAll(diags).Sorted(), e.at)
	if diags.HasErrors() {
		return exitFailure
	}
	return nil
}

// loadAgainst reads the old API that name stands for and the subject, in parallel, and prints any diagnostics. If name
// is empty, the config's diff section names the old API.
func loadAgainst(command *cobra.Command, s *subject, name string) (before, after *side, err error) {
	dir := "."
	if name == "" {
		name, dir = s.settings.Diff.Against, filepath.Dir(s.configFile)
	}
	if name == "-" && slices.ContainsFunc(s.wanted.Inputs, func(input source.Input) bool { return input.Text == "-" }) {
		return nil, nil, errors.New("standard input can give only one of the two APIs")
	}
	old, diags := against.Find(name, dir, s.wanted.Dir)
	if !old.IsCluster && !s.wanted.Cluster && !s.fromConfig && (s.wanted.Context != "" || len(s.wanted.ClusterGroups) > 0) {
		return nil, nil, errors.New("--context and --cluster-groups need --cluster, or the cluster as the old API")
	}
	if err := printDiagnostics(command, diags, nil); err != nil {
		return nil, nil, err
	}
	now := against.Subject{API: s.wanted, ConfigFile: s.configFile, FromConfig: s.fromConfig, WithModels: s.withModels}
	if s.fromConfig {
		now.Outputs, now.Added = s.settings.Outputs, s.wanted.Inputs[len(s.settings.API().Inputs):]
	}
	type result struct {
		side  *against.Side
		diags diag.List
	}
	results := parallel.Map([]bool{true, false}, func(isOld bool) (r result) {
		switch {
		case !isOld:
			r.side, r.diags = against.Load(now, command.InOrStdin())
		case old.Commit != "":
			r.side, r.diags = loadRef(old, now)
		default:
			r.side, r.diags = old.Load(now, command.InOrStdin())
		}
		return r
	})
	oldLoad, newLoad := results[0], results[1]
	before, after = newSide(oldLoad.side), newSide(newLoad.side)
	sources := excerpts{before: before, after: after}
	if err := sources.print(command, s.wanted.Switches.Filter(after.Snapshot)(slices.Concat(oldLoad.diags, newLoad.diags))); err != nil {
		return nil, nil, err
	}
	if old.IsCluster {
		before.loaded.KeepGroupsOf(after.loaded)
		before.API = before.loaded.API
	}
	return before, after, nil
}
