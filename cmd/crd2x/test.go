package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/suite"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

// suiteFolder lies beside the config, and has the suites when none is named.
const suiteFolder = "tests"

type testOptions struct {
	Coverage     bool     `key:"coverage" help:"list each CEL rule that no case made fail"`
	FeatureGates []string `key:"featureGates" arg:"GATE" help:"the feature gates that are on; without any, gated suites are skipped"`
	Init         string   `key:"init" arg:"KIND" help:"write a first suite for a kind, and run nothing"`
}

func testCommand() *cobra.Command {
	var options testOptions
	var flags checkFlags
	command := &cobra.Command{
		Use: "test [SUITE...]", Short: "Run table tests of an API, without a cluster", GroupID: projectGroup,
		Long: `Run table tests of an API, without a cluster.

A case creates or updates an object, and expects the stored result or a part of the error.
A suite is a file, a folder or a glob. The default is the folder tests, beside the config.
Exit status: 0 every case passed, 1 a case failed, 2 it could not judge.`,
		Example: "  crd2x test --init WebApp\n  crd2x test --coverage\n  crd2x test tests/vm.yaml --api config/crd",
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("init") {
				return writeFirstSuite(command, &flags, options, args)
			}
			return runSuites(command, &flags, options, args)
		},
	}
	addOptions(command, option.Of(&options))
	flags.add(command)
	return command
}

func defaultSuites(flags *checkFlags) string {
	return filepath.Join(filepath.Dir(flags.Config), suiteFolder)
}

func runSuites(command *cobra.Command, flags *checkFlags, options testOptions, args []string) error {
	noSuite := diag.Errorf(diag.Pos{}, "found no case to run").As("nothing-judged").
		Fix("name a suite, or write a first one with `crd2x test --init KIND`")
	if len(args) == 0 {
		args = []string{defaultSuites(flags)}
		if !source.Exists(args[0]) {
			noSuite.Message = "no suite is named, and there is no folder " + diag.Path(args[0])
			return printDiagnostics(command, diag.List{noSuite}, nil)
		}
	}
	suites, diags := suite.Load(commandLineInputs(args), command.InOrStdin(), options.FeatureGates)
	if len(suites) == 0 {
		if !diags.HasErrors() {
			diags.Add(noSuite)
		}
		return printDiagnostics(command, diags, nil)
	}
	served, session, err := flags.loadAPI(command)
	if err != nil {
		return err
	}
	runner := suite.NewRunner(served)
	report := caseReport{format: flags.Format, one: "case", many: "cases", session: session}
	for _, s := range suites {
		cases, faults := runner.Run(s, options.FeatureGates)
		diags.Add(faults...)
		for _, c := range cases {
			report.add(c)
		}
	}
	if report.passed+report.failed == 0 && !diags.HasErrors() {
		if report.skipped > 0 {
			noSuite = noSuite.Fix("every suite is gated: name the gates that are on with --feature-gates")
		}
		diags.Add(noSuite)
	}
	if !options.Coverage {
		return printResults(command, &report, diags, session)
	}
	coverage, faults := runner.Coverage()
	diags.Add(faults...)
	report.addCoverage(flags.switches.Filter(served.Snapshot)(coverage.Untested))
	err = printResults(command, &report, diags, session)
	if flags.Format == "text" || flags.Format == "github" {
		command.Printf("%s: %d tested, %d not\n", counted(coverage.Rules, "CEL rule", "CEL rules"), coverage.Rules-len(coverage.Untested), len(coverage.Untested))
	}
	return err
}

// printResults prints the diagnostics and then the cases that did run. An error among the diagnostics decides the exit
// status.
func printResults(command *cobra.Command, report *caseReport, diags diag.List, session *read.Session) error {
	failure := printDiagnostics(command, diags, session)
	found := report.print(command)
	return cmp.Or(failure, found)
}

// addCoverage lists the untested rules without counting them as cases. JUnit has only cases, so it shows them as one
// case named coverage.
func (r *caseReport) addCoverage(warnings diag.List) {
	untested := check.Case{File: "coverage", Name: "coverage"}
	for _, warning := range warnings {
		untested.Findings = append(untested.Findings, check.Finding{Diagnostic: withRuleID(warning)})
	}
	r.cases = append(r.cases, untested)
}

func writeFirstSuite(command *cobra.Command, flags *checkFlags, options testOptions, args []string) error {
	if len(args) > 1 || options.Coverage {
		return errors.New("--init writes one suite and runs nothing: give it at most one file or folder, and no --coverage")
	}
	served, session, err := flags.loadAPI(command)
	if err != nil {
		return err
	}
	draft, diags := suite.NewDraft(served, options.Init)
	if err := printDiagnostics(command, diags, session); err != nil {
		return err
	}
	path := defaultSuites(flags)
	if len(args) == 1 {
		path = source.Resolve(".", args[0])
	}
	if path == "-" {
		command.Print(string(draft.Text))
		return nil
	}
	if source.IsFolder(path) || filepath.Ext(path) == "" {
		path = filepath.Join(path, draft.CRDName+".yaml")
	}
	if _, err := os.Lstat(path); err == nil {
		return printDiagnostics(command, diag.List{diag.Errorf(diag.File(path), "there is such a file already").As("suite-exists").Fix("add cases to it, or name another file")}, nil)
	}
	file := output.File{Dir: filepath.Dir(path), Path: filepath.Base(path), Data: draft.Text}
	_, diags = output.Write([]output.Set{{Files: []output.File{file}}}, output.Policy{})
	if err := printDiagnostics(command, diags, nil); err != nil {
		return err
	}
	command.Println(printableLine("Wrote %s.", diag.Path(path)))
	if draft.Incomplete {
		command.Println("Found no valid object, so its case fails until you fill that in.")
	}
	return nil
}
