package lower

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

func (l *lowering) typeOf(s *schema.Schema) *model.Type {
	s = withImplied(l.flattened(s))
	t := &model.Type{Nullable: s.Nullable, Format: s.Format, Enum: s.Enum, OpenEnum: s.OpenEnum, Constraints: s.Constraints, Source: s.Source}
	if s.Go != nil && len(s.Enum) > 1 { // a marker may repeat a value
		t.Enum = distinctValues(s.Enum)
	}
	if s.Go != nil && s.Constraints != nil && s.Constraints.MinProperties != "" && l.target(s).Type != "object" {
		t.Constraints = withoutMinProperties(*s.Constraints) // +k8s:required puts it on scalars too, where it means nothing
	}
	switch {
	case s.Ref != "":
		l.reference(t, s)
	case len(s.Variants) > 0:
		t.Kind = model.Union
		for _, variant := range s.Variants {
			t.Variants = append(t.Variants, l.element(variant))
		}
	case s.IntOrString || s.Type == "" && spellsIntOrString(s.Constraints):
		if _, ok := l.intOrStrings[t.Constraints]; !ok {
			l.intOrStrings[t.Constraints] = withoutIntOrString(t.Constraints)
		}
		t.Kind, t.Constraints = model.IntOrString, l.intOrStrings[t.Constraints]
	case s.Type == "object" || s.EmbeddedResource:
		l.object(t, s)
	case s.Type == "array":
		l.array(t, s)
	case s.Type != "":
		t.Kind = model.Kind(s.Type)
	case len(s.Properties) > 0 || s.Additional != nil || s.Items != nil:
		l.untyped(t, s)
	default:
		t.Kind, t.Open = model.Any, s.PreserveUnknownFields
	}
	return t
}

// element lowers a schema that no field holds, so its description and default stay on the type.
func (l *lowering) element(s *schema.Schema) *model.Type {
	if s == nil {
		return &model.Type{Kind: model.Any}
	}
	t := l.typeOf(s)
	t.Description, t.Default = s.Description, s.Default
	depth := 0
	for inner := t; inner != nil; inner = inner.Elem {
		depth++
	}
	if depth > MaxListDepth {
		l.diags.Add(diag.Errorf(s.Pos, "lists and maps stand directly inside each other past the limit of %d levels", MaxListDepth).As("nesting-depth").Fix("flatten the schema"))
		return &model.Type{Kind: model.Any}
	}
	return t
}

// MaxListDepth bounds a list of lists of lists. It becomes one type expression, on which Go's formatter takes cubic time.
const MaxListDepth = 50

func (l *lowering) reference(t *model.Type, s *schema.Schema) {
	d := l.byID[s.Ref]
	if d == nil {
		l.diags.Add(diag.Errorf(s.Pos, "the type %s is not in the inputs", s.Ref).As("missing-type").Fix("add the input that defines it"))
		t.Kind = model.Any
		return
	}
	decl := d.decl
	if d.Resource != nil {
		decl = l.asField(d)
	}
	t.Kind, t.Decl, t.Name, t.Open = model.Ref, decl, decl.Name, s.PreserveUnknownFields
}

func (l *lowering) array(t *model.Type, s *schema.Schema) {
	items := s.Items
	if s.PreserveUnknownFields && items != nil { // the server does not prune such an array's items
		items = new(*items)
		items.PreserveUnknownFields = true
	}
	t.Kind, t.Open, t.Elem = model.Array, s.PreserveUnknownFields, l.element(items)
}

// untyped lowers a schema that describes an object or array without requiring one: any other value passes too.
func (l *lowering) untyped(t *model.Type, s *schema.Schema) {
	object := &model.Type{Constraints: s.Constraints}
	l.object(object, s)
	t.Kind, t.Constraints = model.Union, nil
	t.Variants = []*model.Type{object, {Kind: model.Array, Elem: l.element(s.Items)}, {Kind: model.String}, {Kind: model.Number}, {Kind: model.Boolean}}
}

func (l *lowering) object(t *model.Type, s *schema.Schema) {
	t.Kind, t.Open = model.Object, s.PreserveUnknownFields
	l.fields(t, s)
	if s.EmbeddedResource {
		l.addResourceFields(t, s, nil)
	}
	if s.Additional != nil {
		t.Elem = l.element(s.Additional)
		switch {
		case len(t.Fields) == 0:
			t.Kind = model.Map
		case t.Elem.Kind == model.Any:
			t.Open, t.Elem = true, nil
		}
	}
	t.Choices = choices(t)
}

func (l *lowering) fields(t *model.Type, s *schema.Schema) {
	required := setOf(s.Required)
	t.Fields = make([]*model.Field, 0, len(s.Properties))
	for _, p := range s.Properties {
		if p.Embedded != nil {
			l.embed(t, l.flattened(p.Schema), p.Embedded)
			continue
		}
		t.Fields = append(t.Fields, &model.Field{
			Name: p.Name, GoName: p.GoName, Type: l.typeOf(p.Schema), Description: p.Schema.Description,
			Default: p.Schema.Default, Deprecated: isDeprecated(p.Schema), Pos: p.Schema.Pos,
		})
	}
	if len(t.Embeds) > 0 {
		t.Fields = withoutShadowed(t.Fields)
	}
	for _, f := range t.Fields {
		f.Required = f.Required || required[f.Name]
		delete(required, f.Name)
	}
	// A required key that is not declared can still be given where keys are free.
	if len(required) > 0 && (s.PreserveUnknownFields || s.Additional != nil) {
		l.requireUndeclared(t, s, required)
	}
}

func (l *lowering) requireUndeclared(t *model.Type, s *schema.Schema, required map[string]bool) {
	if s.Additional != nil && len(t.Fields) == 0 { // stay a map, and keep the demand as a constraint
		t.Constraints = merged(t.Constraints, &model.Constraints{AllOf: []*model.Check{{Required: s.Required}}})
		return
	}
	for _, name := range s.Required {
		if required[name] {
			delete(required, name)
			t.Fields = append(t.Fields, &model.Field{Name: name, Type: l.element(s.Additional), Required: true, Implied: true, Pos: s.Pos})
		}
	}
}

func (l *lowering) embed(t *model.Type, s *schema.Schema, how *schema.Embedding) {
	ref := l.typeOf(s)
	if d := l.byID[s.Ref]; d != nil {
		if l.embedding[d] {
			return // its fields are already here
		}
		l.embedding[d] = true
		defer delete(l.embedding, d)
	}
	embedded := l.typeOf(l.target(s))
	embedded.Fields = slices.DeleteFunc(embedded.Fields, func(f *model.Field) bool { return slices.Contains(how.Hidden, f.Name) })
	for _, f := range embedded.Fields {
		f.Inherited, f.Required = ref.Kind == model.Ref, f.Required && !slices.Contains(how.Optional, f.Name)
	}
	t.Fields = append(t.Fields, embedded.Fields...)
	t.Open = t.Open || embedded.Open || s.PreserveUnknownFields || embedded.Kind == model.Any || embedded.Kind == model.Map
	t.Constraints = merged(t.Constraints, embedded.Constraints)
	if s.Ref != "" { // the markers on the embedded field itself
		t.Constraints = merged(t.Constraints, s.Constraints)
	}
	if ref.Kind == model.Ref {
		t.Embeds = append(t.Embeds, ref)
	} else {
		t.Fields = withoutShadowed(t.Fields)
	}
}

// withoutShadowed keeps one field of each name: the object's own, or else the first.
func withoutShadowed(fields []*model.Field) []*model.Field {
	winners := map[string]*model.Field{}
	for _, f := range fields {
		if w := winners[f.Name]; w == nil || w.Inherited && !f.Inherited {
			winners[f.Name] = f
		}
	}
	return slices.DeleteFunc(fields, func(f *model.Field) bool { return winners[f.Name] != f })
}

// merged adds the checks of an embedded object to those of the object that embeds it.
func merged(outer, inner *model.Constraints) *model.Constraints {
	if inner == nil {
		return outer
	}
	var c model.Constraints
	if outer != nil {
		c = *outer
	}
	c.Rules, c.AllOf = slices.Concat(c.Rules, inner.Rules), slices.Concat(c.AllOf, inner.AllOf)
	c.MapType = cmp.Or(inner.MapType, c.MapType) // as controller-gen flattens it
	rest := model.Constraints{AnyOf: inner.AnyOf, OneOf: inner.OneOf, Not: inner.Not, MinProperties: inner.MinProperties, MaxProperties: inner.MaxProperties}
	if !reflect.ValueOf(rest).IsZero() {
		c.AllOf = append(c.AllOf, &model.Check{Constraints: rest})
	}
	if reflect.ValueOf(c).IsZero() {
		return nil
	}
	return &c
}

func spellsIntOrString(c *model.Constraints) bool {
	return c != nil && (isIntOrStringPair(c.AnyOf) || isIntOrStringPair(c.OneOf) || len(c.AllOf) > 0 && isIntOrStringPair(c.AllOf[0].AnyOf))
}

// isIntOrStringPair takes either order: v1 demands the integer first, but the generators of v1beta1 wrote it last.
func isIntOrStringPair(checks []*model.Check) bool {
	is := func(i int, name string) bool { return only(checks[i], model.Check{Type: name}) }
	return len(checks) == 2 && (is(0, "integer") && is(1, "string") || is(0, "string") && is(1, "integer"))
}

func withoutIntOrString(c *model.Constraints) *model.Constraints {
	if !spellsIntOrString(c) {
		return c
	}
	rest := *c
	rest.SpellsIntOrString = true
	switch {
	case isIntOrStringPair(c.AnyOf):
		rest.AnyOf = nil
	case isIntOrStringPair(c.OneOf):
		rest.OneOf = nil
	default:
		rest.AllOf = c.AllOf[1:]
	}
	return &rest
}

var deprecationNotice = regexp.MustCompile(`(?m)(^|[.!] +)\**(Deprecated\**[:.]|DEPRECATED\b)`)

func isDeprecated(s *schema.Schema) bool {
	mentions := strings.Contains(s.Description, "Deprecated") || strings.Contains(s.Description, "DEPRECATED")
	return s.Deprecated || mentions && deprecationNotice.MatchString(s.Description)
}
