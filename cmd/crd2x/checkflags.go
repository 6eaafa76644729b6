package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/read"
)

// checkFlags are the flags of the commands that judge objects by an API.
type checkFlags struct {
	API    []string `key:"api" arg:"INPUT" split:"false" help:"the API: CRDs, Go packages or OpenAPI (default: that of the config)"`
	Config string   `key:"config" short:"c" arg:"FILE" help:"the config that names the API"`
	Format string   `key:"format" enum:"text,json,github,junit" help:"how to print the findings"`
	read.Options
	// switches say which warnings count. loadAPI sets them if the API comes from the config.
	switches lint.Switches
}

// add gives a command the flags. Call it after adding the command's own, which then come first in the help.
func (f *checkFlags) add(command *cobra.Command) {
	f.Config, f.Format = config.FileName, "text"
	addOptions(command, option.Of(f))
}

// namesAPI reports whether the flags take the place of the config.
func (f *checkFlags) namesAPI() bool { return len(f.API) > 0 || f.Cluster }

func (f *checkFlags) readConfig(command *cobra.Command) (*config.Config, error) {
	settings, diags := config.Read(f.Config, generators.Targets)
	for i, d := range diags {
		if d.Rule == "unreadable-config" && !f.namesAPI() {
			diags[i].Remedy = "name the API with --api INPUT, or " + d.Remedy
		}
	}
	return settings, printDiagnostics(command, diags, nil)
}

// loadAPI reads the API that the flags name, or else that of the config, and prints any diagnostics.
func (f *checkFlags) loadAPI(command *cobra.Command) (*check.API, *read.Session, error) {
	if !f.Cluster && (f.Context != "" || len(f.ClusterGroups) > 0) {
		return nil, nil, errors.New("--context and --cluster-groups need --cluster")
	}
	if f.namesAPI() {
		request := read.Request{Dir: ".", Inputs: commandLineInputs(f.API), Options: f.Options}
		return loadAPI(command, config.API{Request: request, Export: config.LenientExport})
	}
	settings, err := f.readConfig(command)
	if err != nil {
		return nil, nil, err
	}
	wanted := apiWithFlags(settings, f.Options)
	f.ChartValues, f.switches = wanted.ChartValues, wanted.Switches
	return loadAPI(command, wanted)
}

func loadAPI(command *cobra.Command, wanted config.API) (*check.API, *read.Session, error) {
	snapshot, session, diags := pipeline.LoadAPI(wanted.Request, command.InOrStdin())
	if err := printDiagnostics(command, wanted.Switches.Filter(snapshot)(diags), session); err != nil {
		return nil, nil, err
	}
	served, diags := wanted.Serve(snapshot)
	return served, session, printDiagnostics(command, diags, session)
}
