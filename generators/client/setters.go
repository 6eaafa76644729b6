package client

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
)

// setterForm is what a With method does with its argument.
type setterForm string

const (
	assign         setterForm = "assign"
	address        setterForm = "address"
	appendValues   setterForm = "append"
	appendPointers setterForm = "appendPointers"
	entries        setterForm = "entries"
)

// setter is the With method of a field, which may be a promoted one.
type setter struct {
	Name, Field string
	Form        setterForm
	Argument    *goapi.Type
	// Path is the expression for the field, and Needs are the pointers on the way to it.
	Path  string
	Needs []pointer
}

// pointer is a field that must point to a Type before a setter can go through it.
type pointer struct {
	Path string
	Type *goapi.Type
}

// place is a struct within a builder: the builder itself, or one that it embeds.
type place struct {
	owner *goapi.Named
	path  string
	needs []pointer
	// plain means that the struct has no apply configuration, so its fields have their own types.
	plain  bool
	within []*goapi.Named
	// hidden has the keys that a field of an outer struct takes.
	hidden []string
}

func (at place) isWithin(n *goapi.Named) bool { return n == at.owner || slices.Contains(at.within, n) }

// isPromoting reports whether a field is an embedded struct, whose fields get setters in its place.
func isPromoting(f *goapi.Field) bool {
	t := f.Type.Dereference()
	return f.Embedded && t.Form == goapi.Reference && (f.JSONName == "" || len(fieldsOf(t.Named)) > 0)
}

// addSetters goes through fields in order, and into embedded structs. Of two fields with one name the first keeps it.
func (p *planner) addSetters(b *builder, at place, taken nameSet) {
	fields, names := fieldsOf(at.owner), p.fieldNames(at.owner)
	if b.Kind != nil { // the constructor needs the setters of the metadata
		isMeta := func(f *goapi.Field) bool { return leadsToMeta(f, "TypeMeta") || leadsToMeta(f, "ObjectMeta") }
		fields = append(filter(fields, isMeta), filter(fields, func(f *goapi.Field) bool { return !isMeta(f) })...)
	}
	for _, f := range fields {
		if slices.Contains(at.hidden, f.JSONName) {
			continue
		}
		path, t := at.path+"."+names[f], p.fieldType(f, b.version)
		if at.plain {
			path, t = at.path+"."+f.Name, f.Type
		}
		b.usesDeprecated = b.usesDeprecated || at.path != "b" && isDeprecated(f.Doc) || refersToDeprecated(f.Type)
		if isPromoting(f) && !at.isWithin(f.Type.Dereference().Named) {
			p.promote(b, f, at, pointer{path, t}, taken)
			continue
		}
		if taken[f.Name] && at.path != "b" {
			continue
		}
		s := &setter{Name: b.setterName(f, taken), Field: f.Name, Path: path, Needs: at.needs}
		p.chooseForm(s, f.Type, t, at.plain, b.version)
		b.Setters = append(b.Setters, s)
		if at.owner.Package.Path == schema.MetaV1 && !at.plain && slices.Contains([]string{"Kind", "APIVersion", "Name", "Namespace"}, f.Name) {
			b.Getters = append(b.Getters, s)
		}
	}
}

// setterName claims a name that no other setter and no field of the builder has.
func (b *builder) setterName(f *goapi.Field, taken nameSet) string {
	for {
		name := "With" + taken.claim(f.Name, "Field")
		if !slices.ContainsFunc(b.Fields, func(own *goapi.Field) bool { return own.Name == name }) {
			return name
		}
	}
}

func (p *planner) promote(b *builder, f *goapi.Field, at place, field pointer, taken nameSet) {
	embedded := f.Type.Dereference()
	_, isConfiguration := p.configuration(embedded)
	inner := place{
		owner: embedded.Named, path: field.Path, needs: at.needs, plain: at.plain || !isConfiguration,
		within: append(slices.Clone(at.within), at.owner),
	}
	if f.JSONName == "" {
		inner.hidden = slices.Concat(at.hidden, f.Hidden)
	}
	if field.Type.Form == goapi.Pointer {
		inner.needs = append(slices.Clone(at.needs), pointer{field.Path, field.Type.Elem})
	}
	p.addSetters(b, inner, taken)
}

// chooseForm sets the Form and Argument of a setter. source is the field's type in the API, and t its type in the
// configuration.
func (p *planner) chooseForm(s *setter, source, t *goapi.Type, plain bool, v *version) {
	isConfigured := func(t *goapi.Type) bool {
		_, ok := p.configuration(t.Dereference())
		return ok && !plain
	}
	value := source.Dereference()
	switch {
	case value.Form == goapi.Slice && isConfigured(value.Elem) && (v.handWritten || value.Elem.Form != goapi.Pointer):
		s.Form, s.Argument = appendPointers, goapi.PointerTo(t.Dereference().Elem)
		if t.Form == goapi.Pointer {
			s.Path, s.Needs = "*"+s.Path, append(slices.Clone(s.Needs), pointer{s.Path, t.Elem})
		}
	case t.Form == goapi.Slice:
		s.Form, s.Argument = appendValues, t.Elem
	case t.Form == goapi.Map:
		s.Form, s.Argument = entries, t
	case t.Form != goapi.Pointer || isConfigured(value):
		s.Form, s.Argument = assign, t
	default:
		s.Form, s.Argument = address, t.Elem
	}
}

func refersToDeprecated(t *goapi.Type) bool {
	for t.Elem != nil {
		t = t.Elem
	}
	return t.Form == goapi.Reference && isDeprecated(t.Named.Doc)
}
