package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read"
)

// caseReport collects the cases of a check. It keeps only those that its format prints.
type caseReport struct {
	format string
	// one and many name the cases in the summary.
	one, many string
	// session has the text of the inputs that are not files. It may be nil.
	session *read.Session
	// quiet leaves out the summary.
	quiet bool
	// annotate adds GitHub's annotations to the text.
	annotate bool

	cases                   []check.Case
	passed, failed, skipped int
	skippedFor              map[string]int
}

func (r *caseReport) add(c check.Case) {
	switch {
	case c.Failed():
		r.failed++
	case c.Skipped != "":
		if r.skippedFor == nil {
			r.skippedFor = map[string]int{}
		}
		r.skipped++
		r.skippedFor[c.Skipped]++
	default:
		r.passed++
	}
	if len(c.Findings) > 0 || r.format == "junit" {
		r.cases = append(r.cases, c)
	}
}

// print returns exitFound if a case has failed.
func (r *caseReport) print(command *cobra.Command) error {
	switch r.format {
	case "json":
		command.Println(r.asJSON())
	case "junit":
		command.Println(r.asJUnit())
	default:
		r.printLines(command)
	}
	if r.failed > 0 {
		return exitFound
	}
	return nil
}

func (r *caseReport) printLines(command *cobra.Command) {
	sources := sourceLines{session: r.session}
	var all diag.List
	for _, c := range r.cases {
		for _, finding := range c.Findings {
			all.Add(finding.Diagnostic)
		}
	}
	repeated := countSameMessages(all)
	for _, c := range r.cases {
		for _, finding := range c.Findings {
			if show, note := repeated.next(finding.Diagnostic); show && r.format != "github" {
				command.Print(findingText(finding, &sources) + note)
			}
			if r.format == "github" || r.annotate {
				command.Println(findingAnnotation(c, finding))
			}
		}
	}
	if r.quiet {
		return
	}
	for _, reason := range slices.Sorted(maps.Keys(r.skippedFor)) {
		command.Println(printableLine("skipped %d: %s", r.skippedFor[reason], reason))
	}
	summary := fmt.Sprintf("%s: %d passed, %d failed", counted(r.passed+r.failed+r.skipped, r.one, r.many), r.passed, r.failed)
	if r.skipped > 0 {
		summary += fmt.Sprintf(", %d skipped", r.skipped)
	}
	command.Println(summary)
}

func findingText(finding check.Finding, sources *sourceLines) string {
	if finding.Source != "" {
		return diagnosticText(finding.Diagnostic, excerpt(finding.Source, finding.Pos))
	}
	return diagnosticText(finding.Diagnostic, sources.excerpt(finding.Pos))
}

func findingAnnotation(c check.Case, finding check.Finding) string {
	message := finding.Message
	if finding.Related.Message != "" {
		message += fmt.Sprintf("\n%s: %s", finding.Related.Pos, finding.Related.Message)
	}
	if finding.Remedy != "" {
		message += "\nfix: " + finding.Remedy
	}
	pos := diag.Pos{File: cmp.Or(finding.Pos.File, c.File), Line: max(finding.Pos.Line, 1), Col: finding.Pos.Col}
	return workflowCommand(finding.Severity, pos, strings.TrimSuffix("crd2x: "+c.Name, ": "), message)
}
