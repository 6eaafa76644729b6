package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/config/scaffold"
	"github.com/crd2x/crd2x/internal/diag"
)

// maxListed bounds the lists of files and diagnostics in init's report.
const maxListed = 12

func printProposal(command *cobra.Command, proposal scaffold.Config, path string) {
	command.Println(printableLine("Found %s, and wrote %s for %s.", proposal.Found, diag.Path(path), strings.Join(proposal.Targets(), ", ")))
	for _, note := range proposal.Notes() {
		command.Println(printableLine("%s", note))
	}
	if len(proposal.Read) > 0 {
		command.Println(printableLine("Read %s.", strings.Join(proposal.Read, ", ")))
	} else if proposal.Trial != nil {
		command.Println("Found no Makefile, script or go:generate line to read.")
	}
	printList(command, "Guessed", proposal.Guessed, len(proposal.Guessed))
	printList(command, "Not carried over", proposal.NotCarried, len(proposal.NotCarried))
	printList(command, "Wholly replaced, so these lines can be deleted", proposal.Deletable, len(proposal.Deletable))
	next := "Next, run"
	switch trial := proposal.Trial; {
	case proposal.LacksInputs():
		next = "Next, name a cluster or a URL in the config, as its comments show, and run"
	case trial == nil:
		command.Println("The config was not tried, so that nothing is contacted.")
	default:
		printTrial(command, trial)
		if len(trial.Failed) > 0 {
			next = "Fix the errors, or remove those outputs, and then run"
		}
	}
	command.Println()
	command.Println(printableLine("%s: %s", next, generateCommandLine(path)))
}

func printTrial(command *cobra.Command, trial *scaffold.Trial) {
	command.Printf("\nTried in memory. Files that keep all but their mark: %d; changed: %d; new: %d; deleted: %d.\n", trial.Same, len(trial.Changed)+trial.Rewritten, len(trial.New), len(trial.Deleted))
	if trial.Rewritten > 0 {
		command.Printf("Client files among the changed, whose text comes from crd2x's templates: %d. Exported names that would go: %d.\n", trial.Rewritten, len(trial.LostNames))
	}
	printList(command, "Would change by more than the mark", trial.Changed, maxListed)
	printList(command, "Would be new", trial.New, maxListed)
	printList(command, "Would be deleted", trial.Deleted, len(trial.Deleted))
	printList(command, "Exported Go names that would go", trial.LostNames, len(trial.LostNames))
	shown := trial.Diagnostics
	if len(trial.Failed) > 0 {
		command.Println()
		command.Println(printableLine("The config fails its own trial, in %s.", strings.Join(trial.Failed, ", ")))
		shown = slices.DeleteFunc(slices.Clone(shown), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	_ = printDiagnostics(command, shown[:min(len(shown), maxListed)], nil) // the config is written, so init has done its job
	if more := len(trial.Diagnostics) - min(len(shown), maxListed); more > 0 {
		command.Printf("`crd2x check` shows %d more diagnostics.\n", more)
	}
}

func printList(command *cobra.Command, title string, lines []string, limit int) {
	if len(lines) == 0 {
		return
	}
	command.Printf("\n%s:\n", title)
	for _, line := range lines[:min(len(lines), limit)] {
		command.Println("  " + printableLine("%s", line))
	}
	if len(lines) > limit {
		command.Printf("  and %d more, which `crd2x check` lists\n", len(lines)-limit)
	}
}
