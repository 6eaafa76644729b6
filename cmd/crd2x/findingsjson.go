package main

import (
	"encoding/json"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

type jsonReport struct {
	Findings []jsonFinding `json:"findings"`
	Passed   int           `json:"passed"`
	Failed   int           `json:"failed"`
	Skipped  int           `json:"skipped"`
}

type jsonFinding struct {
	Rule     string        `json:"rule"`
	Severity diag.Severity `json:"severity"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Column   int           `json:"column"`
	// Name is that of the manifest or case.
	Name    string `json:"name"`
	Path    string `json:"path"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

func (r *caseReport) asJSON() string {
	report := jsonReport{Findings: []jsonFinding{}, Passed: r.passed, Failed: r.failed, Skipped: r.skipped}
	for _, c := range r.cases {
		for _, f := range c.Findings {
			report.Findings = append(report.Findings, jsonFinding{f.Rule, f.Severity, f.Pos.File, f.Pos.Line, f.Pos.Col, c.Name, f.Path, f.Message, f.Remedy})
		}
	}
	return indentedJSON(report)
}

// indentedJSON spells a report so that it is safe to print.
func indentedJSON[Report any](report Report) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(report) // plain data always encodes
	return printableJSON(strings.TrimSpace(text.String()))
}
