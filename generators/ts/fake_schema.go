package ts

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// fakeSchema is a named object's schema, in the form of Schema in fake-schema.ts.
type fakeSchema struct {
	Name       string
	Properties []string
	Fields     []fakeField
}

type fakeField struct{ Key, Schema string }

// fakeSchemas collects the objects that the kinds reach.
type fakeSchemas struct {
	seen  map[*model.Decl]bool
	decls []*model.Decl
}

func (s *fakeSchemas) nameOf(decl *model.Decl) string {
	if !s.seen[decl] {
		s.seen[decl] = true
		s.decls = append(s.decls, decl)
	}
	return render.TSString(decl.Package.Path + "." + decl.Name)
}

func (s *fakeSchemas) all() []fakeSchema {
	var all []fakeSchema
	for i := 0; i < len(s.decls); i++ { // the list grows as fields refer to further types
		decl := s.decls[i]
		view := fakeSchema{Name: s.nameOf(decl), Properties: s.properties(decl.Type)}
		for _, f := range decl.Type.Fields {
			view.Fields = append(view.Fields, fakeField{literalKey(f.Name), s.field(decl, f)})
		}
		all = append(all, view)
	}
	return all
}

func (s *fakeSchemas) field(owner *model.Decl, f *model.Field) string {
	if f.Name == "metadata" && owner.Type.IsResource {
		return "{}" // the server has its own rules for it
	}
	properties := s.properties(f.Type)
	if f.Required && !f.Implied {
		properties = append(properties, "required: true")
	}
	// The OpenAPI of built-in kinds gives Go's zero values as defaults, which the server does not fill in.
	value := f.EffectiveDefault()
	if isBuiltIn(owner) && slices.Contains(zeroValues, value) {
		value = ""
	}
	return objectLiteral(withValue(properties, "default", value))
}

func (s *fakeSchemas) properties(t *model.Type) []string {
	var properties []string
	switch t.Kind {
	case model.Ref:
		properties = append(properties, "ref: "+s.nameOf(t.Decl))
	case model.Map:
		properties = append(properties, `type: "object"`)
	case model.Any, model.Union, model.Custom:
	default:
		properties = append(properties, "type: "+render.TSString(string(t.Kind)))
	}
	if t.Elem != nil {
		properties = append(properties, "items: "+objectLiteral(withValue(s.properties(t.Elem), "default", t.Elem.Default)))
	}
	if len(t.Enum) > 0 && !t.OpenEnum {
		values := lists.Map(t.Enum, func(v model.EnumValue) string { return valueLiteral(v.Value) })
		properties = append(properties, "enum: "+arrayLiteral(values))
	}
	properties = withFlag(properties, "nullable", t.Nullable)
	properties = withFlag(properties, "open", t.Open)
	if c := t.Constraints; c != nil {
		properties = withValue(properties, "minimum", c.Minimum)
		properties = withFlag(properties, "exclusiveMinimum", c.ExclusiveMinimum)
		properties = withValue(properties, "maximum", c.Maximum)
		properties = withFlag(properties, "exclusiveMaximum", c.ExclusiveMaximum)
		properties = withValue(properties, "minSize", cmp.Or(c.MinLength, c.MinItems, c.MinProperties))
		properties = withValue(properties, "maxSize", cmp.Or(c.MaxLength, c.MaxItems, c.MaxProperties))
		properties = withFlag(properties, "atomic", c.MapType == "atomic" || c.ListType == "atomic")
		if c.ListType == "map" || c.ListType == "set" {
			properties = append(properties, "keys: "+arrayLiteral(quoted(c.ListMapKeys)))
		}
	}
	return properties
}

func withFlag(properties []string, name string, isSet bool) []string {
	if !isSet {
		return properties
	}
	return append(properties, name+": true")
}

func withValue(properties []string, name string, value model.Value) []string {
	if value == "" || value == model.Null {
		return properties
	}
	return append(properties, name+": "+valueLiteral(value))
}

// unsafeInLiteral finds the JSON that cannot be pasted into code: a __proto__ key would set the prototype, and linters
// refuse a number that loses digits.
var unsafeInLiteral = regexp.MustCompile(`__proto__|\d{16}`)

func valueLiteral(value model.Value) string {
	if unsafeInLiteral.MatchString(string(value)) {
		return "JSON.parse(" + render.TSString(string(value)) + ") as never"
	}
	return string(value)
}

// literalKey spells a key in an object literal. The name of a member that every object inherits becomes a computed
// key: a plain __proto__, for one, would set the prototype.
func literalKey(name string) string {
	if name == "__proto__" || isObjectMember(name) {
		return "[" + render.TSString(name) + " as string]"
	}
	return render.TSKey(name)
}
