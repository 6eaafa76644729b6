package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

// subject is the API that diff or lint judges.
type subject struct {
	wanted config.API
	// settings is the config that was read from configFile. Without a config, both are empty.
	settings   *config.Config
	configFile string
	// fromConfig means that the config names the inputs.
	fromConfig bool
	// withModels asks for the models of the outputs that generate code.
	withModels bool
}

// chooseSubject takes the inputs of the command line, or else the API of the config, and prints any diagnostics. An
// existing config is read in either case, for its diff and lint sections.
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
	s.wanted = apiWithFlags(s.settings, options)
	if len(s.wanted.Inputs) == 0 && !s.wanted.Cluster {
		return nil, printDiagnostics(command, diag.List{diag.Errorf(diag.File(configFile), "the config has no inputs").As("no-inputs").
			Fix("add `inputs:` to it, or name the API on the command line")}, nil)
	}
	return s, nil
}

// apiWithFlags is the API of a config, with the options of the command line on top of the config's own.
func apiWithFlags(settings *config.Config, flags read.Options) config.API {
	wanted := settings.API()
	wanted.Tags = slices.Concat(wanted.Tags, flags.Tags)
	wanted.ChartValues, wanted.FlagValues = wanted.With(flags.ChartValues), flags.ChartValues
	wanted.Context = cmp.Or(flags.Context, wanted.Context)
	wanted.FetchTimeout = cmp.Or(flags.FetchTimeout, wanted.FetchTimeout)
	wanted.FetchLimit = cmp.Or(flags.FetchLimit, wanted.FetchLimit)
	return wanted
}
