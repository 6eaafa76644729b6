package main

import (
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff"
)

type jsonDiff struct {
	Against      string       `json:"against"`
	Changes      []jsonChange `json:"changes"`
	Waived       []jsonChange `json:"waived"`
	StaleWaivers []jsonWaiver `json:"staleWaivers"`
}

type jsonWaiver struct {
	Rule   string `json:"rule"`
	Path   string `json:"path"`
	Reason string `json:"reason"`
	File   string `json:"file"`
	Line   int    `json:"line"`
}

type jsonLocation struct {
	Group   string `json:"group"`
	Version string `json:"version"`
	Kind    string `json:"kind"`
	Path    string `json:"path"`
}

type jsonChange struct {
	Rule    string       `json:"rule"`
	Verdict diff.Verdict `json:"verdict"`
	jsonLocation
	Message string           `json:"message"`
	File    string           `json:"file"`
	Line    int              `json:"line"`
	Column  int              `json:"column"`
	Hurts   []diff.Audience  `json:"hurts"`
	Also    []jsonLocation   `json:"also,omitempty"`
	Note    string           `json:"note,omitempty"`
	Example apiserver.Object `json:"example,omitempty"`
	Update  apiserver.Object `json:"update,omitempty"`
	Answer  string           `json:"answer,omitempty"`
	// ThroughStatus means that the status of the example is written to the subresource.
	ThroughStatus bool `json:"throughStatus,omitempty"`
	// Reason is set on a waived change.
	Reason string `json:"reason,omitempty"`
}

func newJSONChange(c diff.Change) jsonChange {
	change := jsonChange{
		Rule: c.Rule, Verdict: c.Verdict, jsonLocation: jsonLocation{c.Group, c.Version, c.Kind, c.Path}, Message: c.Message,
		File: c.Pos.File, Line: c.Pos.Line, Column: c.Pos.Col,
		Hurts: append([]diff.Audience{}, c.Hurts...), Note: c.Note, Example: c.Example, Update: c.Update, Answer: c.Answer,
		ThroughStatus: c.ThroughStatus,
	}
	for _, at := range c.Also {
		change.Also = append(change.Also, jsonLocation{at.Group, at.Version, at.Kind, at.Path})
	}
	return change
}

func (r *diffReport) asJSON() string {
	report := jsonDiff{Against: r.against, Changes: []jsonChange{}, Waived: []jsonChange{}, StaleWaivers: []jsonWaiver{}}
	for _, c := range r.changes {
		report.Changes = append(report.Changes, newJSONChange(c))
	}
	for _, w := range r.waived {
		change := newJSONChange(w.Change)
		change.Reason = w.Reason
		report.Waived = append(report.Waived, change)
	}
	for _, w := range r.stale {
		report.StaleWaivers = append(report.StaleWaivers, jsonWaiver{w.Rule, w.Path, w.Reason, w.Pos.File, w.Pos.Line})
	}
	return indentedJSON(report)
}
