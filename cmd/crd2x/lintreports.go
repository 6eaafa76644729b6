package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/check/lint/servers"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
)

// lintReports are the tables that lint prints beside its findings. One that was not asked for is nil, and so is left
// out of the JSON.
type lintReports struct {
	Cost          []lint.SchemaCost   `json:"cost,omitzero"`
	OldestServers []lint.OldestServer `json:"oldestServers,omitzero"`
}

func newLintReports(subject *lint.Subject, withCost bool) lintReports {
	var r lintReports
	if withCost {
		r.Cost = append([]lint.SchemaCost{}, lint.Costs(subject)...)
	}
	if subject.KubeMinor != 0 {
		r.OldestServers = append([]lint.OldestServer{}, lint.OldestServers(subject)...)
	}
	return r
}

func (r lintReports) text() string {
	var text strings.Builder
	if r.Cost != nil && len(r.Cost) == 0 {
		text.WriteString("No CEL rules, so nothing to cost.\n\n")
	}
	for _, schema := range r.Cost {
		text.WriteString(costText(schema) + "\n")
	}
	if len(r.OldestServers) > 0 {
		text.WriteString(reportLine("The oldest Kubernetes, of %s to %s, that takes each CRD:", servers.Oldest, servers.Newest))
	}
	for _, server := range r.OldestServers {
		text.WriteString(oldestServerText(server))
	}
	return text.String()
}

// costText is a table of the rules of one version. Those that cost next to nothing are only counted.
func costText(schema lint.SchemaCost) string {
	const row = "  %7s  %7s  %s"
	text := reportLine("%s %s/%s: %s of its CEL budget on Kubernetes %s", schema.Kind, schema.Group, schema.Version, lint.Share(schema.Cost, schema.Budget), schema.KubeVersion)
	if len(schema.Fit) > 0 {
		text += reportLine("  fits with %s", fitText(schema.Fit))
	}
	text += reportLine(row, "of rule", "of CRD", "where")
	for i, rule := range schema.Rules {
		if i > 0 && rule.Cost < rule.Budget/1000 {
			return text + reportLine(row, lint.Share(rule.Cost, rule.Budget), lint.Share(rule.Cost, schema.Budget), fmt.Sprintf("%d more", len(schema.Rules)-i))
		}
		where := fmt.Sprintf("%s (%s)", cmp.Or(rule.Path, schema.Kind), diag.Pos{File: rule.File, Line: rule.Line})
		text += reportLine(row, lint.Share(rule.Cost, rule.Budget), lint.Share(rule.Cost, schema.Budget), where)
		text += reportLine(row, "", "", rule.Key+": "+strings.Join(strings.Fields(rule.Expression), " "))
		if len(rule.Unbounded) > 0 {
			text += reportLine(row, "", "", "unbounded: "+strings.Join(rule.Unbounded, ", "))
		}
		if len(rule.Fit) > 0 {
			text += reportLine(row, "", "", "fits with "+fitText(rule.Fit))
		}
	}
	return text
}

func fitText(bounds []lint.FittingBound) string {
	settings := lists.Map(bounds, func(bound lint.FittingBound) string {
		return fmt.Sprintf("%s: %d on %s", bound.Keyword, bound.Limit, bound.Path)
	})
	return strings.Join(settings, " and ")
}

func oldestServerText(server lint.OldestServer) string {
	version := server.KubeVersion.String()
	if server.KubeVersion == 0 {
		version = "none"
	}
	notes := slices.Clone(server.Reasons[:min(1, len(server.Reasons))])
	if more := len(server.Reasons) - 1; more > 0 {
		notes[0] += fmt.Sprintf(" (and %d more)", more)
	}
	text := reportLine("  %s.%s: %s", server.Kind, server.Group, version)
	for _, note := range append(notes, server.Ignored...) {
		text += reportLine("    %s", note)
	}
	return text
}

func reportLine(format string, args ...any) string { return printableLine(format, args...) + "\n" }
