package crd

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/words"
)

// SkipFaultyXRDs takes out the kinds of XRDs that have errors or would take a CRD's names, so that they harm no other
// kind. The faults are errors: api.SkippedXRD makes warnings of them.
func SkipFaultyXRDs(parts []Part, selector Selector) (kept []Part, faults diag.List) {
	type groupKind struct{ group, kind string }
	var crds []*api.CRD
	byKind := map[groupKind][]Part{}
	keyOf := func(p Part) groupKind { return groupKind{p.CRD.Group, p.CRD.Kind} }
	for _, p := range parts {
		byKind[keyOf(p)] = append(byKind[keyOf(p)], p)
		if !p.CRD.FromXRD {
			crds = append(crds, p.CRD)
		}
	}
	for _, p := range parts {
		selector := selector
		if !isNamed(p.CRD) { // nothing can leave it out
			selector = nil
		}
		var errors diag.List
		if same := byKind[keyOf(p)]; !slices.ContainsFunc(same, func(other Part) bool { return !other.CRD.FromXRD }) {
			_, diags := mergeKind(same, selector)
			errors = slices.DeleteFunc(append(diags, takenNames(p.CRD, crds)...), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
		}
		switch {
		case len(errors) == 0:
			kept = append(kept, p)
		case selector.selects(p):
			faults.Add(errors...)
		}
	}
	return kept, lists.Distinct(faults)
}

// takenNames reports the CRDs of an XRD's group that have its plural, or a type that is named as its kind.
func takenNames(xrd *api.CRD, crds []*api.CRD) (faults diag.List) {
	plural := xrd.Versions[0].Resource.Plural
	for _, crd := range crds {
		if crd.Group != xrd.Group {
			continue
		}
		rest, startsAlike := strings.CutPrefix(strings.ToLower(xrd.Kind), strings.ToLower(crd.Kind))
		if slices.ContainsFunc(crd.Versions, func(d *schema.Definition) bool {
			return plural != "" && d.Resource.Plural == plural || d.Resource.ListKind == xrd.Kind || startsAlike && spellsFields(rest, d.Schema)
		}) {
			faults.Add(diag.Errorf(xrd.Pos, "%s would take a name from the CRD %s", xrd.Kind, crd.Kind).As("invalid-xrd").
				See(crd.Pos, "%s is defined here", crd.Kind).Fix("rename the XRD's kind or plural, or give it an output of its own"))
		}
	}
	return faults
}

// spellsFields reports whether a lower-case name is made of fields that lead down to a type, as those of nested types are.
// It may leave out some of them, and have an element's name in the singular.
func spellsFields(name string, s *schema.Schema) bool {
	if s == nil {
		return false
	}
	if name == "" && (len(s.Properties) > 0 || len(s.Enum) > 0) || spellsFields(name, s.Items) || spellsFields(name, s.Additional) {
		return true
	}
	for _, field := range s.Properties {
		for _, word := range lists.Distinct([]string{"", strings.ToLower(field.Name), strings.ToLower(words.Singular(field.Name))}) {
			if rest, ok := strings.CutPrefix(name, word); ok && spellsFields(rest, field.Schema) {
				return true
			}
		}
	}
	return false
}
