package typegen

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/ident"
	"github.com/crd2x/crd2x/internal/words"
)

// field is a struct field under construction.
type field struct {
	*goapi.Field
	role    role
	notes   []string
	markers []marker
	// mayBeAbsent means that a nil value leaves the key out. keepsNull means that NullFields can ask for null instead.
	mayBeAbsent, keepsNull bool
}

// role says how a field gets onto the wire.
type role int

const (
	tagged role = iota
	untagged
	unknownKeys
	nullKeys
)

var (
	methodNames = []string{"DeepCopy", "DeepCopyInto", "MarshalJSON", "UnmarshalJSON"}
	// metaNames are the fields that a kind gets from TypeMeta and ObjectMeta. Most have a getter and a setter too.
	metaNames = strings.Fields(`TypeMeta ObjectMeta ObjectKind GroupVersionKind APIVersion Kind Name GenerateName Namespace SelfLink UID
		ResourceVersion Generation CreationTimestamp DeletionTimestamp DeletionGracePeriodSeconds Labels Annotations OwnerReferences
		Finalizers ManagedFields`)
)

// headFieldCount counts apiVersion, kind and metadata, with which the fields of a resource start.
const headFieldCount = 3

// defineStruct lays the fields of embedded structs out as the struct's own, which is how they are on the wire.
func (d *declaration) defineStruct(at place) {
	t := d.source.Type
	sources, names := t.Fields, ident.NewScope(methodNames...)
	if d.named.Kind != nil {
		sources, names["DeepCopyObject"] = sources[headFieldCount:], true
		for _, name := range metaNames {
			names[name], names["Get"+name], names["Set"+name] = true, true, true
		}
		d.fields = []*field{embedded(typeMeta, ""), embedded(objectMeta, "metadata")}
		at.in(t.Fields[2], "").noteMetadataProperties(t.Fields[2].Type)
	}
	goNames := map[string]string{}
	for i, name := range fieldNames(sources, names) {
		goNames[sources[i].Name] = name
		isHead := t.IsResource && d.named.Kind == nil && i < headFieldCount
		d.fields = append(d.fields, d.newField(sources[i], name, isHead, at.in(sources[i], name)))
	}
	d.addCatchAlls(names, at)
	d.setStruct()
	for _, choice := range t.Choices {
		d.notes = append(d.notes, choiceNote(choice, goNames))
	}
	d.markers = at.structMarkers(t)
}

func (d *declaration) setStruct() {
	d.named.Underlying = &goapi.Type{Form: goapi.Struct}
	for _, f := range d.fields {
		d.named.Underlying.Fields = append(d.named.Underlying.Fields, f.Field)
	}
}

func embedded(named *goapi.Named, key string) *field {
	f := &field{Field: &goapi.Field{Name: named.Name, JSONName: key, Tag: ",inline", Embedded: true, Type: named.Ref()}}
	if key != "" {
		f.Tag, f.markers = key+",omitzero", []marker{{name: "optional"}}
	}
	return f
}

func fieldNames(fields []*model.Field, taken ident.Scope) []string {
	keys := lists.Map(fields, func(f *model.Field) string { return f.Name })
	names := ident.GoWords(keys, words.Identifier)
	pointers := make([]*string, len(names))
	for i, f := range fields {
		pointers[i] = &names[i]
		if token.IsExported(f.GoName) {
			names[i] = f.GoName
		}
	}
	taken.ClaimAll(pointers, "Field")
	return names
}

// newField makes a field whose type can distinguish an absent value from a zero one. isHead is true for apiVersion,
// kind and metadata of an embedded resource.
func (d *declaration) newField(source *model.Field, name string, isHead bool, at place) *field {
	t := source.Type
	spelt := at.spell(t)
	f := &field{
		Field:       &goapi.Field{Name: name, JSONName: source.Name, Tag: source.Name, Doc: source.Description, Type: spelt.goType, Defaults: defaultsOf(source)},
		mayBeAbsent: !source.MustWrite() || isHead, keepsNull: keepsNull(source), notes: elementNotes(t, spelt.goType),
	}
	holdsItself := t.Kind == model.Ref && d.pkg.b.valueCycles.Closes(d.source, t.Decl)
	isNeverEmpty := isHead && t.Resolved().Kind == model.String && !f.keepsNull
	if !spelt.hasNil && !isNeverEmpty && (f.mayBeAbsent || isNullable(t) || holdsItself) {
		f.Type = goapi.PointerTo(f.Type)
	}
	if source.Deprecated {
		f.notes = append(f.notes, deprecation(source.Description, "")...)
	}
	switch {
	case !fitsTag(source.Name):
		f.Tag, f.role = "-", untagged
		at.warnOfLoss("a property whose name no struct tag can hold")
		return f
	case f.mayBeAbsent && spelt.hasNil && f.Type.Form != goapi.Pointer:
		f.Tag += ",omitzero" // omitempty would drop an empty list or map
	case f.mayBeAbsent:
		f.Tag += ",omitempty"
	}
	if isHead && source.Name == "metadata" && len(t.Fields) == 0 {
		spelt.markers = []marker{schemaless, validation("Type", "object")} // or it would gain properties
	}
	presence := marker{name: "optional"}
	if source.Required && !isHead {
		presence.name = "required"
	}
	f.markers = slices.Concat([]marker{presence}, spelt.markers, at.useMarkers(t, source.Default))
	return f
}

// addCatchAlls adds AdditionalProperties for unknown keys and NullFields for explicit nulls, if the struct needs them.
func (d *declaration) addCatchAlls(names ident.Scope, at place) {
	add := func(name string, r role, t *goapi.Type, doc string) {
		name = names.Claim(name, "Field")
		d.fields = append(d.fields, &field{role: r, Field: &goapi.Field{Name: name, Tag: "-", Type: t, Doc: name + doc}})
	}
	if t := d.source.Type; t.Open || t.Elem != nil {
		values := anyJSON.Ref()
		if t.Elem != nil {
			at.warnOfLoss("additionalProperties beside properties")
			at.ignoresLosses = true
			values, _ = at.element(t.Elem, false)
		}
		add("AdditionalProperties", unknownKeys, goapi.MapOf(values), " holds the keys that have no field here.")
	}
	if slices.ContainsFunc(d.source.Type.Fields, keepsNull) {
		add("NullFields", nullKeys, goapi.SliceOf(goapi.BuiltinType("string")),
			" lists the keys to write as null when their field is nil. Left out, they get their default.")
	}
}

func needsOwnJSON(t *model.Type) bool {
	return t.Open || t.Elem != nil || slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return !fitsTag(f.Name) || keepsNull(f) })
}

// keepsNull reports whether the server treats null and absent differently for a field: only an absent one gets the
// default.
func keepsNull(f *model.Field) bool { return f.Default != "" && isNullable(f.Type) }

// fitsTag reports whether encoding/json and Kubernetes' converter both read a key back from a struct tag.
func fitsTag(key string) bool {
	return goapi.IsTagName(key) && key != "-" && !strings.Contains(key, ";")
}

// elementNotes keeps the description of items or values that have no type to carry it.
func elementNotes(t *model.Type, goType *goapi.Type) []string {
	if t.Elem == nil || t.Elem.Description == "" {
		return nil
	}
	if elem := goType.Elem; elem != nil && elem.Form == goapi.Reference && (elem.Named.Doc != "" || elem.Named.Package == metaV1) {
		return nil
	}
	if t.Kind == model.Array {
		return []string{"Each item: " + t.Elem.Description}
	}
	return []string{"Each value: " + t.Elem.Description}
}

func choiceNote(choice model.Choice, goNames map[string]string) string {
	names := lists.Map(choice.Fields, func(key string) string { return cmp.Or(goNames[key], key) })
	if choice.Required {
		return "Set exactly one of " + strings.Join(names, ", ") + "."
	}
	return "Set at most one of " + strings.Join(names, ", ") + "."
}
