package crd

import (
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

var jsonTypes = []string{"array", "boolean", "integer", "number", "object", "string"}

// keywords is for spelling advice only.
var keywords = strings.Fields(`type format description default enum nullable properties required additionalProperties items
	minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern minItems maxItems uniqueItems
	minProperties maxProperties allOf anyOf oneOf not title example externalDocs x-kubernetes-int-or-string
	x-kubernetes-preserve-unknown-fields x-kubernetes-embedded-resource x-kubernetes-list-type x-kubernetes-list-map-keys
	x-kubernetes-map-type x-kubernetes-validations`)

func (r *reader) schema(node yamldoc.Node, pos diag.Pos) *schema.Schema {
	s := &schema.Schema{Pos: pos}
	r.is(node, yamldoc.Mapping, "a schema")
	var constraints schema.Constraints
	key := make([]byte, 0, 256)
	for entry := range node.Entries() {
		switch {
		case entry.Value.IsNull() || r.structure(s, entry):
		case r.constraint(&constraints, entry):
			key = entry.Value.AppendKey(entry.Key.AppendKey(key))
		default:
			r.unknownKeyword(entry)
		}
	}
	if len(key) > 0 {
		s.Constraints = r.sharedConstraints(key, &constraints)
	}
	r.inferType(s)
	return s
}

// sharedConstraints returns the document's one copy of some constraints. They are larger than a schema, and a large CRD
// repeats a few of them thousands of times.
func (r *reader) sharedConstraints(key []byte, c *schema.Constraints) *schema.Constraints {
	first := r.constraints[string(key)]
	if first == nil {
		first = new(*c)
		r.constraints[string(key)] = first
	}
	return first
}

// structure reads a keyword that shapes the type, and reports whether entry is one.
func (r *reader) structure(s *schema.Schema, entry yamldoc.Entry) bool {
	switch name, value := entry.Name, entry.Value; name {
	case "type":
		s.Type = r.jsonType(value, &s.Nullable)
	case "format":
		s.Format = r.text(value, name)
	case "description":
		s.Description = r.copies.shared(r.text(value, name))
	case "default":
		s.Default = r.value(value)
	case "enum":
		for _, v := range r.enum(value) {
			s.Enum = append(s.Enum, schema.EnumValue{Value: v})
		}
	case "nullable":
		s.Nullable = r.flag(value, name) || s.Nullable
	case "x-kubernetes-int-or-string":
		s.IntOrString = r.flag(value, name)
	case "x-kubernetes-preserve-unknown-fields":
		s.PreserveUnknownFields = r.flag(value, name)
	case "x-kubernetes-embedded-resource":
		s.EmbeddedResource = r.flag(value, name)
	case "properties":
		s.Properties = r.properties(value)
	case "required":
		s.Required = r.texts(value, name)
	case "items":
		s.Items = r.schema(value, entry.Key.Pos())
	case "additionalProperties":
		s.AdditionalIsBool = value.Kind() == yamldoc.Bool
		if !s.AdditionalIsBool {
			s.Additional = r.schema(value, entry.Key.Pos())
		} else if value.IsTrue() {
			s.Additional = &schema.Schema{Pos: entry.Key.Pos()}
		}
	case "externalDocs":
		s.ExternalDocs = &schema.ExternalDocs{URL: value.Get("url").Text(), Description: value.Get("description").Text()}
	default:
		return false
	}
	return true
}

func (r *reader) jsonType(node yamldoc.Node, nullable *bool) string {
	if types := node.Items(); len(types) == 2 && (types[0].Text() == "null") != (types[1].Text() == "null") {
		r.warn("type-list", node.Pos(), "type is a list, which the API server refuses").fix("give one type, and nullable: true")
		*nullable, node = true, types[0]
		if node.Text() == "null" {
			node = types[1]
		}
	}
	name := r.text(node, "type")
	if i := slices.Index(jsonTypes, name); i >= 0 {
		return jsonTypes[i]
	}
	if name != "" {
		r.fail(node.Pos(), "there is no type %q", name).fix(diag.DidYouMean(name, jsonTypes, "use one of "+strings.Join(jsonTypes, ", ")))
	}
	return ""
}

func (r *reader) enum(node yamldoc.Node) []schema.Value {
	var values []schema.Value
	seen := map[schema.Value]bool{}
	for _, item := range r.list(node, "enum") {
		if value := r.value(item); !seen[value] {
			seen[value] = true
			values = append(values, value)
		}
	}
	return values
}

func (r *reader) properties(node yamldoc.Node) []schema.Property {
	if !r.is(node, yamldoc.Mapping, "properties") || node.Len() == 0 {
		return nil
	}
	properties := make([]schema.Property, 0, node.Len())
	for entry := range node.Entries() {
		if entry.Name != entry.Key.Text() && !entry.Key.IsNull() {
			r.warn("coerced-property-name", entry.Key.Pos(), "kubectl reads the property %s as %q", entry.Key.Text(), entry.Name).fix("quote the name")
		}
		properties = append(properties, schema.Property{Name: r.copies.shared(entry.Name), Schema: r.schema(entry.Value, entry.Key.Pos())})
	}
	slices.SortFunc(properties, func(a, b schema.Property) int { return strings.Compare(a.Name, b.Name) })
	return properties
}

// inferType reads the plain meaning of a schema that is not structural.
func (r *reader) inferType(s *schema.Schema) {
	refused := func(rule, what, remedy string) {
		if !r.lax { // v1beta1 allows it
			r.warn(rule, s.Pos, "%s, which the API server refuses", what).fix(remedy)
		}
	}
	if s.Type == "" && !s.IntOrString && !s.PreserveUnknownFields {
		switch {
		case s.Properties != nil || s.Additional != nil || s.EmbeddedResource:
			s.Type = "object"
			refused("schema-without-type", "the schema has no type", "add type: object")
		case s.Items != nil:
			s.Type = "array"
			refused("schema-without-type", "the schema has no type", "add type: array")
		default:
			refused("schema-without-type", "the schema has no type", "add a type, or x-kubernetes-preserve-unknown-fields: true for any value")
		}
	}
	if s.Type == "array" && s.Items == nil {
		refused("array-without-items", "the array has no items", "add items")
	}
	// Where v1beta1 merely defaults to no pruning, only an object that declares nothing is meant as "any object".
	if s.Type == "object" && s.Additional == nil && (r.keepsUnknown || r.lax && s.Properties == nil) {
		s.PreserveUnknownFields = true
	}
	for _, v := range s.Enum {
		if s.Type == "string" && !v.Value.IsString() && v.Value != schema.Null {
			r.warn("enum-type-mismatch", s.Pos, "the enum of a string holds %s, which no string can match", v.Value).fix("quote the value: kubectl reads bare on, off, yes, no, y, n and numbers as other types")
		}
	}
}

func (r *reader) unknownKeyword(entry yamldoc.Entry) {
	if entry.Name == "$ref" {
		r.fail(entry.Key.Pos(), "a CRD cannot use $ref").fix("write the schema out, or repeat it with a YAML anchor")
		return
	}
	r.warn("unknown-keyword", entry.Key.Pos(), "ignored %q, which is no keyword of a CRD's schema", entry.Name).
		fix(diag.DidYouMean(entry.Name, keywords, "remove it, or indent it under properties if it is a field"))
}

// constraint reads a keyword that validates, and reports whether entry is one.
func (r *reader) constraint(c *schema.Constraints, entry yamldoc.Entry) bool {
	switch name, value := entry.Name, entry.Value; name {
	case "minimum":
		c.Minimum = r.number(value, name)
	case "maximum":
		c.Maximum = r.number(value, name)
	case "exclusiveMinimum":
		c.ExclusiveMinimum = r.flag(value, name)
	case "exclusiveMaximum":
		c.ExclusiveMaximum = r.flag(value, name)
	case "multipleOf":
		c.MultipleOf = r.number(value, name)
	case "minLength":
		c.MinLength = r.count(value, name)
	case "maxLength":
		c.MaxLength = r.count(value, name)
	case "pattern":
		c.Pattern = r.pattern(value)
	case "minItems":
		c.MinItems = r.count(value, name)
	case "maxItems":
		c.MaxItems = r.count(value, name)
	case "uniqueItems":
		c.UniqueItems = r.flag(value, name)
	case "minProperties":
		c.MinProperties = r.count(value, name)
	case "maxProperties":
		c.MaxProperties = r.count(value, name)
	case "x-kubernetes-list-type":
		c.ListType = r.text(value, name)
	case "x-kubernetes-list-map-keys":
		c.ListMapKeys = r.texts(value, name)
	case "x-kubernetes-map-type":
		c.MapType = r.text(value, name)
	case "x-kubernetes-validations":
		c.Rules = r.rules(value)
	case "allOf":
		c.AllOf = r.checks(value, name)
	case "anyOf":
		c.AnyOf = r.checks(value, name)
	case "oneOf":
		c.OneOf = r.checks(value, name)
	case "not":
		c.Not = r.check(value)
	case "title":
		c.Title = r.text(value, name)
	case "example":
		c.Example = r.value(value)
	default:
		return false
	}
	return true
}

func (r *reader) pattern(node yamldoc.Node) string {
	pattern := r.copies.shared(r.text(node, "pattern"))
	if r.validPatterns[pattern] {
		return pattern
	}
	if _, err := syntax.Parse(pattern, syntax.Perl); err != nil {
		r.warn("invalid-pattern", node.Pos(), "the API server refuses this pattern: %v", err).fix("write it in Go's RE2 syntax")
	} else {
		r.validPatterns[pattern] = true
	}
	return pattern
}

func (r *reader) rules(node yamldoc.Node) []schema.Rule {
	var rules []schema.Rule
	for _, rule := range r.list(node, "x-kubernetes-validations") {
		r.is(rule, yamldoc.Mapping, "an item of x-kubernetes-validations")
		text := func(key string) string { return r.text(rule.Get(key), key) }
		rules = append(rules, schema.Rule{
			Rule: text("rule"), Message: text("message"), MessageExpression: text("messageExpression"),
			Reason: text("reason"), FieldPath: text("fieldPath"),
			OptionalOldSelf: r.flag(rule.Get("optionalOldSelf"), "optionalOldSelf"),
		})
	}
	return rules
}

func (r *reader) checks(node yamldoc.Node, label string) []*schema.Check {
	var checks []*schema.Check
	for _, item := range r.list(node, label) {
		checks = append(checks, r.check(item))
	}
	return checks
}

func (r *reader) check(node yamldoc.Node) *schema.Check {
	c := &schema.Check{}
	r.is(node, yamldoc.Mapping, "a schema")
	for entry := range node.Entries() {
		if entry.Value.IsNull() || r.constraint(&c.Constraints, entry) {
			continue
		}
		switch name, value := entry.Name, entry.Value; name {
		case "type":
			c.Type = r.jsonType(value, new(bool))
		case "format":
			c.Format = r.text(value, name)
		case "enum":
			c.Enum = r.enum(value)
		case "required":
			c.Required = r.texts(value, name)
		case "items":
			c.Items = r.check(value)
		case "properties":
			c.Properties = map[string]*schema.Check{}
			for property := range value.Entries() {
				c.Properties[property.Name] = r.check(property.Value)
			}
		default:
			if !slices.Contains(keywords, name) { // the others declare, and the server ignores or refuses them here
				r.unknownKeyword(entry)
			}
		}
	}
	return c
}
