package client

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// deduced is structured-merge-diff's type for any value: objects merge by key, and lists are replaced.
const deduced = "{namedType: __untyped_deduced_}"

// schemaType is an object in the schema of structured-merge-diff. Its strings are YAML.
type schemaType struct {
	Name   string
	Fields []schemaField
	// Others is the type of undeclared keys. No object refuses them, since a Go type can have fields that are hidden here.
	Others string
	Atomic bool
}

type schemaField struct{ Name, Type, Default string }

type schemaWriter struct {
	types []*schemaType
	names map[*model.Decl]string
	queue []*model.Decl
	// inlining holds the named lists and maps that are being spelt out, to end a cycle.
	inlining map[*model.Decl]bool
}

// SchemaTypes describes how the kinds merge, sorted by name.
func (a *api) SchemaTypes() []*schemaType {
	w := &schemaWriter{names: map[*model.Decl]string{}, inlining: map[*model.Decl]bool{}}
	for _, k := range a.kinds() {
		root := &model.Type{}
		if k.decl != nil {
			root = k.decl.Type.Resolved()
		}
		t := w.addObject(yamlString(k.SchemaName()), root)
		t.Fields = slices.DeleteFunc(t.Fields, func(f schemaField) bool { return f.Name == "metadata" })
		t.Fields = append(t.Fields, schemaField{Name: "metadata", Type: "{namedType: ObjectMeta}"})
	}
	for i := 0; i < len(w.queue); i++ {
		w.addObject(w.names[w.queue[i]], w.queue[i].Type)
	}
	slices.SortFunc(w.types, func(a, b *schemaType) int { return cmp.Compare(a.Name, b.Name) })
	return w.types
}

func (w *schemaWriter) addObject(name string, object *model.Type) *schemaType {
	t := &schemaType{Name: name, Others: deduced, Atomic: constraintsOf(object).MapType == "atomic"}
	if object.Elem != nil {
		t.Others = w.spell(object.Elem)
	}
	for _, f := range object.Fields {
		field := schemaField{Name: yamlString(f.Name), Type: w.spell(f.Type)}
		// A default matters only as the key of an item in a list.
		if value := cmp.Or(f.Default, f.Type.Resolved().Default); strings.HasPrefix(field.Type, "{scalar") && value != model.Null {
			if field.Default = string(value); value.IsString() {
				field.Default = yamlString(value.Text())
			}
		}
		t.Fields = append(t.Fields, field)
	}
	w.types = append(w.types, t)
	return t
}

// spell writes a use of a type. How a use merges overrides how its declaration does.
func (w *schemaWriter) spell(t *model.Type) string {
	how := constraintsOf(t)
	for t.Kind == model.Ref {
		decl := t.Decl
		switch {
		case decl.Known == schema.MetaV1+".ObjectMeta":
			return "{namedType: ObjectMeta}"
		case decl.Type.Kind == model.Object:
			return w.reference(decl, how.MapType)
		case w.inlining[decl]:
			return deduced
		}
		w.inlining[decl] = true
		defer delete(w.inlining, decl)
		t = decl.Type
		if inner := constraintsOf(t); how.ListType == "" && how.MapType == "" {
			how = inner
		} else if len(how.ListMapKeys) == 0 {
			how.ListMapKeys = inner.ListMapKeys
		}
	}
	switch t.Kind {
	case model.String:
		return "{scalar: string}"
	case model.Integer, model.Number:
		return "{scalar: numeric}"
	case model.Boolean:
		return "{scalar: boolean}"
	case model.IntOrString:
		return "{scalar: untyped}"
	case model.Array:
		return fmt.Sprintf("{list: {elementType: %s, elementRelationship: %s}}", w.spell(t.Elem), listRelationship(how))
	case model.Map:
		if how.MapType == "atomic" {
			return fmt.Sprintf("{map: {elementType: %s, elementRelationship: atomic}}", w.spell(t.Elem))
		}
		return fmt.Sprintf("{map: {elementType: %s}}", w.spell(t.Elem))
	}
	if how.MapType == "atomic" {
		return "{namedType: __untyped_atomic_}"
	}
	return deduced
}

func (w *schemaWriter) reference(decl *model.Decl, mapType string) string {
	if w.names[decl] == "" {
		w.names[decl] = yamlString(decl.Package.Path + "." + decl.Name)
		w.queue = append(w.queue, decl)
	}
	if isAtomic := constraintsOf(decl.Type).MapType == "atomic"; mapType == "atomic" && !isAtomic {
		return "{namedType: " + w.names[decl] + ", elementRelationship: atomic}"
	} else if mapType == "granular" && isAtomic {
		return "{namedType: " + w.names[decl] + ", elementRelationship: separable}"
	}
	return "{namedType: " + w.names[decl] + "}"
}

func listRelationship(how model.Constraints) string {
	switch {
	case how.ListType == "set":
		return "associative"
	case how.ListType == "map" && len(how.ListMapKeys) > 0:
		keys := make([]string, len(how.ListMapKeys))
		for i, key := range how.ListMapKeys {
			keys[i] = yamlString(key)
		}
		return "associative, keys: [" + strings.Join(keys, ", ") + "]"
	}
	return "atomic"
}

func constraintsOf(t *model.Type) model.Constraints {
	if t.Constraints == nil {
		return model.Constraints{}
	}
	return *t.Constraints
}

var (
	plainYAML    = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9./_-]*$`)
	yamlKeywords = newNameSet("y", "n", "yes", "no", "on", "off", "true", "false", "null")
)

// yamlString spells text for YAML that stands in a raw string of Go.
func yamlString(text string) string {
	if plainYAML.MatchString(text) && !yamlKeywords[strings.ToLower(text)] {
		return text
	}
	return strings.ReplaceAll(strconv.QuoteToASCII(text), "`", `\x60`)
}
