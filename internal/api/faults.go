package api

import (
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// faultFinder looks for faults and cycles in a kind. It enters each type once, in the order of property names.
type faultFinder struct {
	*exporter
	entered map[*schema.Definition]bool
	// trail is the way from the kind to the current schema.
	trail []step
	// blamed has the fields at which an error in a dependency's type was reported, so that each gets only one.
	blamed map[diag.Pos]bool
	diags  diag.List
}

// step is a named type, or the name of a property.
type step struct {
	definition *schema.Definition
	name       string
}

// findFaults reports what keeps the kind from being exported. It also records in e.cuts the references that close a
// cycle.
func (e *exporter) findFaults() diag.List {
	e.cuts = map[*schema.Schema]bool{}
	f := faultFinder{exporter: e, entered: map[*schema.Definition]bool{}, blamed: map[diag.Pos]bool{}}
	f.visit(e.rootSite(), nil)
	return f.diags
}

// visit checks a site and the sites below it. field is the last field on the way there that the user wrote, or nil.
func (f *faultFinder) visit(at site, field *schema.Schema) {
	if !isForeign(at.use()) {
		field = at.use()
	}
	if f.closesCycle(at) {
		return
	}
	f.reportFaults(at, field)
	if n := len(at.definitions); n > 0 && f.entered[at.definitions[n-1]] {
		return
	}
	defer func(length int) { f.trail = f.trail[:length] }(len(f.trail))
	for _, d := range at.definitions {
		f.entered[d] = true
		f.trail = append(f.trail, step{d, d.Name})
	}
	properties := maps.Collect(at.properties())
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		f.trail = append(f.trail, step{name: name})
		f.visit(f.site(properties[name]), field)
		f.trail = f.trail[:len(f.trail)-1]
	}
	for _, element := range []*schema.Schema{at.items(), at.values()} {
		if element != nil {
			f.visit(f.site(element), field)
		}
	}
}

// closesCycle reports whether a site has a type that is already on the trail. If so, it records the cut, and an error
// unless recursion may be cut.
func (f *faultFinder) closesCycle(at site) bool {
	start := slices.IndexFunc(f.trail, func(past step) bool { return slices.Contains(at.definitions, past.definition) })
	if start < 0 {
		return false
	}
	f.cuts[at.use()] = true
	if f.options.CutRecursion {
		return true
	}
	var names []string
	for _, past := range append(slices.Clone(f.trail[start:]), f.trail[start]) {
		names = append(names, past.name)
	}
	f.diags.Add(diag.Errorf(at.use().Pos, "a CRD cannot express the recursion %s", strings.Join(names, " -> ")).As(RecursionRule).
		Fix("mark the field %s", AnyValueMarkers))
	return true
}

func (f *faultFinder) reportFaults(at site, field *schema.Schema) {
	for _, layer := range at.layers {
		if layer.Go == nil {
			continue
		}
		for _, fault := range layer.Go.Faults {
			switch {
			case fault.Rule == schema.FloatRule && f.options.AllowFloats:
			case fault.Rule == schema.OpaqueRule && slices.ContainsFunc(at.chain, keepsUnknownFields):
			case layer.Go.Foreign && field != nil:
				f.blame(field, at, fault.Diagnostic)
			default:
				f.diags.Add(fault.Diagnostic)
			}
		}
	}
}

func keepsUnknownFields(s *schema.Schema) bool { return s.PreserveUnknownFields }

// blame moves a fault in a dependency, which the user cannot edit, to the field that uses the type.
func (f *faultFinder) blame(field *schema.Schema, at site, fault diag.Diagnostic) {
	if f.blamed[field.Pos] {
		return
	}
	f.blamed[field.Pos] = fault.Severity == diag.Error
	for _, past := range slices.Backward(f.trail) {
		if past.definition != nil && isForeign(past.definition.Schema) && isForeign(at.use()) {
			fault.Message = "in " + past.definition.ID + ": " + fault.Message
			break
		}
	}
	fault.Pos = field.Pos
	if fault.Rule != schema.FloatRule {
		fault = fault.Fix("use a type of your own, or mark the field %s", AnyValueMarkers)
	}
	f.diags.Add(fault)
}
