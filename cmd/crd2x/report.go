package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/pipeline"
)

// maxDiffs bounds how many files of one output get a diff. All are listed.
const maxDiffs = 20

// report prints a run's diagnostics and results, and returns its exit status.
func (f *runFlags) report(command *cobra.Command, outcome pipeline.Outcome, remedy string) error {
	if err := printDiagnostics(command, outcome.Diagnostics, outcome.Session); err != nil {
		return err
	}
	drifted := 0
	var unmarked []string
	for i, changes := range outcome.Changes {
		counts := map[output.State]int{}
		for _, change := range changes {
			counts[change.State]++
			if !f.Check && change.State == output.Stale { // even when quiet
				command.Println(printableLine("deleted: %s", diag.Path(change.Path)))
			}
			if f.Check && change.State != output.Current {
				drifted++
				if change.NeedsForce && !f.Force {
					unmarked = append(unmarked, diag.Path(change.Path))
				}
				printDrift(command, change, remedy, counts[output.Changed]+counts[output.Missing]+counts[output.Stale] <= maxDiffs)
			}
		}
		if !f.quiet {
			command.Println(printableLine("%s", outputSummary(f.Outputs[i], counts, countElsewhere(f.Outputs[i].Out, changes), f.Check)))
		}
	}
	for _, lock := range outcome.Locks {
		lockDrifted := f.reportLock(command, lock, remedy)
		if lockDrifted {
			drifted++
		}
	}
	if drifted > 0 {
		command.Println(printableLine("%s out of date. To update, run: %s", counted(drifted, "file is", "files are"), remedy))
		if len(unmarked) > 0 {
			command.Println(printableLine("First move away what no generator marked, or add --force to overwrite it: %s", strings.Join(unmarked, ", ")))
		}
		return exitDrift
	}
	return nil
}

// countElsewhere counts the files that an output with a folder has outside it.
func countElsewhere(out string, changes []output.Change) (n int) {
	if out == "" {
		return 0
	}
	folder, _ := filepath.Abs(out) // it succeeded when the changes were planned
	for _, change := range changes {
		file, _ := filepath.Abs(change.Path)
		if below, err := filepath.Rel(folder, file); change.State != output.Stale && (err != nil || !filepath.IsLocal(below)) {
			n++
		}
	}
	return n
}

func outputSummary(o *config.Output, counts map[output.State]int, elsewhere int, check bool) string {
	where := "beside the sources"
	if o.Out != "" {
		where = "in " + diag.Path(filepath.Clean(o.Out))
	}
	if elsewhere > 0 {
		where += fmt.Sprintf(" and %d elsewhere", elsewhere)
	}
	var parts []string
	add := func(n int, what string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, what))
		}
	}
	if check {
		for _, state := range []output.State{output.Changed, output.Missing, output.Stale} {
			add(counts[state], string(state))
		}
	} else {
		add(counts[output.Changed]+counts[output.Missing], "written")
		add(counts[output.Stale], "deleted")
	}
	if len(parts) == 0 {
		parts = []string{string(output.Current)}
	}
	files := counts[output.Current] + counts[output.Changed] + counts[output.Missing] - elsewhere
	return fmt.Sprintf("%s: %s %s, %s", cmp.Or(o.Name, o.Target.Name), counted(files, "file", "files"), where, strings.Join(parts, ", "))
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func printDrift(command *cobra.Command, change output.Change, remedy string, withDiff bool) {
	command.Println(printableLine("%s: %s", change.State, diag.Path(change.Path)))
	line := 1
	if withDiff {
		var diff string
		diff, line = change.Diff()
		command.Print(printable(diff))
	}
	if inGitHubActions() {
		command.Println(driftAnnotation(change, line, remedy))
	}
}

func driftAnnotation(change output.Change, line int, remedy string) string {
	what := map[output.State]string{output.Changed: "out of date", output.Missing: "missing", output.Stale: "no longer generated"}[change.State]
	return workflowCommand(diag.Error, diag.Pos{File: diag.Path(change.Path), Line: line}, "crd2x", "This file is "+what+". Run: "+remedy)
}
