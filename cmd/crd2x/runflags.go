package main

import (
	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/pipeline/against"
)

// runFlags are the flags of every command that runs the pipeline.
type runFlags struct {
	pipeline.Run
	quiet   bool
	disable []string
	// settings is nil for an output of the command line.
	settings *config.Config
}

func (f *runFlags) add(command *cobra.Command, writes bool) {
	flags := command.Flags()
	flags.SortFlags = false
	if writes {
		flags.BoolVar(&f.Force, "force", false, "overwrite files that no generator marked")
	}
	flags.BoolVar(&f.Strict, "strict", false, "treat warnings as errors")
	f.addDisable(command)
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print no summary and no progress")
}

func (f *runFlags) addDisable(command *cobra.Command) {
	command.Flags().StringSliceVar(&f.disable, "disable", nil, "switch off the warnings with this `ID`")
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		return printDiagnostics(command, f.Switches.With(nil, f.disable).Validate(nil), nil)
	}
}

// use takes the outputs and the settings of a config.
func (f *runFlags) use(settings *config.Config) {
	f.Outputs, f.Strict, f.Switches = settings.Outputs, f.Strict || settings.Strict, settings.Lint.Switches()
	f.Skipped, f.settings = settings.Skipped, settings
}

// execute runs the pipeline and reports on it. remedy is the command that would remove drift.
func (f *runFlags) execute(command *cobra.Command, remedy string) error {
	return f.report(command, f.run(command), remedy)
}

func (f *runFlags) run(command *cobra.Command) pipeline.Outcome {
	f.Stdin, f.Switches = command.InOrStdin(), f.Switches.With(nil, f.disable)
	f.Compare = against.Comparer{Settings: f.settings, ConfigFile: f.Config, Stdin: f.Stdin, LoadRef: loadRef}.Compare
	stop := f.showProgress(command)
	defer stop()
	return f.Execute()
}
