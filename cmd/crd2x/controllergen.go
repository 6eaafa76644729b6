package main

import (
	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/config/controllergen"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/read/golang/toolargs"
)

func controllerGenCommand() *cobra.Command {
	// controller-gen marks few of its files and overwrites any, and kubebuilder's scaffold relies on that.
	run := runFlags{Run: pipeline.Run{Force: true}, quiet: true}
	var own controllergen.Flags
	var markerHelp, argumentHelp int
	var showVersion bool
	command := &cobra.Command{
		Use: "controller-gen ARGS...", Short: "Take controller-gen's own arguments, and write its bytes", GroupID: projectGroup,
		Long: `Take the arguments of controller-gen ` + toolargs.Version + `, and write the same bytes to the same files.

The generators are crd, object, rbac, webhook, schemapatch and applyconfiguration; -h lists their options, and -w
their markers. Apply configurations have the same names as controller-gen's, but not its bytes.
CRDs are validated first, and after an error nothing is written.`,
		Example: `  crd2x controller-gen object:headerFile=hack/boilerplate.go.txt paths=./...
  crd2x controller-gen rbac:roleName=manager-role crd webhook paths=./... output:crd:artifacts:config=config/crd/bases
  crd2x controller-gen crd paths=./api/... --check`,
		RunE: func(command *cobra.Command, args []string) error {
			arguments, diags := toolargs.Parse(args)
			switch {
			case showVersion:
				command.Println("Version: " + toolargs.Version)
				return nil
			case argumentHelp > 0:
				return toolargs.DescribeArguments(command.OutOrStdout(), argumentHelp)
			case diags.HasErrors():
				return printDiagnostics(command, diags, nil)
			case markerHelp > 0:
				return arguments.DescribeMarkers(command.OutOrStdout(), markerHelp)
			}
			run.Outputs, diags = controllergen.Outputs(arguments, own, generators.ForControllerGen)
			if diags.HasErrors() {
				return printDiagnostics(command, diags, nil)
			}
			outcome := run.run(command)
			command.Print(string(outcome.Stdout))
			return run.report(command, outcome, commandLineWithoutCheck(command))
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&run.Check, "check", false, "write nothing; exit with 1 if the files are out of date")
	flags.BoolVar(&run.Strict, "strict", false, "treat warnings as errors")
	run.addDisable(command)
	flags.BoolVar(&own.NoValidate, "no-validate", false, "skip the API server's validation of CRDs")
	flags.BoolVar(&own.Fit, "fit", false, "drop as few descriptions as it takes for kubectl apply to accept each CRD")
	flags.StringSliceVar(&own.Tags, "load-build-tags", nil, "build `TAGS` for the Go packages")
	flags.CountVarP(&markerHelp, "which-markers", "w", "list the markers of the named generators (-ww and -www say more, -wwww gives JSON)")
	flags.CountVarP(&argumentHelp, "detailed-help", "h", "list the arguments and their options (up to -hhhh)")
	flags.BoolVar(&showVersion, "version", false, "print the version of controller-gen")
	flags.Bool("help", false, "help for controller-gen")
	return command
}
