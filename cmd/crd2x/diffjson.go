package main

import (
	"encoding/json"
	"strings"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff"
)

type jsonDiff struct {
	Changes []jsonChange `json:"changes"`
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
}

func newJSONChange(c diff.Change) jsonChange {
	change := jsonChange{
		Rule: c.Rule, Verdict: c.Verdict, jsonLocation: jsonLocation{c.Group, c.Version, c.Kind, c.Path}, Message: c.Message,
		File: c.Pos.File, Line: c.Pos.Line, Column: c.Pos.Col,
		Hurts: append([]diff.Audience{}, c.Hurts...), Note: c.Note, Example: c.Example, Update: c.Update, Answer: c.Answer,
	}
	for _, at := range c.Also {
		change.Also = append(change.Also, jsonLocation{at.Group, at.Version, at.Kind, at.Path})
	}
	return change
}

func changesAsJSON(changes []diff.Change) string {
	report := jsonDiff{Changes: []jsonChange{}}
	for _, c := range changes {
		report.Changes = append(report.Changes, newJSONChange(c))
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(report) // plain data always encodes
	return printableJSON(strings.TrimSpace(text.String()))
}
