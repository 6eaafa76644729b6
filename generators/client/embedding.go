package client

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
)

// holder describes the struct whose fields are being converted.
type holder struct {
	// isObject means that it has the metadata of a kind. isLiteral means that it has no name, and so no configuration.
	isObject, isLiteral bool
	// keys are those of its own fields, and names are the Go names that are taken.
	keys  []string
	names nameSet
}

// descent is the way from a struct to one that it embeds.
type descent struct {
	through []*goapi.Type
	// hidden has the keys that other fields take, and isOptional means that there is a pointer on the way.
	hidden     []string
	isOptional bool
}

// members converts a struct to one with the same keys on the wire. An embedded struct stays embedded, as in
// code-generator, where that keeps its meaning. Otherwise its fields stand in its place.
func (c *converter) members(s *goapi.Type, h holder) *goapi.Type {
	h.names = nameSet{}
	for _, f := range s.Fields {
		h.names[f.Name] = !f.Embedded
		if f.JSONName != "" {
			h.keys = append(h.keys, f.JSONName)
		}
	}
	return &goapi.Type{Form: goapi.Struct, Fields: c.fields(s, h, descent{through: []*goapi.Type{s}})}
}

func (c *converter) fields(s *goapi.Type, h holder, way descent) []*goapi.Field {
	var fields []*goapi.Field
	for _, f := range s.Fields {
		hidden := slices.Concat(way.hidden, f.Hidden)
		switch inner := embeddedType(f).Resolved(); {
		case !f.Inlined && (f.JSONName == "" || slices.Contains(way.hidden, f.JSONName)), strings.HasPrefix(f.Name, "ZZZ_"):
		case f.Embedded && c.staysEmbedded(f, h, hidden):
			field := c.field(f)
			if f.Inlined {
				field.Hidden = hidden
			}
			h.names[embeddedType(f).Named.Name] = true
			fields = append(fields, field)
		case !f.Inlined:
			fields = append(fields, c.ordinaryField(f, h, way))
		case !slices.Contains(way.through, inner):
			isOptional := way.isOptional || f.Type.Unalias().Form == goapi.Pointer
			fields = append(fields, c.fields(inner, h, descent{append(slices.Clip(way.through), inner), hidden, isOptional})...)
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
		c.lookInto(field.Type.Dereference(), inner)
	}
	return field
}

// ordinaryField converts a field to one that is not embedded. Its name may change, so its tag spells the key.
func (c *converter) ordinaryField(f *goapi.Field, h holder, way descent) *goapi.Field {
	field := c.field(f)
	if len(way.through) == 1 && !f.Embedded {
		return field
	}
	_, options, _ := strings.Cut(f.Tag, ",")
	if way.isOptional && !goapi.ParseJSONTag(f.Tag).Omit {
		options = strings.TrimPrefix(options+",omitzero", ",")
	}
	field.Name, field.Embedded, field.Tag = h.names.claim(upperFirst(f.Name), "Field"), false, f.JSONName
	if options != "" || f.JSONName == "-" {
		field.Tag += "," + options
	}
	return field
}

func embeddedType(f *goapi.Field) *goapi.Type { return f.Type.Unalias().Dereference().Unalias() }

// staysEmbedded reports whether a configuration can embed what a struct embeds. hidden has the keys that it loses.
func (c *converter) staysEmbedded(f *goapi.Field, h holder, hidden []string) bool {
	t := embeddedType(f)
	switch {
	case t.Form != goapi.Reference || !t.Named.IsExported() || h.names[t.Named.Name] || promotesMarshaler(f):
		return false
	case t.Named.Package.Path == schema.MetaV1 && metaFields[t.Named.Name] != nil && !h.isLiteral:
		return true
	case t.Resolved().Form != goapi.Struct:
		return t.Resolved().Form != goapi.Interface
	case !f.Inlined && (h.isLiteral || len(t.Args) > 0):
		return true
	case f.Inlined && (len(t.Args) > 0 || embeds(t, t.Resolved(), nil)):
		return false
	case f.Inlined && slices.ContainsFunc(hidden, func(key string) bool { return !slices.Contains(h.keys, key) }):
		return false // only a field of the holder itself is sure to win in a configuration too
	case c.roots[t.Named.Package.Path] != nil && !h.isLiteral:
		return true
	}
	return canSetInPlace(t, nil) && (!h.isObject || !t.Named.EmbedsMeta("TypeMeta") && !t.Named.EmbedsMeta("ObjectMeta"))
}

// promotesMarshaler reports whether a field would take over the JSON of a struct that embeds no other marshaler.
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

// canSetInPlace reports whether setters can reach and spell all that a struct without a configuration has on the wire.
func canSetInPlace(t *goapi.Type, within []*goapi.Type) bool {
	s := t.Resolved()
	return !slices.Contains(within, s) && !slices.ContainsFunc(s.Fields, func(f *goapi.Field) bool {
		switch inner := embeddedType(f); {
		case f.JSONName == "" && !f.Inlined:
			return false
		case !token.IsExported(f.Name) || !isSpeltAlike(f.Type):
			return true
		default:
			isStruct := f.Embedded && inner.Resolved().Form == goapi.Struct
			return isStruct && (len(inner.Args) > 0 || promotesMarshaler(f) || !canSetInPlace(inner, append(slices.Clip(within), s)))
		}
	})
}

// isSpeltAlike reports whether converting a type gives the very same type.
func isSpeltAlike(t *goapi.Type) bool {
	differs := func(t *goapi.Type) bool { return t != nil && !isSpeltAlike(t) }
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

// lookInto gives a foreign struct its fields, since embedding it promotes them.
func (c *converter) lookInto(t, source *goapi.Type) {
	if t.Form == goapi.Reference && t.Named.Underlying == nil && len(t.Args) == 0 && c.roots[t.Named.Package.Path] == nil {
		t.Named.Underlying = &goapi.Type{Form: goapi.Struct} // ends a cycle
		t.Named.Underlying = c.unchanged(source)
	}
}
