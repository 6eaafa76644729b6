package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render/view"
)

func templatesCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "templates", Short: "Work with the built-in templates", GroupID: projectGroup,
		Args: cobra.NoArgs, // with RunE, so that a misspelt subcommand fails
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(exportCommand())
	return command
}

func exportCommand() *cobra.Command {
	var dir string
	command := &cobra.Command{
		Use: "export TARGET [-o DIR]", Short: "Write a target's built-in templates, to start your overrides from",
		Example: "  crd2x templates export ts\n  crd2x ts crds -o src/k8s --templates templates",
		Args:    cobra.ExactArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return pipeline.TargetsWithTemplates(generators.Targets), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			name, known := args[0], pipeline.TargetsWithTemplates(generators.Targets)
			if !slices.Contains(known, name) {
				message, remedy := "the %s target has no built-in templates", "those with templates are "+strings.Join(known, ", ")
				if generators.Targets.Find(name) == nil {
					message, remedy = "there is no target %q", diag.DidYouMean(name, known, remedy)
				}
				return printDiagnostics(command, diag.List{diag.Errorf(diag.Pos{}, message, name).As("unknown-target").Fix("%s", remedy)}, nil)
			}
			dir = filepath.Clean(cmp.Or(dir, filepath.Join("templates", name)))
			written, diags := pipeline.ExportTemplates(name, dir)
			if err := printDiagnostics(command, diags, nil); err != nil {
				return err
			}
			command.Println(printableLine("%s: %s written to %s. Keep those that you change, and pass --templates %s",
				name, counted(written, "file", "files"), diag.Path(dir), shellWord(diag.Path(dir))))
			return nil
		},
	}
	command.Flags().StringVarP(&dir, "out", "o", "", "the `DIR` to write to (default templates/TARGET)")
	_ = command.MarkFlagDirname("out")
	return command
}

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
