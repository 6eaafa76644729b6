package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/against"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// subject is the API that diff or lint judges.
type subject struct {
	wanted config.API
	// settings is the config, which is empty if there is none. configFile is then "".
	settings   *config.Config
	configFile string
	// fromConfig means that the config names the inputs.
	fromConfig bool
	// withModels asks for the models of the outputs that generate code.
	withModels bool
}

// chooseSubject takes the inputs of the command line, or else the API of the config. Its faults have been printed.
// A config that is there is read in either case, for its diff and lint sections.
func chooseSubject(command *cobra.Command, args []string, configFile string, options read.Options) (*subject, error) {
	s := &subject{settings: &config.Config{}, fromConfig: len(args) == 0 && !options.Cluster}
	if s.fromConfig || command.Flags().Changed("config") || source.Exists(configFile) {
		settings, diags := config.Read(configFile, generators.Targets)
		for i, d := range diags {
			if d.Rule == "unreadable-config" && s.fromConfig {
				diags[i].Remedy = "name the API's files, folders or Go packages, or " + d.Remedy
			}
		}
		if err := printDiagnostics(command, diags, nil); err != nil {
			return nil, err
		}
		s.settings, s.configFile = settings, configFile
	}
	if !s.fromConfig {
		s.wanted = config.API{Request: read.Request{Dir: ".", Inputs: commandLineInputs(args), Options: options}, Export: config.LenientExport}
		return s, nil
	}
	s.wanted = s.settings.API()
	s.wanted.Tags = slices.Concat(s.wanted.Tags, options.Tags)
	s.wanted.ChartValues, s.wanted.FlagValues = s.wanted.With(options.ChartValues), options.ChartValues
	s.wanted.Context = cmp.Or(options.Context, s.wanted.Context)
	s.wanted.FetchTimeout, s.wanted.FetchLimit = cmp.Or(options.FetchTimeout, s.wanted.FetchTimeout), cmp.Or(options.FetchLimit, s.wanted.FetchLimit)
	if len(s.wanted.Inputs) == 0 && !s.wanted.Cluster {
		return nil, printDiagnostics(command, diag.List{diag.Errorf(diag.File(configFile), "the config has no inputs").As("no-inputs").
			Fix("add `inputs:` to it, or name the API on the command line")}, nil)
	}
	return s, nil
}

// side is one of two APIs that are compared.
type side struct {
	*check.API
	session *read.Session
	// loaded is nil unless loadAgainst made the side.
	loaded *against.Side
}

// place spells a position of this side for the user. In a git ref it reads main:api/v1/types.go:12.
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

// print is printDiagnostics for those of either side.
func (e *excerpts) print(command *cobra.Command, diags diag.List) error {
	printShortened(command, e.before.loaded.RespellAll(diags).Sorted(), e.at)
	if diags.HasErrors() {
		return exitFailure
	}
	return nil
}

// loadAgainst reads the old API that name stands for, and the subject. Their faults have been printed.
// Without a name it takes that of the config.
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
	was, is := results[0], results[1]
	before, after = &side{was.side.API, was.side.Session, was.side}, &side{is.side.API, is.side.Session, is.side}
	sources := excerpts{before: before, after: after}
	if err := sources.print(command, s.wanted.Switches.Filter(after.Snapshot)(slices.Concat(was.diags, is.diags))); err != nil {
		return nil, nil, err
	}
	if old.IsCluster {
		was.side.KeepGroupsOf(is.side)
		before.API = was.side.API
	}
	return before, after, nil
}
