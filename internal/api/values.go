package api

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// Value is one place in a resource, with what the source says about it.
type Value struct {
	// Fields lead to it from the resource.
	Fields []string
	// Chain leads from the use through the types that it names. Layers also has the structs that those embed.
	Chain, Layers []*schema.Schema
}

// WalkValues visits each value of a version of a kind, parents first, and those below it if visit returns true.
// It stops where a type contains itself.
func (s *Snapshot) WalkValues(version *schema.Definition, visit func(Value) bool) {
	e := &exporter{snapshot: s, kind: version}
	var walk func(at site, fields []string, within []*schema.Schema)
	walk = func(at site, fields []string, within []*schema.Schema) {
		e.size++
		if e.size > maxExportSize || slices.Contains(within, at.use()) {
			return
		}
		value := Value{Fields: fields, Chain: at.chain}
		for _, layer := range at.layers {
			value.Layers = append(value.Layers, layer.Schema)
		}
		if !visit(value) {
			return
		}
		fields = slices.Clip(fields)
		within = append(within, at.use())
		for name, property := range at.properties() {
			walk(e.site(property), append(fields, name), within)
		}
		if element := at.child(Element); element != nil {
			walk(e.site(element), append(fields, Element), within)
		}
	}
	if version.Schema != nil {
		walk(e.rootSite(), nil, nil)
	}
}
