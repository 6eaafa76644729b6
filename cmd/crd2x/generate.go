package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/pipeline/against"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/source"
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
	defer f.showProgress(command)()
	return f.Execute()
}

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
			return flags.execute(command, withoutCheck(command))
		},
	}
	addOptions(command, output.Options())
	hideOptions(command, output.IdleOptions())
	command.Flags().BoolVar(&flags.Check, "check", false, "write nothing; exit with 1 if the files are out of date")
	command.Flags().BoolVar(&flags.Prune, "prune", false, "delete this target's files that are no longer generated")
	flags.add(command, true)
	return command
}

func commandLineInputs(args []string) []source.Input {
	inputs := make([]source.Input, len(args))
	for i, arg := range args {
		inputs[i].Text = arg
	}
	return inputs
}

func generateCommand() *cobra.Command {
	return configCommand(false, &cobra.Command{
		Use: "generate [NAME...]", Short: "Write every output of the config, or those with these names or targets, from one load",
		Example: "  crd2x generate\n  crd2x generate ts docs\n  crd2x generate -c api/crd2x.yaml\n  crd2x generate --watch",
	})
}

func checkCommand() *cobra.Command {
	return configCommand(true, &cobra.Command{
		Use: "check [NAME...]", Short: "Compare every output with the disk, and validate the manifests; exit with 1 on a fault",
		Long: `Compare every output with the disk, and validate the manifests; exit with 1 on a fault.

With names, only the outputs with those names or targets are compared, and no manifest is validated.`,
		Example: "  crd2x check\n  crd2x check ts\n  crd2x check --strict -c api/crd2x.yaml",
	})
}

func configCommand(check bool, command *cobra.Command) *cobra.Command {
	flags := runFlags{Run: pipeline.Run{Check: check, Prune: true}}
	command.ValidArgsFunction, command.GroupID = flags.completeOutputNames, projectGroup
	command.RunE = func(command *cobra.Command, names []string) error {
		settings, diags := flags.readConfig(names)
		if !check && !diags.HasErrors() && len(settings.Outputs) == 0 { // manifests alone are enough for check
			diags.Add(diag.Errorf(diag.File(flags.Config), "the config has no list of outputs").As("no-outputs").Fix("add one, such as `outputs: [{target: ts, out: src/k8s}]`"))
		}
		if err := printDiagnostics(command, diags, nil); err != nil {
			return err
		}
		flags.use(settings)
		if check && len(names) == 0 && len(settings.Manifests) > 0 {
			return checkWithManifests(command, settings, &flags)
		}
		return flags.execute(command, generateLine(flags.Config, names...))
	}
	command.Flags().StringVarP(&flags.Config, "config", "c", config.FileName, "the config `FILE`")
	flags.add(command, !check)
	if !check {
		addWatch(command, &flags)
	}
	return command
}

// generateLine spells the command that generates from a config: the named outputs, or else all.
func generateLine(path string, names ...string) string {
	words := append([]string{"crd2x", "generate"}, names...)
	if path != config.FileName {
		words = append(words, "-c", shellWord(path))
	}
	return strings.Join(words, " ")
}

// withoutCheck spells the running command without --check.
func withoutCheck(command *cobra.Command) string {
	words := []string{"crd2x"}
	if slices.Contains(command.Flags().Args(), "-") {
		words = []string{"(the same input)", "|", "crd2x"}
	}
	for _, arg := range argumentsOf(command) {
		words = append(words, shellWord(arg))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "--check" || word == "--check=true" }), " ")
}

// shellWord quotes an argument in the way that sh, PowerShell, cmd and go:generate share.
func shellWord(arg string) string {
	if arg == "" || strings.ContainsAny(arg, " *?[]{}()&;|<>#'") {
		return `"` + arg + `"`
	}
	return arg
}
