package example

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	kubejson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/internal/model"
)

// shape is a type with its references followed, and all that they demand gathered.
type shape struct {
	*model.Type
	constraints []*model.Constraints
	enum        []model.EnumValue
	openEnum    bool
	format      string
	// order gives the index of each field.
	order map[string]int
	// These are made when they are first needed.
	ownClues *clues
	demands  *demands
}

func (b *builder) shapeOf(use *model.Type) *shape {
	if s := b.shapes[use]; s != nil {
		return s
	}
	s, t := &shape{}, use
	if t.IsMetadata() {
		t = metadata(t)
	}
	for range maxDepth {
		if t.Constraints != nil {
			s.constraints = append(s.constraints, t.Constraints)
		}
		if len(s.enum) == 0 {
			s.enum, s.openEnum = t.Enum, t.OpenEnum
		}
		s.format = cmp.Or(s.format, t.Format)
		if t.Kind == model.Ref {
			t = t.Decl.Type
		} else if len(t.Variants) > 0 {
			t = t.Variants[0]
		} else {
			break
		}
	}
	s.Type, s.order = t, make(map[string]int, len(t.Fields))
	for i, f := range t.Fields {
		s.order[f.Name] = i
	}
	b.shapes[use] = s
	return s
}

// objectName is what the server demands of a custom resource's name, whatever its schema says.
var objectName = &model.Check{Constraints: model.Constraints{Pattern: `^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`, MaxLength: "253"}}

// metadata is ObjectMeta cut down to a name and what else the schema restates.
func metadata(ref *model.Type) *model.Type {
	name := model.Type{Kind: model.String}
	if restated := ref.Field("name"); restated != nil {
		name = *restated.Type
	}
	constraints := *cmp.Or(name.Constraints, &model.Constraints{})
	constraints.AllOf = append(slices.Clip(constraints.AllOf), objectName)
	name.Constraints = &constraints
	others := slices.DeleteFunc(slices.Clone(ref.Fields), func(f *model.Field) bool { return f.Name == "name" })
	return &model.Type{Kind: model.Object, Fields: append([]*model.Field{{Name: "name", Type: &name, Required: true}}, others...)}
}

func (s *shape) example() model.Value {
	for _, c := range s.constraints {
		if c.Example != "" {
			return c.Example
		}
	}
	return ""
}

// adopt judges a value that the schema gives. It returns nil for one that is not of the place's type.
func (b *builder) adopt(at place, v model.Value) *node {
	var members []*node
	switch at.shape.Kind {
	case model.Array:
		var items []json.RawMessage
		if json.Unmarshal([]byte(v), &items) != nil {
			return nil
		}
		for i, item := range items {
			members = append(members, b.adopt(b.elementPlace(at, i), model.Value(item)))
		}
	case model.Object, model.Map:
		var entries map[string]json.RawMessage
		if json.Unmarshal([]byte(v), &entries) != nil {
			return nil
		}
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			inner, known := b.memberPlace(at, key)
			if !known {
				return nil
			}
			members = append(members, b.adopt(inner, model.Value(entries[key])))
		}
	default:
		return b.literal(at, v)
	}
	if slices.Contains(members, nil) {
		return nil
	}
	return b.compose(at, members)
}

var anything = &model.Type{Kind: model.Any}

// memberPlace is the place of a key in an object or map, if it may have that key.
func (b *builder) memberPlace(parent place, key string) (at place, known bool) {
	s := parent.shape
	if i, declared := s.order[key]; declared {
		return b.fieldPlace(parent, s.Fields[i]), true
	}
	return place{shape: b.shapeOf(cmp.Or(s.Elem, anything)), key: key, topic: key, depth: parent.depth + 1}, s.Elem != nil || s.Open
}

// compose makes a list, map or object of its members.
func (b *builder) compose(at place, members []*node) *node {
	n := &node{place: at, members: members}
	if at.shape.Kind == model.Array {
		items := make([]any, len(members))
		for i, member := range members {
			items[i] = member.value
		}
		n.value = items
	} else {
		entries := make(map[string]any, len(members))
		for _, member := range members {
			entries[member.key] = member.value
		}
		before := b.effort
		b.addDefaults(at, entries)
		n.size = (before - b.effort) * bytesPerEffort // defaults are paid for by their size
		n.value = entries
	}
	return b.judge(n)
}

func (b *builder) addDefaults(at place, entries map[string]any) {
	for _, f := range at.shape.Fields {
		if _, set := entries[f.Name]; set || defaultOf(f) == "" {
			continue
		}
		b.effort -= len(defaultOf(f)) / bytesPerEffort
		entries[f.Name] = b.defaulted(b.fieldPlace(at, f), decode(defaultOf(f)))
	}
}

// defaulted fills in the defaults inside a default, as the server does.
func (b *builder) defaulted(at place, value any) any {
	b.effort--
	if at.depth > maxDepth || b.effort <= 0 {
		return value
	}
	switch value := value.(type) {
	case []any:
		for i := 0; i < len(value) && at.shape.Elem != nil; i++ {
			b.defaulted(b.elementPlace(at, i), value[i])
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			inner, _ := b.memberPlace(at, key)
			b.defaulted(inner, value[key])
		}
		b.addDefaults(at, value)
	}
	return value
}

func defaultOf(f *model.Field) model.Value { return cmp.Or(f.Default, f.Type.Resolved().Default) }

// decode reads a value as the server does.
func decode(v model.Value) any {
	var value any
	_ = kubejson.Unmarshal([]byte(v), &value) // a Value is valid JSON
	return value
}

// count reads a bound on a length.
func count(bound model.Value, unset int) int {
	if n, err := strconv.Atoi(string(bound)); err == nil {
		return max(n, 0)
	}
	return unset
}
