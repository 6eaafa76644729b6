package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
)

type jsonLint struct {
	Findings []jsonLintFinding `json:"findings"`
	Waived   int               `json:"waived"`
	Old      int               `json:"old"`
	// StaleWaivers match no finding.
	StaleWaivers []jsonFinding `json:"staleWaivers,omitempty"`
	lintReports
}

type jsonLintFinding struct {
	jsonFinding
	Group   string         `json:"group"`
	Version string         `json:"version"`
	Kind    string         `json:"kind"`
	Also    []jsonLintAlso `json:"also,omitempty"`
}

type jsonLintAlso struct {
	Group   string `json:"group"`
	Version string `json:"version"`
	Kind    string `json:"kind"`
	Path    string `json:"path"`
}

// print returns exitFound if there is a fault.
func (f *lintFlags) print(command *cobra.Command, report lint.Report, reports lintReports, api *side) error {
	if f.Format == "json" {
		command.Println(lintAsJSON(report, reports))
	} else {
		sources := sourceLines{session: api.session}
		faults := slices.Concat(report.Faults, staleWaivers(report))
		repeated := countSameMessages(lists.Map(faults, func(fault lint.Fault) diag.Diagnostic { return fault.Diagnostic }))
		for _, fault := range faults {
			finding := check.Finding{Diagnostic: withRuleID(fault.Diagnostic)}
			if place := placeText(fault); place != "" {
				finding.Message += "\n" + place
			}
			if f.Format == "github" {
				command.Println(findingAnnotation(check.Case{Name: fault.Rule}, finding))
			} else if show, note := repeated.next(fault.Diagnostic); show {
				command.Print(findingText(finding, &sources) + note)
			}
		}
		command.Print(reports.text())
		command.Println(lintSummary(report, len(api.Kinds)))
	}
	if len(report.Faults) > 0 {
		return exitFound
	}
	return nil
}

// staleWaivers are printed like faults, but do not fail the run, as in diff.
func staleWaivers(report lint.Report) (faults []lint.Fault) {
	for _, w := range report.Unused {
		warning := diag.Warnf(w.Pos, "the waiver of %s matches no finding", w).As("stale-waiver").Fix("compare its rule and path with those of the finding, or delete it")
		faults = append(faults, lint.Fault{Finding: lint.Finding{Diagnostic: warning}})
	}
	return faults
}

// placeText names a fault's place as a waiver's path would.
func placeText(fault lint.Fault) string {
	if fault.Kind == "" {
		return ""
	}
	text := "at " + strings.TrimPrefix(fault.Version+"/", "/") + strings.TrimSuffix(fault.Kind+"."+fault.Path, ".")
	if len(fault.Also) > 0 {
		text += " and " + counted(len(fault.Also), "other place", "other places")
	}
	return text
}

func lintSummary(report lint.Report, kinds int) string {
	summary := counted(kinds, "kind", "kinds") + ": " + counted(len(report.Faults), "finding", "findings")
	if report.Waived > 0 {
		summary += fmt.Sprintf(", %d waived", report.Waived)
	}
	if report.Old > 0 {
		summary += fmt.Sprintf(", %d not new", report.Old)
	}
	return summary
}

func lintAsJSON(report lint.Report, reports lintReports) string {
	result := jsonLint{Findings: []jsonLintFinding{}, Waived: report.Waived, Old: report.Old, lintReports: reports}
	for _, f := range report.Faults {
		finding := jsonLintFinding{
			jsonFinding: faultAsJSON(f),
			Group:       f.Group, Version: f.Version, Kind: f.Kind,
		}
		for _, at := range f.Also {
			finding.Also = append(finding.Also, jsonLintAlso(at))
		}
		result.Findings = append(result.Findings, finding)
	}
	for _, f := range staleWaivers(report) {
		result.StaleWaivers = append(result.StaleWaivers, faultAsJSON(f))
	}
	return indentedJSON(result)
}

func faultAsJSON(f lint.Fault) jsonFinding {
	return jsonFinding{f.Rule, f.Severity, f.Pos.File, f.Pos.Line, f.Pos.Col, f.Kind, f.Path, f.Message, f.Remedy}
}
