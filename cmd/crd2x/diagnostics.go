package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read"
)

// printDiagnostics prints to standard error, and returns exitFailure if there is an error among the diagnostics.
// session has the text of the inputs that are not files, and may be nil.
func printDiagnostics(command *cobra.Command, diags diag.List, session *read.Session) error {
	sources := sourceLines{session: session}
	printShortened(command, diags.Sorted(), sources.excerpt)
	if diags.HasErrors() {
		return exitFailure
	}
	return nil
}

// withRuleID shows the id by which a warning can be switched off.
func withRuleID(d diag.Diagnostic) diag.Diagnostic {
	if (d.Severity == diag.Warning || d.Promoted) && lint.CanSwitchOff(d.Rule) {
		d.Message += " [" + d.Rule + "]"
	}
	return d
}

func diagnosticText(d diag.Diagnostic, excerpt string) string {
	if d.Secret {
		excerpt = ""
	}
	text := fmt.Sprintf("%s: %s: %s\n%s", printableLine("%s", cmp.Or(d.Pos.String(), "crd2x")), d.Severity, d.Message, excerpt)
	if d.Related.Message != "" {
		text += fmt.Sprintf("  %s: %s\n", d.Related.Pos, d.Related.Message)
	}
	if d.Remedy != "" {
		text += "  fix: " + d.Remedy + "\n"
	}
	// Every further line is indented, so that text from an input cannot pass for a diagnostic of its own.
	return printable(strings.ReplaceAll(strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n  ", "\n"), "\n", "\n  ")) + "\n"
}
