package openapi

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

func (r *reader) schema(node yamldoc.Node, pos diag.Pos) *schema.Schema {
	ref, isReferredTo := r.inner[node]
	if !isReferredTo {
		return r.inlineSchema(node, pos)
	}
	s, _ := r.reference(ref)
	s.Pos, s.Description = pos, node.Get("description").Text()
	return s
}

func (r *reader) inlineSchema(node yamldoc.Node, pos diag.Pos) *schema.Schema {
	if node.Kind() != yamldoc.Bool { // in OpenAPI 3.1, true is the schema of any value
		r.expectKind(node, yamldoc.Mapping, "a schema")
	}
	k := r.keywords(node)
	types, nullable := r.types(node, k)
	c := r.limits(node, k)
	s := r.compose(r.structure(node, k, types, pos), node, &c)
	s.Pos, s.Format = pos, cmp.Or(k.Format, s.Format)
	s.Description = cmp.Or(node.Get("description").Text(), s.Description)
	s.Default = cmp.Or(r.defaultOf(node), s.Default)
	s.Deprecated = s.Deprecated || k.Deprecated
	if values := r.enum(node); len(values) > 0 {
		s.Enum = make([]schema.EnumValue, len(values))
		for i, value := range values {
			s.Enum[i].Value = value
		}
	}
	c.Title, c.Example = node.Get("title").Text(), r.optional(node.Get("example"))
	s.Constraints = combineConstraints(s.Constraints, c)
	if r.dialect != custom {
		s.OtherKeywords += r.otherKeywords(node)
	}
	r.inferType(s)
	if nullable || k.Nullable || k.SwaggerNullable {
		return r.orNull(s)
	}
	return s
}

// combineConstraints adds a schema's own constraints to those of the branch that gave it its type.
func combineConstraints(inner *schema.Constraints, own schema.Constraints) *schema.Constraints {
	if reflect.ValueOf(own).IsZero() {
		return inner
	}
	if inner != nil {
		own.AllOf = append(own.AllOf, &schema.Check{Constraints: *inner})
	}
	return &own
}

var zeroValues = []schema.Value{`""`, "0", "false", "{}"}

func (r *reader) defaultOf(node yamldoc.Node) schema.Value {
	value := r.optional(node.Get("default"))
	if r.dialect == builtIn && slices.Contains(zeroValues, value) {
		return "" // it only says what Go makes of a missing field, which validation then refuses
	}
	return value
}

// structure reads the type that a schema has without its allOf, anyOf and oneOf.
func (r *reader) structure(node yamldoc.Node, k *keywords, types []string, pos diag.Pos) *schema.Schema {
	s := &schema.Schema{
		IntOrString: k.IntOrString || k.Format == "int-or-string", PreserveUnknownFields: k.PreserveUnknownFields || has(node, "patternProperties"),
		EmbeddedResource: k.EmbeddedResource, Required: slices.Clone(k.Required), Properties: r.properties(node.Get("properties"), k.Required), Pos: pos,
	}
	if items := node.Get("items"); !items.IsNull() && items.Kind() != yamldoc.List && !has(node, "prefixItems") { // a tuple takes any items
		s.Items = r.schema(items, node.Locate("items"))
	}
	if additional := node.Get("additionalProperties"); additional.IsTrue() || !additional.IsNull() && additional.Kind() != yamldoc.Bool {
		s.Additional = r.schema(additional, node.Locate("additionalProperties"))
	}
	closed := r.dialect == custom || node.Get("additionalProperties").Kind() == yamldoc.Bool || has(node, "$ref", "allOf")
	as := func(name string) *schema.Schema {
		typed := *s
		typed.Type = name
		typed.PreserveUnknownFields = s.PreserveUnknownFields || name == "object" && !closed && s.Properties == nil && s.Additional == nil
		return &typed
	}
	switch {
	case s.IntOrString:
		return s
	case len(types) == 1:
		return as(types[0])
	case len(types) > 1:
		union := &schema.Schema{}
		for _, name := range types {
			union.Variants = append(union.Variants, as(name))
		}
		return union
	case r.dialect == custom && s.PreserveUnknownFields:
		return s
	case s.Properties != nil || s.Additional != nil:
		return as("object")
	case s.Items != nil:
		return as("array")
	}
	return s
}

func (r *reader) properties(node yamldoc.Node, required []string) []schema.Property {
	r.expectKind(node, yamldoc.Mapping, "properties")
	required = slices.Sorted(slices.Values(required))
	var properties []schema.Property
	for entry := range node.Entries() {
		s := r.schema(entry.Value, entry.Key.Pos())
		_, isRequired := slices.BinarySearch(required, entry.Name)
		switch {
		case r.dialect == plain && isRequired:
			s.Default = "" // only Kubernetes fills in defaults before it validates
		case r.dialect == builtIn && !isRequired && s.Format == "date-time":
			s.Nullable = true // the server writes null for a time that is not set
		}
		name := entry.Name
		if r.dialect == plain && entry.Key.Kind() == yamldoc.Bool {
			name = entry.Key.Text() // only kubectl reads the key y as true, and it never reads this document
		}
		properties = append(properties, schema.Property{Name: name, Schema: s})
	}
	slices.SortFunc(properties, func(a, b schema.Property) int { return strings.Compare(a.Name, b.Name) })
	return properties
}

func (r *reader) inferType(s *schema.Schema) {
	if s.Format == "int-or-string" {
		s.Format = ""
	}
	isString := func(v schema.EnumValue) bool { return v.Value.IsString() || v.Value == schema.Null }
	if isBare(s) && s.Type == "" && len(s.Enum) > 0 && !slices.ContainsFunc(s.Enum, func(v schema.EnumValue) bool { return !isString(v) }) {
		s.Type, s.Nullable = "string", s.Nullable || slices.Contains(s.Enum, schema.EnumValue{Value: schema.Null})
	}
}

// orNull makes a schema take null. In a CRD an enum must list null as well; elsewhere it seldom does.
func (r *reader) orNull(s *schema.Schema) *schema.Schema {
	null := schema.EnumValue{Value: schema.Null}
	switch {
	case r.dialect == custom:
	case len(s.Enum) > 0 && !slices.Contains(s.Enum, null):
		s.Enum = append(s.Enum, null)
	case len(s.Enum) == 0 && r.enums[s.Ref]:
		inner := *s
		inner.Description, inner.Default = "", ""
		s = &schema.Schema{Variants: []*schema.Schema{&inner}, Description: s.Description, Default: s.Default, Deprecated: s.Deprecated, Pos: s.Pos}
	}
	s.Nullable = true
	return s
}

// isBare reports whether a schema says no more of its structure than a type.
func isBare(s *schema.Schema) bool {
	return s.Ref == "" && !s.IntOrString && !s.EmbeddedResource && s.Properties == nil && s.Additional == nil && s.Items == nil && s.Variants == nil
}
