package client

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
)

// outerStruct describes the struct whose fields are being converted.
type outerStruct struct {
	// isObject means that it embeds TypeMeta and ObjectMeta. isLiteral means that it is an unnamed struct, which gets
	// no apply configuration.
	isObject, isLiteral bool
	// keys are the JSON keys of its own fields, and names are the Go names that are taken.
	keys  []string
	names nameSet
}

// embedPath is the chain of embedded structs that leads from the outer struct to the one at hand.
type embedPath struct {
	through []*goapi.Type
	// hidden has the keys that other fields take, and isOptional means that there is a pointer on the way.
	hidden     []string
	isOptional bool
}

// members converts a struct to one with the same JSON keys. An embedded struct stays embedded, as in code-generator, if
// that keeps its meaning. Otherwise it is replaced by its fields.
func (c *converter) members(s *goapi.Type, outer outerStruct) *goapi.Type {
	outer.names = nameSet{}
	for _, f := range s.Fields {
		outer.names[f.Name] = !f.Embedded
		if f.JSONName != "" {
			outer.keys = append(outer.keys, f.JSONName)
		}
	}
	return &goapi.Type{Form: goapi.Struct, Fields: c.fields(s, outer, embedPath{through: []*goapi.Type{s}})}
}

func (c *converter) fields(s *goapi.Type, outer outerStruct, via embedPath) []*goapi.Field {
	var fields []*goapi.Field
	for _, f := range s.Fields {
		hidden := slices.Concat(via.hidden, f.Hidden)
		switch inner := embeddedType(f).Resolved(); {
		case !f.Inlined && (f.JSONName == "" || slices.Contains(via.hidden, f.JSONName)), strings.HasPrefix(f.Name, "ZZZ_"):
		case f.Embedded && c.staysEmbedded(f, outer, hidden):
			field := c.field(f)
			if f.Inlined {
				field.Hidden = hidden
			}
			outer.names[embeddedType(f).Named.Name] = true
			fields = append(fields, field)
		case !f.Inlined:
			fields = append(fields, c.ordinaryField(f, outer, via))
		case !slices.Contains(via.through, inner):
			isOptional := via.isOptional || f.Type.Unalias().Form == goapi.Pointer
			fields = append(fields, c.fields(inner, outer, embedPath{append(slices.Clip(via.through), inner), hidden, isOptional})...)
		}
	}
	return fields
}

func (c *converter) field(f *goapi.Field) *goapi.Field {
	field := &goapi.Field{Name: f.Name, JSONName: f.JSONName, Tag: f.Tag, Embedded: f.Embedded, Hidden: f.Hidden, Type: c.convert(f.Type)}
	if c.roots[f.Package.Path] != nil && !f.Embedded {
		field.Doc = f.Doc
	}
	if inner := embeddedType(f).Resolved(); f.Embedded && inner.Form == goapi.Struct && !promotesMarshaler(f) {
		c.loadEmbeddedFields(field.Type.Dereference(), inner)
	}
	return field
}

// ordinaryField converts a field to one that is not embedded. Its name may change, so its tag spells the key.
func (c *converter) ordinaryField(f *goapi.Field, outer outerStruct, via embedPath) *goapi.Field {
	field := c.field(f)
	if len(via.through) == 1 && !f.Embedded {
		return field
	}
	_, options, _ := strings.Cut(f.Tag, ",")
	if via.isOptional && !goapi.ParseJSONTag(f.Tag).Omit {
		options = strings.TrimPrefix(options+",omitzero", ",")
	}
	field.Name, field.Embedded, field.Tag = outer.names.claim(upperFirst(f.Name), "Field"), false, f.JSONName
	if options != "" || f.JSONName == "-" {
		field.Tag += "," + options
	}
	return field
}

func embeddedType(f *goapi.Field) *goapi.Type { return f.Type.Unalias().Dereference().Unalias() }

// staysEmbedded reports whether the apply configuration can embed the field f, as the source struct does. hidden has
// the JSON keys of f that other fields shadow.
func (c *converter) staysEmbedded(f *goapi.Field, outer outerStruct, hidden []string) bool {
	t := embeddedType(f)
	switch {
	case t.Form != goapi.Reference || !t.Named.IsExported() || outer.names[t.Named.Name] || promotesMarshaler(f):
		return false
	case t.Named.Package.Path == schema.MetaV1 && metaFields[t.Named.Name] != nil && !outer.isLiteral:
		return true
	case t.Resolved().Form != goapi.Struct:
		return t.Resolved().Form != goapi.Interface
	case !f.Inlined && (outer.isLiteral || len(t.Args) > 0):
		return true
	case f.Inlined && (len(t.Args) > 0 || embeds(t, t.Resolved(), nil)):
		return false
	case f.Inlined && slices.ContainsFunc(hidden, func(key string) bool { return !slices.Contains(outer.keys, key) }):
		return false // only a field of the outer struct is sure to win in a configuration too
	case c.roots[t.Named.Package.Path] != nil && !outer.isLiteral:
		return true
	}
	return canSetInPlace(t, nil) && (!outer.isObject || !t.Named.EmbedsMeta("TypeMeta") && !t.Named.EmbedsMeta("ObjectMeta"))
}

// promotesMarshaler reports whether f is an embedded type that marshals itself. Go would promote its MarshalJSON to the
// struct that embeds it.
func promotesMarshaler(f *goapi.Field) bool {
	t := embeddedType(f)
	return f.Embedded && t.Form == goapi.Reference && (t.Named.OwnJSON || t.Named.HasMethod("MarshalJSON"))
}

// embeds reports whether a type embeds a struct at any depth.
func embeds(t, wanted *goapi.Type, within []*goapi.Type) bool {
	s := t.Resolved()
	return !slices.Contains(within, s) && slices.ContainsFunc(s.Fields, func(f *goapi.Field) bool {
		return f.Inlined && (embeddedType(f).Resolved() == wanted || embeds(embeddedType(f), wanted, append(slices.Clip(within), s)))
	})
}

// canSetInPlace reports whether generated setters can assign every serialized field of a struct that has no apply
// configuration. For that, the fields and their types must be exported.
func canSetInPlace(t *goapi.Type, within []*goapi.Type) bool {
	s := t.Resolved()
	return !slices.Contains(within, s) && !slices.ContainsFunc(s.Fields, func(f *goapi.Field) bool {
		switch inner := embeddedType(f); {
		case f.JSONName == "" && !f.Inlined:
			return false
		case !token.IsExported(f.Name) || !convertsUnchanged(f.Type):
			return true
		default:
			isStruct := f.Embedded && inner.Resolved().Form == goapi.Struct
			return isStruct && (len(inner.Args) > 0 || promotesMarshaler(f) || !canSetInPlace(inner, append(slices.Clip(within), s)))
		}
	})
}

// convertsUnchanged reports whether convert would return a type identical to t.
func convertsUnchanged(t *goapi.Type) bool {
	differs := func(t *goapi.Type) bool { return t != nil && !convertsUnchanged(t) }
	t = t.Unalias()
	switch t.Form { //nolint:exhaustive // the other forms are made of Key and Elem, or of nothing
	case goapi.Reference:
		return t.Named.IsExported() && !slices.ContainsFunc(t.Args, differs)
	case goapi.Struct:
		return !slices.ContainsFunc(t.Fields, func(f *goapi.Field) bool {
			hasOtherTags := f.RawTag != "" && f.RawTag != "json:"+strconv.Quote(f.Tag)
			isRenamed := f.Embedded && f.Type.Dereference() != embeddedType(f)
			return f.JSONName == "" && !f.Inlined || !token.IsExported(f.Name) || hasOtherTags || isRenamed || differs(f.Type)
		})
	case goapi.Interface, goapi.Other:
		return t.Name == "any" || t.Name == "interface{}"
	}
	return !differs(t.Key) && !differs(t.Elem)
}

// unchanged converts the fields of a struct that are on the wire, each as it is declared.
func (c *converter) unchanged(s *goapi.Type) *goapi.Type {
	converted := &goapi.Type{Form: goapi.Struct}
	for _, f := range s.Fields {
		if f.JSONName != "" || f.Inlined {
			converted.Fields = append(converted.Fields, c.field(f))
		}
	}
	return converted
}

// loadEmbeddedFields fills in the fields of an embedded struct from outside the inputs, since they need setters too.
func (c *converter) loadEmbeddedFields(t, source *goapi.Type) {
	if t.Form == goapi.Reference && t.Named.Underlying == nil && len(t.Args) == 0 && c.roots[t.Named.Package.Path] == nil {
		t.Named.Underlying = &goapi.Type{Form: goapi.Struct} // ends a cycle
		t.Named.Underlying = c.unchanged(source)
	}
}
