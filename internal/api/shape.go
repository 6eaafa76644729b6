package api

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// shape is what a schema demands of a value and of the values inside it. Shapes may form cycles.
type shape struct {
	demands string
	inner   []innerShape
	// class is equal for shapes that demand the same, once they are classified.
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

// useKey has the exporter, since two snapshots may share a schema whose references lead to other types.
type useKey struct {
	*exporter
	use *schema.Schema
}

func (g *shapeGraph) keep(s *shape) *shape {
	if !s.isKept {
		s.isKept, g.shapes = true, append(g.shapes, s)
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

// surplus gives the shape of what the export has no keyword for, or takes from only one of a value's layers.
func (g *shapeGraph) surplus(e *exporter, at site) *shape {
	s := &shape{}
	if at.use().Go != nil { // one marker replaces another, so the export has all that holds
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

// classify splits the shapes by their demands and the classes inside them, until no class splits further.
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

// demands are a value's own keywords, without prose.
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

// addedDemands are those that a use adds to its type.
func (at site) addedDemands() string {
	added := site{chain: at.chain}
	var others []string
	for _, s := range at.chain[:len(at.chain)-1] {
		own := *s
		own.Nullable = false // the export keeps it
		added.layers, others = append(added.layers, layer{Schema: &own}), append(others, s.OtherKeywords)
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
	values := make([]string, len(enum))
	for i, value := range enum {
		values[i] = string(value.Value)
	}
	return setText(values)
}

// setText is the same for the same items in any order. It sorts them.
func setText(items []string) string {
	slices.Sort(items)
	return strings.Join(slices.Compact(items), ",")
}
