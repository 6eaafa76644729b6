package lint

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
)

// NewSubject makes the manifest of every kind. A kind that can have none is among the subject's faults.
func NewSubject(served *check.API, kubeMinor int) *Subject {
	s := &Subject{API: served, KubeMinor: kubeMinor}
	kindOf := func(crd *api.CRD) *check.Kind { return served.Kinds[schema.GroupKind{Group: crd.Group, Kind: crd.Kind}] }
	manifests := parallel.Map(served.Snapshot.CRDs, func(crd *api.CRD) *api.Manifest {
		manifest, _ := kindOf(crd).Manifest() // the faults are read below
		return manifest
	})
	for i, crd := range served.Snapshot.CRDs {
		_, faults := kindOf(crd).Manifest()
		for _, fault := range faults {
			s.faults = append(s.faults, Finding{Diagnostic: fault, Location: check.Location{Group: crd.Group, Kind: crd.Kind}})
		}
		if manifests[i] != nil {
			s.CRDs = append(s.CRDs, CRD{crd, manifests[i]})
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
