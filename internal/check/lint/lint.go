package lint

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/lint/servers"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
)

// NewSubject builds the CRD of every kind. If that fails for a kind, the errors are reported along with the findings.
func NewSubject(served *check.API, kubeMinor int) *Subject {
	s := &Subject{API: served, KubeMinor: kubeMinor, locator: sync.OnceValue(func() locator { return newLocator(served.Snapshot) })}
	nameOf := func(crd *api.CRD) schema.GroupKind { return schema.GroupKind{Group: crd.Group, Kind: crd.Kind} }
	last := map[schema.GroupKind]*api.CRD{} // if a CRD file and Go types define the same kind, the later one counts
	for _, crd := range served.Snapshot.CRDs {
		last[nameOf(crd)] = crd
	}
	crds := slices.DeleteFunc(slices.Clone(served.Snapshot.CRDs), func(crd *api.CRD) bool { return last[nameOf(crd)] != crd })
	manifests := parallel.Map(crds, func(crd *api.CRD) *api.Manifest {
		manifest, _ := served.Kinds[nameOf(crd)].Manifest() // the faults are read below
		return manifest
	})
	for i, crd := range crds {
		_, faults := served.Kinds[nameOf(crd)].Manifest()
		s.faults = append(s.faults, findingsOf(faults)...)
		if manifests[i] != nil {
			s.CRDs = append(s.CRDs, newCRD(crd, manifests[i]))
		}
	}
	return s
}

// Run gives what the rules find, at each place where they find it.
func Run(subject *Subject, rules []Rule) []Finding {
	return slices.Concat(parallel.Map(rules, func(rule Rule) []Finding {
		findings := rule.Check(subject)
		for i := range findings {
			findings[i].Rule, findings[i].Severity = rule.ID, diag.Warning
		}
		return findings
	})...)
}

// find gives what the rules find, the warnings of loading, and what the server refuses.
func (s *Subject) find(rules []Rule) []Finding {
	verdicts := slices.Concat(parallel.Map(s.CRDs, func(crd CRD) diag.List { return crd.verdict() })...)
	if slices.ContainsFunc(rules, func(rule Rule) bool { return rule.ID == costRuleID }) {
		verdicts = slices.DeleteFunc(verdicts, servers.IsAboutCost) // the rule says the same, and what would fit
	}
	// A reader warns of much that the server refuses, and once is enough.
	loading := slices.DeleteFunc(slices.Concat(s.Snapshot.Warnings, s.Snapshot.Roles.Faults, s.Snapshot.Webhooks.Faults), func(warning diag.Diagnostic) bool {
		return slices.ContainsFunc(verdicts, func(d diag.Diagnostic) bool {
			return d.Severity == diag.Error && d.Pos.File == warning.Pos.File && d.Pos.Line == warning.Pos.Line
		})
	})
	findings := slices.Concat(findingsOf(loading), s.faults, findingsOf(verdicts), Run(s, rules))
	if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Kind == "" }) {
		return findings
	}
	return s.locator().withPlaces(findings)
}

// findingsOf makes findings whose places follow from their positions.
func findingsOf(diags diag.List) (findings []Finding) {
	for _, d := range diags.Sorted() {
		findings = append(findings, Finding{Diagnostic: d})
	}
	return findings
}

func (s *Subject) goSource() *goapi.Source {
	if s.Snapshot.GoSource == nil {
		return &goapi.Source{}
	}
	return s.Snapshot.GoSource
}
