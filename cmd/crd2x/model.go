package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render/view"
)

func modelCommand() *cobra.Command {
	// It reads as a target does, but has no generator and needs no folder.
	output := config.NewOutput(&target.Target{Name: "model", Needs: target.Needs{Model: true}, BesideSources: true, New: func() target.Generator { return nil }})
	flags := runFlags{Run: pipeline.Run{Outputs: []*config.Output{output}}}
	var options view.Options
	command := &cobra.Command{
		Use: "model INPUT...", Short: "Print, as JSON, the data that your own templates receive", GroupID: projectGroup,
		Example: "  crd2x model config/crd/bases --only Vm\n  crd2x model ./api/... | jq '.Packages[].Decls[].Name'",
		RunE: func(command *cobra.Command, args []string) error {
			output.Inputs, flags.Stdin = commandLineInputs(args), command.InOrStdin()
			if diags := output.Validate(); diags.HasErrors() {
				return printDiagnostics(command, diags, nil)
			}
			stop := flags.showProgress(command)
			api, outcome := flags.Model(options)
			stop()
			if err := printDiagnostics(command, outcome.Diagnostics, outcome.Session); err != nil {
				return err
			}
			text, err := view.JSON(api, "  ")
			if err == nil {
				command.Println(printableJSON(string(text)))
			}
			return err
		},
	}
	addOptions(command, slices.Concat(option.Of(&options), option.Of(&output.Selection), option.Of(&output.Tailoring), option.Of(&output.Shared.Options)))
	flags.add(command, false)
	return command
}
