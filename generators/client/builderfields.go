package client

import (
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
)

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
			j.Keys = append(j.Keys, f.JSONName)
			j.Untagged = append(j.Untagged, f)
		}
	}
	return j
}

// fieldNames names the fields of a configuration. A field that would clash with a method gets an underscore:
// WithPassword becomes WithPassword_ if the struct also has Password.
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

// valueType replaces the structs in t with their apply configurations. For hand-written types it goes at most one list
// or map deep, as code-generator does.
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
