package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/validate"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/kubeyaml"
	"github.com/crd2x/crd2x/internal/source"
)

// validation is one run of validate, or the same step of check.
type validation struct {
	checkFlags
	validate.Options
	old             []string
	quiet, annotate bool
}

func validateCommand() *cobra.Command {
	var v validation
	command := &cobra.Command{
		Use: "validate MANIFEST... [--api INPUT]...", Short: "Give manifests the API server's verdict, without a cluster", GroupID: projectGroup,
		Long: `Give manifests the API server's verdict, without a cluster.

A manifest is a file, a folder, a glob, a kustomization.yaml, a Helm chart, or - for standard input. Without any, those of the config are judged.
CRDs among the manifests are part of the API.
Exit status: 0 nothing found, 1 something found, 2 it could not judge.`,
		Example: `  crd2x validate config/samples --api ./api/...
  crd2x validate new.yaml --old live.yaml --api config/crd/bases
  kustomize build config/samples | crd2x validate -`,
		RunE: v.run,
	}
	flags := command.Flags()
	flags.StringArrayVar(&v.old, "old", nil, "judge as an update what has the same kind, namespace and name in this `MANIFEST`")
	flags.BoolVar(&v.AllowUnknownFields, "allow-unknown-fields", false, "drop unknown fields, where kubectl has the server refuse them")
	flags.BoolVar(&v.RequireKinds, "strict", false, "treat warnings, and kinds that the API lacks, as errors")
	flags.BoolVar(&v.KeepStored, "print", false, "print each custom resource as it would be stored; findings go to standard error")
	flags.BoolVarP(&v.quiet, "quiet", "q", false, "print no summary")
	v.add(command)
	return command
}

func (v *validation) run(command *cobra.Command, args []string) error {
	v.WarningsAsErrors = v.RequireKinds
	lacksStdin := func(inputs []string) bool { return !slices.Contains(inputs, "-") }
	if fromStdin := slices.DeleteFunc([][]string{args, v.old, v.API}, lacksStdin); len(fromStdin) > 1 {
		return errors.New("standard input can give only one of the manifests, --old and --api")
	}
	hasConfig := command.Flags().Changed("config") || source.Exists(v.Config)
	dir, manifests := ".", commandLineInputs(args)
	if len(args) == 0 && hasConfig {
		settings, err := v.readConfig(command)
		if err != nil {
			return err
		}
		dir, manifests = filepath.Dir(v.Config), settings.Manifests
	}
	if len(manifests) == 0 {
		return printDiagnostics(command, diag.List{diag.Errorf(diag.Pos{}, "there are no manifests to validate").As("no-manifests").
			Fix("name files, folders or globs, or - for standard input; or list them under manifests in the config")}, nil)
	}
	served := check.NewAPI(&api.Snapshot{}, api.ExportOptions{}) // the manifests may bring their own CRDs
	if hasConfig || v.namesAPI() {
		var err error
		if served, _, err = v.loadAPI(command); err != nil {
			return err
		}
	}
	return v.judge(command, served, dir, manifests)
}

func (v *validation) judge(command *cobra.Command, served *check.API, dir string, inputs []source.Input) error {
	builder := source.Builder{ChartValues: v.ChartValues, Remote: v.Remote}
	manifests, faults := source.Documents(dir, inputs, command.InOrStdin(), builder)
	old, oldFaults := source.Documents(".", commandLineInputs(v.old), command.InOrStdin(), builder)
	if err := printDiagnostics(command, append(faults, oldFaults...), nil); err != nil {
		return err
	}
	report := caseReport{format: v.Format, one: "manifest", many: "manifests", quiet: v.quiet, annotate: v.annotate}
	stdout, judged := command.OutOrStdout(), false
	faults = validate.Run(served, manifests, old, v.Options, func(result validate.Result) {
		report.add(result.Case)
		judged = judged || result.Judged
		if result.Stored != nil {
			printObject(stdout, result.Stored)
		}
	})
	if v.KeepStored {
		command.SetOut(command.ErrOrStderr())
	}
	found := report.print(command)
	if !judged && !faults.HasErrors() {
		faults.Add(nothingJudged(report))
	}
	if err := printDiagnostics(command, faults, nil); err != nil {
		return err
	}
	return found
}

func nothingJudged(report caseReport) diag.Diagnostic {
	fault := diag.Errorf(diag.Pos{}, "no manifest was judged").As("nothing-judged")
	switch {
	case report.skipped > 0:
		return fault.Fix("name the CRDs, Go packages or OpenAPI documents of their kinds with --api, or under inputs in the config")
	case report.failed > 0:
		return fault.Fix("correct the files that do not parse")
	}
	return fault.Fix("name .yaml, .yml or .json files that hold Kubernetes objects")
}

// printObject writes a YAML document. Where its text could act on a terminal or a log, it is spelt as JSON.
func printObject(out io.Writer, object apiserver.Object) {
	data, _ := json.Marshal(object) // it came from JSON
	text, err := kubeyaml.FromJSON(data, kubeyaml.Portable)
	if err != nil || printable(string(text)) != string(text) {
		text = fmt.Appendf(nil, "---\n%s\n", printableJSON(string(data)))
	}
	_, _ = out.Write(text) // checkedWriter keeps the error
}
