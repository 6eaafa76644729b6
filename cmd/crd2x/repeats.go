package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/diag"
)

const (
	// A message that comes more than maxRepeats times is shown shownRepeats times.
	maxRepeats, shownRepeats = 5, 3
	// The same goes for messages that differ, but have one rule and remedy.
	maxSimilar, shownSimilar = 20, 5
	// maxExcerpts is how many diagnostics are shown with their source line.
	maxExcerpts = 500
)

// repeats shortens a report in which one fault comes many times.
type repeats struct {
	limit, shown int
	// key keeps the fields that make two diagnostics the same.
	key         func(diag.Diagnostic) diag.Diagnostic
	total, seen map[diag.Diagnostic]int
}

func sameMessage(d diag.Diagnostic) diag.Diagnostic {
	return diag.Diagnostic{Severity: d.Severity, Rule: d.Rule, Message: d.Message}
}

func sameRemedy(d diag.Diagnostic) diag.Diagnostic {
	if d.Rule == "" || d.Remedy == "" {
		return d
	}
	return diag.Diagnostic{Severity: d.Severity, Rule: d.Rule, Remedy: d.Remedy}
}

func countRepeats(diags diag.List, key func(diag.Diagnostic) diag.Diagnostic, limit, shown int) *repeats {
	r := &repeats{limit: limit, shown: shown, key: key, total: map[diag.Diagnostic]int{}, seen: map[diag.Diagnostic]int{}}
	for _, d := range diags {
		r.total[key(d)]++
	}
	return r
}

func countSameMessages(diags diag.List) *repeats {
	return countRepeats(diags, sameMessage, maxRepeats, shownRepeats)
}

// next reports whether to show a diagnostic, and must be called for each in order. For the last one that is shown of a
// repeated diagnostic, note is a line that counts the rest.
func (r *repeats) next(d diag.Diagnostic) (show bool, note string) {
	key := r.key(d)
	r.seen[key]++
	switch total, seen := r.total[key], r.seen[key]; {
	case total <= r.limit || seen < r.shown:
		return true, ""
	case seen == r.shown:
		return true, fmt.Sprintf("  and %d more %ss like this one, %d in all\n", total-seen, d.Severity, total)
	}
	return false, ""
}

// printShortened prints diagnostics to standard error. excerptAt gives the source line of a position.
func printShortened(command *cobra.Command, diags diag.List, excerptAt func(diag.Pos) string) {
	same := countSameMessages(diags)
	isRare := func(d diag.Diagnostic) bool { return same.total[sameMessage(d)] <= maxRepeats }
	var rare diag.List
	for _, d := range diags {
		if isRare(d) {
			rare.Add(d)
		}
	}
	similar := countRepeats(rare, sameRemedy, maxSimilar, shownSimilar)
	printed := 0
	for _, d := range diags {
		counter := same
		if isRare(d) {
			counter = similar
		}
		show, note := counter.next(d)
		if !show {
			continue
		}
		var source string
		if printed < maxExcerpts {
			source = excerptAt(d.Pos)
		}
		printed++
		command.PrintErr(diagnosticText(withRuleID(d), source) + note)
	}
}
