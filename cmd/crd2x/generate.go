package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check/validate"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline"
)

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

// configCommand completes generate or check, which differ in whether they write files or only compare them.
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
		return flags.execute(command, generateCommandLine(flags.Config, names...))
	}
	command.Flags().StringVarP(&flags.Config, "config", "c", config.FileName, "the config `FILE`")
	flags.add(command, !check)
	if !check {
		addWatch(command, &flags)
	}
	return command
}

// checkWithManifests compares a config's outputs, and then validates its manifests.
func checkWithManifests(command *cobra.Command, settings *config.Config, flags *runFlags) error {
	wanted := settings.API()
	flags.API = &wanted.Request
	outcome := flags.run(command)
	err := flags.report(command, outcome, generateCommandLine(flags.Config))
	if errors.Is(err, exitFailure) {
		return err
	}
	if outcome.APIDiagnostics.HasErrors() { // the outputs' report has already shown the warnings
		return printDiagnostics(command, outcome.APIDiagnostics, outcome.Session)
	}
	served, diags := wanted.Serve(outcome.API)
	if diags.HasErrors() {
		return printDiagnostics(command, diags, outcome.Session)
	}
	v := validation{Options: validate.Options{WarningsAsErrors: flags.Strict}, quiet: flags.quiet, annotate: inGitHubActions()}
	v.ChartValues, v.Remote = wanted.ChartValues, wanted.Remote
	return cmp.Or(v.judge(command, served, wanted.Dir, settings.Manifests), err)
}
