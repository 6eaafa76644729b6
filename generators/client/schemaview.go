package client

import (
	"cmp"
	"slices"
	"strings"

	merge "sigs.k8s.io/structured-merge-diff/v6/schema"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/yamltext"
)

// schemaType is an object of the merge schema as the template sees it. Its strings are YAML on one line.
type schemaType struct {
	Name   string
	Fields []schemaField
	// Others is the type of undeclared keys.
	Others string
	Atomic bool
}

type schemaField struct{ Name, Type, Default string }

// SchemaTypes describes how the kinds merge, sorted by name.
func (a *api) SchemaTypes() []*schemaType {
	var types []*schemaType
	for _, def := range mergeSchema(slices.Concat(a.kinds(), a.applyOnlyKinds())) {
		t := &schemaType{Name: embeddedString(def.Name), Others: typeYAML(def.Map.ElementType), Atomic: def.Map.ElementRelationship == merge.Atomic}
		for _, f := range def.Fields {
			t.Fields = append(t.Fields, schemaField{Name: embeddedString(f.Name), Type: typeYAML(f.Type), Default: defaultYAML(f)})
		}
		types = append(types, t)
	}
	slices.SortFunc(types, func(a, b *schemaType) int { return cmp.Compare(a.Name, b.Name) })
	return types
}

func typeYAML(t merge.TypeRef) string {
	switch atom := t.Inlined; {
	case atom.Scalar != nil:
		return flowMap("scalar", string(*atom.Scalar))
	case atom.List != nil:
		list := atom.List
		return flowMap("list", flowMap("elementType", typeYAML(list.ElementType), "elementRelationship", string(list.ElementRelationship), "keys", flowList(list.Keys)))
	case atom.Map != nil:
		return flowMap("map", flowMap("elementType", typeYAML(atom.Map.ElementType), "elementRelationship", string(atom.Map.ElementRelationship)))
	}
	name := *t.NamedType
	if name != deducedType && name != atomicType { // the template declares these without quotes
		name = embeddedString(name)
	}
	if t.ElementRelationship != nil {
		return flowMap("namedType", name, "elementRelationship", string(*t.ElementRelationship))
	}
	return flowMap("namedType", name)
}

func defaultYAML(f merge.StructField) string {
	value, _ := f.Default.(model.Value)
	if value.IsString() {
		return embeddedString(value.Text())
	}
	return string(value)
}

// flowMap joins keys and values, which alternate. It leaves out a key whose value is "".
func flowMap(pairs ...string) string {
	var entries []string
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			entries = append(entries, pair[0]+": "+pair[1])
		}
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// flowList is "" for an empty list.
func flowList(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return "[" + strings.Join(lists.Map(texts, embeddedString), ", ") + "]"
}

// embeddedString escapes backquotes too, since the YAML stands in a raw string of Go.
func embeddedString(text string) string {
	return strings.ReplaceAll(yamltext.Flow(text), "`", `\x60`)
}
