package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/render"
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
	targets, sets := pipeline.TargetsWithTemplates(generators.Targets), render.ExampleSets()
	known := slices.Concat(targets, sets)
	command := &cobra.Command{
		Use: "export TARGET|SET [-o DIR]", Short: "Write a target's built-in templates, or an example set (" + strings.Join(sets, ", ") + "), to start from",
		Example: "  crd2x templates export ts\n  crd2x ts crds -o src/k8s --templates templates\n" +
			"  crd2x templates export rust\n  crd2x template crds -o src/k8s --templates rust-templates",
		Args: cobra.ExactArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return known, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			name := args[0]
			if !slices.Contains(known, name) {
				message := "the %s target has no built-in templates"
				remedy := "those with templates are " + strings.Join(targets, ", ") + "; the example sets are " + strings.Join(sets, ", ")
				if generators.Targets.Find(name) == nil {
					message, remedy = "there is no target %q", diag.DidYouMean(name, known, remedy)
				}
				return printDiagnostics(command, diag.List{diag.Errorf(diag.Pos{}, message, name).As("unknown-target").Fix("%s", remedy)}, nil)
			}
			usualDir, advice := filepath.Join("templates", name), "Keep those that you change, and pass"
			if slices.Contains(sets, name) { // under templates/, every target would take the set for overrides
				usualDir, advice = name+"-templates", "Render them with crd2x template INPUT -o DIR"
			}
			dir = filepath.Clean(cmp.Or(dir, usualDir))
			written, diags := pipeline.ExportTemplates(name, dir)
			if err := printDiagnostics(command, diags, nil); err != nil {
				return err
			}
			command.Println(printableLine("%s: %s written to %s. %s --templates %s",
				name, counted(written, "file", "files"), diag.Path(dir), advice, shellWord(diag.Path(dir))))
			return nil
		},
	}
	command.Flags().StringVarP(&dir, "out", "o", "", "the `DIR` to write to (default templates/TARGET, or SET-templates)")
	_ = command.MarkFlagDirname("out")
	return command
}
