package client

import (
	"slices"
	"strings"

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

var (
	stringType = goapi.BuiltinType("string")
	timeType   = foreignType(schema.MetaV1, "Time")

	// metaFields are the fields of TypeMeta and ObjectMeta that can be applied.
	metaFields = map[string][]*goapi.Field{
		"TypeMeta": {{Name: "Kind", Type: stringType}, {Name: "APIVersion", Type: stringType}},
		"ObjectMeta": {
			{Name: "Name", Type: stringType}, {Name: "GenerateName", Type: stringType}, {Name: "Namespace", Type: stringType},
			{Name: "UID", Type: foreignType("k8s.io/apimachinery/pkg/types", "UID")}, {Name: "ResourceVersion", Type: stringType},
			{Name: "Generation", Type: goapi.BuiltinType("int64")}, {Name: "CreationTimestamp", Type: timeType},
			{Name: "DeletionTimestamp", Type: goapi.PointerTo(timeType)}, {Name: "DeletionGracePeriodSeconds", Type: goapi.PointerTo(goapi.BuiltinType("int64"))},
			{Name: "Labels", Type: goapi.MapOf(stringType)}, {Name: "Annotations", Type: goapi.MapOf(stringType)},
			{Name: "OwnerReferences", Type: goapi.SliceOf(foreignType(schema.MetaV1, "OwnerReference"))},
			{Name: "Finalizers", Type: goapi.SliceOf(stringType)},
		},
	}
)

func fieldsOf(n *goapi.Named) []*goapi.Field {
	if n.Package.Path == schema.MetaV1 && metaFields[n.Name] != nil {
		return metaFields[n.Name]
	}
	if n.Underlying == nil {
		return nil
	}
	return n.Underlying.Fields
}

// isPromoting reports whether a field is an embedded struct, whose fields get setters in its place.
func isPromoting(f *goapi.Field) bool {
	t := f.Type.Dereference()
	return f.Embedded && t.Form == goapi.Reference && (f.JSONName == "" || len(fieldsOf(t.Named)) > 0)
}

// leadsToMeta reports whether a field embeds one of metav1's types, itself or through a base struct.
func leadsToMeta(f *goapi.Field, name string) bool {
	t := f.Type.Dereference()
	return embedsMeta(f, name) || f.Embedded && t.Form == goapi.Reference && t.Named.EmbedsMeta(name)
}

// addMembers gives a builder its fields and methods.
func (p *planner) addMembers(b *builder) {
	fields := fieldsOf(b.named)
	names := p.fieldNames(b.named)
	for _, f := range fields {
		field := &goapi.Field{Name: names[f], Embedded: f.Embedded && f.Type.Dereference().Form == goapi.Reference, Doc: f.Doc, Tag: f.JSONName + ",omitempty", Type: p.fieldType(f, b.version)}
		field.JSONName = f.JSONName
		switch {
		case f.Tag == "-":
			field.Tag = "-"
		case f.JSONName == "":
			field.Tag = ",inline"
		case goapi.ParseJSONTag(f.Tag).Quoted && (f.Type.Form != goapi.Pointer || f.Type.Elem.Form != goapi.Pointer):
			field.Tag += ",string"
		case !b.version.handWritten && field.Type.Form != goapi.Pointer:
			field.Tag = f.JSONName + ",omitzero" // so that an empty list can be applied
		}
		b.Fields = append(b.Fields, field)
	}
	if b.named.OwnJSON {
		b.JSON = newOwnJSON(b.Fields)
	}
	p.addSetters(b, place{owner: b.named, path: "b"}, nameSet{})
}

func newOwnJSON(fields []*goapi.Field) *ownJSON {
	j := &ownJSON{}
	for _, f := range fields {
		switch {
		case f.Tag == ",inline": // only TypeMeta is inlined in a generated type
			j.Keys = append(j.Keys, "apiVersion", "kind")
		case f.Tag != "-":
			j.Keys = append(j.Keys, f.JSONName)
		case f.JSONName == "" && f.Type.Form == goapi.Map && strings.HasPrefix(f.Name, "AdditionalProperties"):
			j.Others = f.Name
		case f.JSONName == "" && f.Type.Form == goapi.Slice && strings.HasPrefix(f.Name, "NullFields"):
			j.Nulls = f.Name
		default:
			j.Keys, j.Untagged = append(j.Keys, f.JSONName), append(j.Untagged, f)
		}
	}
	return j
}

// fieldNames names the fields of a configuration. The field withPassword must give way to the setter of password.
func (p *planner) fieldNames(n *goapi.Named) map[*goapi.Field]string {
	fields := fieldsOf(n)
	taken := newNameSet("IsApplyConfiguration", "MarshalJSON", "UnmarshalJSON")
	for _, f := range fields {
		taken["With"+f.Name] = true
		for _, meta := range []string{"TypeMeta", "ObjectMeta"} {
			if leadsToMeta(f, meta) {
				for _, promoted := range metaFields[meta] {
					taken["With"+promoted.Name], taken["Get"+promoted.Name] = true, true
				}
			}
		}
	}
	names := map[*goapi.Field]string{}
	for _, f := range fields {
		if t := f.Type.Dereference(); f.Embedded && t.Form == goapi.Reference {
			configuration, _ := p.configuration(t)
			names[f] = configuration.Named.Name
		} else if p.builders[n] != nil {
			names[f] = taken.claim(f.Name, "_")
		} else {
			names[f] = f.Name
		}
	}
	return names
}

// fieldType is the type of a field in a configuration: one that can be nil, unless it is inlined.
func (p *planner) fieldType(f *goapi.Field, v *version) *goapi.Type {
	t := p.valueType(f.Type.Dereference(), v)
	if f.Embedded && f.JSONName == "" || f.Type.Form == goapi.Slice || f.Type.Form == goapi.Map {
		return t
	}
	return goapi.PointerTo(t)
}

// valueType puts configurations in the place of structs. code-generator does so at most one list or map deep.
func (p *planner) valueType(t *goapi.Type, v *version) *goapi.Type {
	if t.Elem == nil || t.Form == goapi.Array {
		configuration, _ := p.configuration(t)
		return configuration
	}
	outer := *t
	if !v.handWritten || t.Elem.Form == goapi.Reference {
		outer.Elem = p.valueType(t.Elem, v)
	}
	return &outer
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
		b.usesDeprecated = b.usesDeprecated || at.path != "b" && isDeprecated(f.Doc) || namesDeprecated(f.Type)
		if isPromoting(f) && !at.isWithin(f.Type.Dereference().Named) {
			p.promote(b, f, at, pointer{path, t}, taken)
			continue
		}
		if taken[f.Name] && at.path != "b" {
			continue
		}
		s := &setter{Name: b.setterName(f, taken), Field: f.Name, Path: path, Needs: at.needs}
		p.shape(s, f.Type, t, at.plain, b.version)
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

// shape decides what the setter of a field takes. source is the field's type in the API, and t that in the configuration.
func (p *planner) shape(s *setter, source, t *goapi.Type, plain bool, v *version) {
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

func namesDeprecated(t *goapi.Type) bool {
	for t.Elem != nil {
		t = t.Elem
	}
	return t.Form == goapi.Reference && isDeprecated(t.Named.Doc)
}
