package golang

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// object describes a struct as encoding/json writes it. If the struct has a marshaler, any field tagged inline is taken
// to be inlined, since the marshaler may do that.
func (c *converter) object(fields *types.Struct, at use, hasMarshaler bool) *schema.Schema {
	s := c.newSchema(at)
	s.Type = "object"
	onWire := jsonFields(fields)
	var immutable []string
	for i := range fields.NumFields() {
		field, tag := fields.Field(i), goapi.JSONTagOf(fields.Tag(i))
		here, values := c.useAt(at.home, field), c.program.FieldInfo(field).Markers
		property := schema.Property{Name: ownKey(onWire, i), GoName: field.Name()}
		switch inner := inlinedStruct(field, tag); {
		case values.Get(crdmarkers.SchemalessName) != nil && (inner != nil || hasMarshaler && tag.Inline):
			property.Schema, property.Embedded = c.field(field, tag, c.newSchema(here), here), &schema.Embedding{}
		case hasMarshaler && (inner != nil || tag.Inline && property.Name != "") && c.canInline(field.Type(), here):
			property.Schema, property.Embedded = c.field(field, tag, c.schemaOf(field.Type(), here), here), c.embedding(onWire, i, field)
		case inner != nil:
			property.Schema, property.Embedded = c.field(field, tag, c.inlined(field.Type(), here), here), c.embedding(onWire, i, field)
		case property.Name == "":
			continue
		default:
			property.Schema = c.namedField(field, tag, property.Name, here)
			if tag.Omit && !tag.OmitEmpty {
				property.Schema.Go.OptionalByOmitZero = !c.isRequired(field, tag) && c.isRequired(field, goapi.JSONTag{})
			}
			if c.isRequired(field, tag) {
				s.Required = append(s.Required, property.Name)
			} else if values.Get("k8s:immutable") != nil {
				immutable = append(immutable, property.Name)
			}
		}
		s.Properties = append(s.Properties, property)
	}
	addKeepOnceSetRules(s, immutable)
	return s
}

func (c *converter) canInline(t types.Type, at use) bool {
	inner := c.resolved(c.schemaOf(t, at))
	return inner.Type == "object" || inner.Type == "" && !inner.IntOrString
}

// inlined describes an embedded struct by its fields. Any marshaler of its own is ignored: if Go had promoted that
// method, the outer struct would not be described field by field.
func (c *converter) inlined(t types.Type, at use) *schema.Schema {
	t = dereference(t)
	if !marshals(t) || c.program.writesItsShape(t) {
		return c.schemaOf(t, at)
	}
	if slices.Contains(c.locals, t) {
		return c.newSchema(at) // its fields are there already
	}
	c.locals = append(c.locals, t)
	defer func() { c.locals = c.locals[:len(c.locals)-1] }()
	return c.object(structOf(t), at, false)
}

// embedding finds the keys that an embedded struct loses. Go writes none of a nil pointer's fields, so there a key is
// required only if a marker says so.
func (c *converter) embedding(onWire []jsonField, index int, field *types.Var) *schema.Embedding {
	how, inner := &schema.Embedding{}, structOf(field.Type())
	if inner == nil || !field.Embedded() || ownKey(onWire, index) != "" {
		return how
	}
	how.Hidden = hiddenKeys(onWire, index, inner)
	_, isPointer := types.Unalias(field.Type()).(*types.Pointer)
	isRequired, isMarked := c.markedRequired(field)
	if !isPointer || isRequired {
		return how
	}
	for _, promoted := range jsonFields(inner) {
		if isDemanded, _ := c.markedRequired(promoted.Var); isMarked || !isDemanded {
			how.Optional = append(how.Optional, promoted.key)
		}
	}
	return how
}

func (c *converter) namedField(field *types.Var, tag goapi.JSONTag, key string, at use) *schema.Schema {
	s := c.newSchema(at)
	if c.program.FieldInfo(field).Markers.Get(crdmarkers.SchemalessName) == nil {
		s = c.schemaOf(field.Type(), at)
	}
	s = c.field(field, tag, s, at)
	if tag.Inline && isEditable(at.source) {
		report(s, diag.Warnf(s.Pos, "inline works only on an embedded struct whose tag has no name, so Go writes %s under the key %q", field.Name(), key).As("inline-ignored").
			Fix("embed a struct with `json:\",inline\"`, or take inline out of the tag"))
	}
	return s
}

// field adds a field's doc, markers and tag to the schema of its type.
func (c *converter) field(field *types.Var, tag goapi.JSONTag, s *schema.Schema, at use) *schema.Schema {
	info := c.program.FieldInfo(field)
	s.Description, s.Pos = info.Doc, c.program.Pos(field.Pos())
	isQuoted := tag.Quoted && isQuotable(field.Type())
	if isQuoted && info.Markers.Get(typeMarker) != nil && (s.Ref != "" || s.Base != nil) {
		s.Ref, s.Base, s.Source = "", nil, "" // the marker describes the quoted form
	}
	c.applyMarkers(s, field.Type(), markedNode{at.source, info.RawField, info.Markers, nil})
	if isQuoted && c.resolved(s).Type != "string" {
		return c.quoted(s, at, schema.Value.Text)
	}
	if tag.Quoted && isPlainString(field.Type()) && info.Markers.Get(typeMarker) == nil && (constrainsValues(s) || constrainsValues(c.resolved(s))) {
		return c.quoted(s, at, func(value schema.Value) string { return string(value) })
	}
	c.adaptToUse(s)
	return s
}

// isQuotable reports whether the json option "string" puts a number or boolean in quotes.
func isQuotable(t types.Type) bool {
	basic, ok := dereference(t).Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsNumeric|types.IsBoolean) != 0 && !marshals(dereference(t))
}

// isPlainString reports whether the json option "string" puts a second pair of quotes around a value.
func isPlainString(t types.Type) bool {
	basic, ok := dereference(t).Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0 && !marshals(dereference(t))
}

// constrainsValues reports whether a schema says more of its values than their type.
func constrainsValues(s *schema.Schema) bool {
	return len(s.Enum) > 0 || s.Default != "" || s.Constraints != nil
}

// quoted describes a value that the json option "string" puts in quotes. inside gives the text between them.
func (c *converter) quoted(plain *schema.Schema, at use, inside func(schema.Value) string) *schema.Schema {
	quote := func(value schema.Value) schema.Value {
		if value == "" {
			return ""
		}
		return schema.StringValue(inside(value))
	}
	s := c.newSchema(at)
	s.Type, s.Description, s.Nullable, s.Default, s.Go.Markers = "string", plain.Description, plain.Nullable, quote(plain.Default), plain.Go.Markers
	enum := plain.Enum
	if len(enum) == 0 {
		enum = c.resolved(plain).Enum
	}
	for _, value := range enum {
		value.Value = quote(value.Value)
		s.Enum = append(s.Enum, value)
	}
	s.Go.Faults = slices.DeleteFunc(plain.Go.Faults, func(fault schema.Fault) bool { return fault.Rule == schema.FloatRule })
	if cmp.Or(plain.Constraints, c.resolved(plain).Constraints) != nil && isEditable(at.source) {
		reportForCRD(s, diag.Warnf(s.Pos, "this field is a string in JSON, by its json tag, so its bounds and rules are left out").As("quoted-bounds").
			Fix("remove \",string\" from the tag, or mark the field +%s=string and write the markers for a string", typeMarker))
	}
	return s
}

// adaptToUse follows the markers that change what the server keeps of a type.
func (c *converter) adaptToUse(s *schema.Schema) {
	if s.Ref == schema.NestedObjectMeta && s.PreserveUnknownFields {
		s.Ref = schema.ObjectMeta
	}
	if s.EmbeddedResource {
		c.embeddedResources = append(c.embeddedResources, s)
	}
	if s.PreserveUnknownFields && s.Ref != "" && c.opaqueStructs[c.resolved(s)] {
		s.Type = "object" // the field is marked to keep unknown fields, so controller-gen's type is safe
	}
}

// markedRequired reports whether markers make a field required, and whether it has such a marker at all.
func (c *converter) markedRequired(field *types.Var) (isRequired, isMarked bool) {
	values := c.program.FieldInfo(field).Markers
	for _, name := range goapi.RequirementMarkers() {
		if values.Get(name) != nil {
			return goapi.MeansRequired(name), true
		}
	}
	return false, false
}

func (c *converter) isRequired(field *types.Var, tag goapi.JSONTag) bool {
	if isRequired, isMarked := c.markedRequired(field); isMarked {
		return isRequired
	}
	return !tag.Omit && c.program.indexOf(field.Pkg()).markers.Get("kubebuilder:validation:Optional") == nil
}

// checkChoices refuses a field that is required and also one of several choices, as controller-gen does.
func (c *converter) checkChoices(s *schema.Schema, info *markers.TypeInfo) {
	var keys []string
	for _, marker := range schemaMarkers(info.Markers) {
		switch choice := marker.SchemaMarker.(type) {
		case crdmarkers.ExactlyOneOf:
			keys = append(keys, choice...)
		case crdmarkers.AtMostOneOf:
			keys = append(keys, choice...)
		case crdmarkers.AtLeastOneOf:
			keys = append(keys, choice...)
		}
	}
	for _, property := range s.Properties {
		if slices.Contains(keys, property.Name) && slices.Contains(s.Required, property.Name) {
			reportForCRD(s, diag.Errorf(property.Schema.Pos, "%s is one of several choices in %s, so it cannot be required", property.Name, info.Name).As("required-choice").
				Fix("make the field optional, with omitempty in its json tag"))
		}
	}
	if i := slices.IndexFunc(keys, func(key string) bool { return strings.Contains(key, ".") }); i >= 0 {
		reportForCRD(s, diag.Errorf(s.Pos, "a choice of fields cannot name the nested field %s", keys[i]).As("nested-choice").
			Fix("move the marker to the struct that has the field"))
	}
}
