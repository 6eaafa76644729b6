package api

import (
	"iter"
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// site is all the schemas that describe one value in a CRD: a field, its type, and the structs that the type embeds.
type site struct {
	// chain starts with the schema of the field or item, called the use, and goes on through the types that it refers
	// to.
	chain []*schema.Schema
	// layers are the chain and the embedded structs, innermost first.
	layers []layer
	// definitions are the named types on the chain.
	definitions []*schema.Definition
}

// layer is a schema with the changes that embedding makes to its properties.
type layer struct {
	*schema.Schema
	schema.Embedding
}

func (at site) use() *schema.Schema { return at.chain[0] }

func (e *exporter) site(use *schema.Schema) site {
	var at site
	for s := use; s != nil && !slices.Contains(at.chain, s); s = e.target(s) {
		at.chain = append(at.chain, s)
		if s.Ref != "" && !isMetadata(s) {
			at.definitions = append(at.definitions, e.snapshot.Definition(s.Ref))
		}
	}
	at.layers = e.appendLayers(nil, use, schema.Embedding{}, nil)
	return at
}

// rootSite puts a kind's own layer before those that it embeds. That is the order of the rules in controller-gen's CRDs.
func (e *exporter) rootSite() site {
	at := e.site(e.kind.Schema)
	if last := len(at.layers) - 1; len(at.chain) == 1 {
		at.layers = append([]layer{at.layers[last]}, at.layers[:last]...)
	}
	at.definitions = append([]*schema.Definition{e.kind}, at.definitions...)
	return at
}

// target is the type that a schema adds to, or nil.
func (e *exporter) target(s *schema.Schema) *schema.Schema {
	if s.Ref != "" && !isMetadata(s) {
		return e.snapshot.Definition(s.Ref).Schema
	}
	return s.Base
}

// appendLayers appends the types that s refers to or embeds, and then s. within has the schemas being visited, which
// ends the recursion when structs embed each other.
func (e *exporter) appendLayers(layers []layer, s *schema.Schema, how schema.Embedding, within []*schema.Schema) []layer {
	if s == nil || slices.Contains(within, s) {
		return layers
	}
	within = append(within, s)
	layers = e.appendLayers(layers, e.target(s), how, within)
	for _, property := range s.Properties {
		if inner := property.Embedded; inner != nil {
			both := schema.Embedding{Hidden: slices.Concat(how.Hidden, inner.Hidden), Optional: slices.Concat(how.Optional, inner.Optional)}
			layers = e.appendLayers(layers, property.Schema, both, within)
		}
	}
	return append(layers, layer{s, how})
}

func (at site) properties() iter.Seq2[string, *schema.Schema] {
	return func(yield func(string, *schema.Schema) bool) {
		for _, layer := range at.layers {
			for _, property := range layer.Properties {
				if property.Embedded == nil && !slices.Contains(layer.Hidden, property.Name) && !yield(property.Name, property.Schema) {
					return
				}
			}
		}
	}
}

func (at site) required() (keys []string) {
	for _, layer := range at.layers {
		for _, key := range layer.Required {
			if !slices.Contains(layer.Hidden, key) && !slices.Contains(layer.Optional, key) {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (at site) items() *schema.Schema { return at.chain[len(at.chain)-1].Items }

func (at site) values() *schema.Schema {
	for _, layer := range at.layers {
		if layer.Additional != nil {
			return layer.Additional
		}
	}
	return nil
}

// child is the schema at one step of a path of fields, or nil.
func (at site) child(name string) *schema.Schema {
	switch {
	case name == Element && at.items() != nil:
		return at.items()
	case name == Element && at.values() != nil:
		return at.values()
	}
	for key, property := range at.properties() {
		if key == name {
			return property
		}
	}
	return nil
}

func isForeign(s *schema.Schema) bool { return s.Go == nil || s.Go.Foreign }
