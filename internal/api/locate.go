package api

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// siteOf follows a path of fields as far as Go source goes.
func (e *exporter) siteOf(fields []string) site {
	at := e.rootSite()
	for _, name := range fields {
		child := at.child(name)
		if child == nil {
			break
		}
		at = e.site(child)
	}
	return at
}

// locate finds the marker that set a keyword, or else the field, or else the kind.
func (e *exporter) locate(place Place) diag.Pos {
	at := e.siteOf(place.Fields)
	keyword, index := place.keyword()
	var markers []schema.Marker
	var rules []schema.Rule
	for _, layer := range slices.Backward(at.layers) {
		if layer.Go != nil {
			markers = append(markers, layer.Go.Markers...)
		}
		if layer.Constraints != nil {
			rules = append(rules, layer.Constraints.Rules...)
		}
	}
	markers = slices.DeleteFunc(markers, func(marker schema.Marker) bool { return marker.Keyword != keyword })
	if keyword == "x-kubernetes-validations" && index < len(rules) {
		if i := slices.IndexFunc(markers, func(marker schema.Marker) bool { return marker.Rule == rules[index].Rule }); i >= 0 {
			index = i
		}
	}
	if len(markers) == 0 {
		return at.use().Pos
	}
	return markers[min(index, len(markers)-1)].Pos
}

// isImported reports whether the description of a place was written in a dependency.
func (e *exporter) isImported(fields []string) bool {
	chain := e.siteOf(fields).chain
	return isForeign(chain[max(slices.IndexFunc(chain, func(s *schema.Schema) bool { return s.Description != "" }), 0)])
}
