package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read"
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
}

// place spells a position of this side for the user. In a git ref it reads main:api/v1/types.go:12.
func (s *side) place(pos diag.Pos) diag.Pos { return pos }

// loadAgainst reads the old API that against names, and the subject. Their faults have been printed.
func loadAgainst(command *cobra.Command, s *subject, against string) (before, after *side, err error) {
	before, after = &side{}, &side{}
	old := config.API{Request: read.Request{Dir: ".", Inputs: commandLineInputs([]string{against}), Wants: s.wanted.Wants}, Export: s.wanted.Export}
	var oldErr error
	before.API, before.session, oldErr = loadAPI(command, old)
	after.API, after.session, err = loadAPI(command, s.wanted)
	return before, after, errors.Join(oldErr, err)
}
