package api

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/lists"
)

// shape is a node in a graph of schemas without their descriptions and type names, for comparing two releases. demands
// has the value's own keywords as text, and inner has the shapes inside it. Shapes may form cycles.
type shape struct {
	demands string
	inner   []innerShape
	// class is set by classify. Two shapes have the same class if they accept the same values.
	class  int
	isKept bool
}

type innerShape struct {
	role string
	*shape
}

func (s *shape) isEmpty() bool { return s.demands == "" && len(s.inner) == 0 }

type shapeGraph struct {
	shapes []*shape
	byUse  map[useKey]*shape
}

// useKey includes the exporter because two snapshots may share a schema, and yet resolve its references differently.
type useKey struct {
	*exporter
	use *schema.Schema
}

// keep registers a shape for classify, once.
func (g *shapeGraph) keep(s *shape) *shape {
	if !s.isKept {
		s.isKept = true
		g.shapes = append(g.shapes, s)
	}
	return s
}

// add gives the shape of a whole schema.
func (g *shapeGraph) add(e *exporter, use *schema.Schema) *shape {
	if s := g.byUse[useKey{e, use}]; s != nil {
		return s
	}
	if g.byUse == nil {
		g.byUse = map[useKey]*shape{}
	}
	at := e.site(use)
	s := g.keep(&shape{demands: at.demands()})
	g.byUse[useKey{e, use}] = s
	s.inner = []innerShape{{"union", g.keep(g.union(e, at))}, {"surplus", g.keep(g.surplus(e, at))}}
	for name, property := range at.properties() {
		g.link(s, "."+name, e, property)
	}
	g.link(s, "items", e, at.items())
	g.link(s, "values", e, at.values())
	return s
}

func (g *shapeGraph) link(s *shape, role string, e *exporter, use *schema.Schema) {
	if use != nil {
		s.inner = append(s.inner, innerShape{role, g.add(e, use)})
	}
}

// union gives the shape of a value's variants.
func (g *shapeGraph) union(e *exporter, at site) *shape {
	s := &shape{}
	for _, layer := range at.layers {
		if layer.ExactlyOne {
			s.demands = "oneOf"
		}
		for _, variant := range layer.Variants {
			g.link(s, "variant", e, variant)
		}
		for _, union := range layer.EmbeddedUnions {
			g.link(s, "embedded", e, union)
		}
	}
	return s
}

// surplus gives the shape of what a CRD loses of a value: keywords that a CRD cannot have, and the enums, items and
// fields that several layers give, of which the export takes only one.
func (g *shapeGraph) surplus(e *exporter, at site) *shape {
	s := &shape{}
	if at.use().Go != nil { // in Go one marker replaces another, so the export loses nothing
		return s
	}
	var demands, enums []string
	for _, layer := range at.layers {
		if layer.OtherKeywords != "" {
			demands = append(demands, layer.OtherKeywords)
		}
		if len(layer.Enum) > 0 && !layer.OpenEnum {
			enums = append(enums, enumText(layer.Enum))
		}
		if layer.Items != at.items() {
			g.link(s, "items", e, layer.Items)
		}
		if layer.Additional != at.values() {
			g.link(s, "values", e, layer.Additional)
		}
	}
	s.demands = setText(append(demands, enums[min(1, len(enums)):]...))
	earlier := map[string]*schema.Schema{}
	for name, property := range at.properties() {
		if earlier[name] != property {
			g.link(s, "."+name, e, earlier[name])
		}
		earlier[name] = property
	}
	return s
}

// classify numbers the shapes so that equivalent ones share a class, even in cycles. It uses partition refinement: each
// round splits the classes by their demands and by the classes inside them, until nothing splits.
func (g *shapeGraph) classify() {
	for count := 0; ; {
		classes, next := map[string]int{}, make([]int, len(g.shapes))
		for i, s := range g.shapes {
			inner := make([]string, len(s.inner))
			for j, in := range s.inner {
				inner[j] = fmt.Sprintf("%q%d", in.role, in.class)
			}
			slices.Sort(inner) // equal variants both count, since a oneOf refuses what fits two
			key := s.demands + "\n" + strings.Join(inner, ",")
			if classes[key] == 0 {
				classes[key] = len(classes) + 1
			}
			next[i] = classes[key]
		}
		for i, s := range g.shapes {
			s.class = next[i]
		}
		if len(classes) == count {
			return
		}
		count = len(classes)
	}
}

// demands returns a value's own keywords as text, without descriptions and messages.
func (at site) demands() string {
	props := at.keywords()
	props.Required = at.required()
	slices.SortFunc(props.Enum, func(a, b apiextensionsv1.JSON) int { return slices.Compare(a.Raw, b.Raw) })
	for i := range props.XValidations {
		props.XValidations[i].Message, props.XValidations[i].MessageExpression = "", ""
	}
	props.AllOf = slices.DeleteFunc(props.AllOf, func(check apiextensionsv1.JSONSchemaProps) bool { return reflect.ValueOf(check).IsZero() })
	return fmt.Sprintf("%s%t", compactJSON(props), isMetadata(at.use()))
}

// addedDemands returns, as text, the keywords that a field adds to those of its type.
func (at site) addedDemands() string {
	added := site{chain: at.chain}
	var others []string
	for _, s := range at.chain[:len(at.chain)-1] {
		own := *s
		own.Nullable = false // the export keeps it
		added.layers = append(added.layers, layer{Schema: &own})
		others = append(others, s.OtherKeywords)
	}
	return added.demands() + strings.Join(others, "")
}

func (at site) listType() string {
	props := at.keywords()
	if props.XListType == nil || *props.XListType == "atomic" {
		return ""
	}
	return *props.XListType + setText(slices.Clone(props.XListMapKeys))
}

func (at site) keywords() (props apiextensionsv1.JSONSchemaProps) {
	for _, layer := range at.layers {
		addKeywords(&props, layer.Schema)
	}
	return props
}

func enumText(enum []schema.EnumValue) string {
	return setText(lists.Map(enum, func(value schema.EnumValue) string { return string(value.Value) }))
}

// setText joins items so that their order and repeats do not matter. It sorts the slice in place.
func setText(items []string) string {
	slices.Sort(items)
	return strings.Join(slices.Compact(items), ",")
}
