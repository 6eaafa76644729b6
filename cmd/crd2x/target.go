package main

import (
	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

func targetCommand(t *target.Target) *cobra.Command {
	output := config.NewOutput(t)
	flags := runFlags{Run: pipeline.Run{Outputs: []*config.Output{output}}}
	use := t.Name + " INPUT... -o DIR"
	if t.BesideSources {
		use = t.Name + " INPUT... [-o DIR]"
	}
	command := &cobra.Command{
		Use: use, Short: t.Summary, Example: t.Example, GroupID: targetGroup, SuggestFor: t.AlsoKnownAs,
		RunE: func(command *cobra.Command, args []string) error {
			output.Inputs = commandLineInputs(args)
			if diags := output.Validate(); diags.HasErrors() {
				return printDiagnostics(command, diags, nil)
			}
			return flags.execute(command, commandLineWithoutCheck(command))
		},
	}
	addOptions(command, output.Options())
	hideOptions(command, output.IdleOptions())
	command.Flags().BoolVar(&flags.Check, "check", false, "write nothing; exit with 1 if the files are out of date")
	command.Flags().BoolVar(&flags.Prune, "prune", false, "delete this target's files that are no longer generated")
	flags.add(command, true)
	return command
}
