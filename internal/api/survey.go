package api

import (
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// surveyor enters each type of a kind once, in the order of property names. It finds faults and cycles.
type surveyor struct {
	*exporter
	entered map[*schema.Definition]bool
	// trail is the way from the kind to the current schema.
	trail []step
	// blamed has the fields that were given a fault of a dependency's type. One each is enough.
	blamed map[diag.Pos]bool
	diags  diag.List
}

// step is a named type, or the name of a property.
type step struct {
	definition *schema.Definition
	name       string
}

// survey fills in the cuts, and reports what keeps the kind from being exported.
func (e *exporter) survey() diag.List {
	e.cuts = map[*schema.Schema]bool{}
	s := surveyor{exporter: e, entered: map[*schema.Definition]bool{}, blamed: map[diag.Pos]bool{}}
	s.visit(e.rootSite(), nil)
	return s.diags
}

// visit takes the last of the user's own fields on the way to a site, or nil.
func (s *surveyor) visit(at site, field *schema.Schema) {
	if !isForeign(at.use()) {
		field = at.use()
	}
	if s.closesCycle(at) {
		return
	}
	s.reportFaults(at, field)
	if n := len(at.definitions); n > 0 && s.entered[at.definitions[n-1]] {
		return
	}
	defer func(length int) { s.trail = s.trail[:length] }(len(s.trail))
	for _, d := range at.definitions {
		s.entered[d], s.trail = true, append(s.trail, step{d, d.Name})
	}
	properties := maps.Collect(at.properties())
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		s.trail = append(s.trail, step{name: name})
		s.visit(s.site(properties[name]), field)
		s.trail = s.trail[:len(s.trail)-1]
	}
	for _, element := range []*schema.Schema{at.items(), at.values()} {
		if element != nil {
			s.visit(s.site(element), field)
		}
	}
}

func (s *surveyor) closesCycle(at site) bool {
	start := slices.IndexFunc(s.trail, func(past step) bool { return slices.Contains(at.definitions, past.definition) })
	if start < 0 {
		return false
	}
	s.cuts[at.use()] = true
	if s.options.CutRecursion {
		return true
	}
	var way []string
	for _, past := range append(slices.Clone(s.trail[start:]), s.trail[start]) {
		way = append(way, past.name)
	}
	s.diags.Add(diag.Errorf(at.use().Pos, "a CRD cannot express the recursion %s", strings.Join(way, " -> ")).As(RecursionRule).
		Fix("mark the field %s", AnyValueMarkers))
	return true
}

func (s *surveyor) reportFaults(at site, field *schema.Schema) {
	for _, layer := range at.layers {
		if layer.Go == nil {
			continue
		}
		for _, fault := range layer.Go.Faults {
			switch {
			case fault.Rule == schema.FloatRule && s.options.AllowFloats:
			case fault.Rule == schema.OpaqueRule && slices.ContainsFunc(at.chain, keepsUnknownFields):
			case layer.Go.Foreign && field != nil:
				s.blame(field, at, fault.Diagnostic)
			default:
				s.diags.Add(fault.Diagnostic)
			}
		}
	}
}

func keepsUnknownFields(s *schema.Schema) bool { return s.PreserveUnknownFields }

// blame moves a fault in a dependency, which the user cannot edit, to the field that uses the type.
func (s *surveyor) blame(field *schema.Schema, at site, fault diag.Diagnostic) {
	if s.blamed[field.Pos] {
		return
	}
	s.blamed[field.Pos] = fault.Severity == diag.Error
	for _, past := range slices.Backward(s.trail) {
		if past.definition != nil && isForeign(past.definition.Schema) && isForeign(at.use()) {
			fault.Message = "in " + past.definition.ID + ": " + fault.Message
			break
		}
	}
	fault.Pos = field.Pos
	if fault.Rule != schema.FloatRule {
		fault = fault.Fix("use a type of your own, or mark the field %s", AnyValueMarkers)
	}
	s.diags.Add(fault)
}
