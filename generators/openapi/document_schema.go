package openapi

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// schemaObject is a schema of the document, with its keys in the order in which they are written.
type schemaObject struct {
	Description string            `json:"description,omitempty"`
	Title       string            `json:"title,omitempty"`
	Deprecated  bool              `json:"deprecated,omitempty"`
	Ref         string            `json:"$ref,omitempty"`
	Type        string            `json:"type,omitempty"`
	Format      string            `json:"format,omitempty"`
	Nullable    bool              `json:"nullable,omitempty"`
	Enum        []json.RawMessage `json:"enum,omitempty"`
	OpenEnum    []json.RawMessage `json:"x-extensible-enum,omitempty"`
	Default     json.RawMessage   `json:"default,omitempty"`
	Example     json.RawMessage   `json:"example,omitempty"`

	Minimum          json.RawMessage `json:"minimum,omitempty"`
	ExclusiveMinimum bool            `json:"exclusiveMinimum,omitempty"`
	Maximum          json.RawMessage `json:"maximum,omitempty"`
	ExclusiveMaximum bool            `json:"exclusiveMaximum,omitempty"`
	MultipleOf       json.RawMessage `json:"multipleOf,omitempty"`
	MinLength        json.RawMessage `json:"minLength,omitempty"`
	MaxLength        json.RawMessage `json:"maxLength,omitempty"`
	Pattern          string          `json:"pattern,omitempty"`
	MinItems         json.RawMessage `json:"minItems,omitempty"`
	MaxItems         json.RawMessage `json:"maxItems,omitempty"`
	UniqueItems      bool            `json:"uniqueItems,omitempty"`
	MinProperties    json.RawMessage `json:"minProperties,omitempty"`
	MaxProperties    json.RawMessage `json:"maxProperties,omitempty"`

	Required   []string        `json:"required,omitempty"`
	Properties propertyList    `json:"properties,omitempty"`
	Additional *schemaObject   `json:"additionalProperties,omitempty"`
	Items      *schemaObject   `json:"items,omitempty"`
	AllOf      []*schemaObject `json:"allOf,omitempty"`
	AnyOf      []*schemaObject `json:"anyOf,omitempty"`
	OneOf      []*schemaObject `json:"oneOf,omitempty"`
	Not        *schemaObject   `json:"not,omitempty"`

	IntOrString           bool              `json:"x-kubernetes-int-or-string,omitempty"`
	PreserveUnknownFields bool              `json:"x-kubernetes-preserve-unknown-fields,omitempty"`
	EmbeddedResource      bool              `json:"x-kubernetes-embedded-resource,omitempty"`
	ListType              string            `json:"x-kubernetes-list-type,omitempty"`
	ListMapKeys           []string          `json:"x-kubernetes-list-map-keys,omitempty"`
	MapType               string            `json:"x-kubernetes-map-type,omitempty"`
	PatchStrategy         string            `json:"x-kubernetes-patch-strategy,omitempty"`
	PatchMergeKey         string            `json:"x-kubernetes-patch-merge-key,omitempty"`
	Rules                 []validationRule  `json:"x-kubernetes-validations,omitempty"`
	Kinds                 []kindTag         `json:"x-kubernetes-group-version-kind,omitempty"`
	SelectableFields      []selectableField `json:"x-kubernetes-selectable-fields,omitempty"`

	Resource *schema.DocumentResource `json:"x-crd2x-resource,omitempty"`
	// Derived marks a component that had no name in the source. When crd2x reads the document, it inlines the component
	// again.
	Derived bool `json:"x-crd2x-derived,omitempty"`
	// Root marks a type that was asked for, though it is no kind.
	Root bool `json:"x-crd2x-root,omitempty"`
	// Implied marks a property that the source did not declare.
	Implied bool `json:"x-crd2x-implied,omitempty"`
	// Union says that anyOf lists types, where otherwise it only validates.
	Union bool `json:"x-crd2x-union,omitempty"`
	// Open says that additionalProperties only tells other tools that unknown fields are kept.
	Open bool `json:"x-crd2x-open,omitempty"`
}

type validationRule struct {
	Rule              string `json:"rule"`
	Message           string `json:"message,omitempty"`
	MessageExpression string `json:"messageExpression,omitempty"`
	Reason            string `json:"reason,omitempty"`
	FieldPath         string `json:"fieldPath,omitempty"`
	OptionalOldSelf   bool   `json:"optionalOldSelf,omitempty"`
}

type kindTag struct {
	Group   string `json:"group"`
	Version string `json:"version"`
	Kind    string `json:"kind"`
}

type selectableField struct {
	FieldPath string `json:"fieldPath"`
}

// wrapRef moves a $ref into allOf if the schema has other keywords, since OpenAPI ignores those beside a $ref. It
// leaves the $ref in place for kustomize, which does not look into allOf.
func (b *documentBuilder) wrapRef(s *schemaObject) *schemaObject {
	if s.Ref != "" && !b.Kustomize && !reflect.DeepEqual(s, &schemaObject{Ref: s.Ref}) {
		s.Ref, s.AllOf = "", slices.Insert(s.AllOf, 0, &schemaObject{Ref: s.Ref})
	}
	return s
}

// schema describes one use of a type. The caller adds its own keywords, and then calls wrapRef.
func (b *documentBuilder) schema(t *model.Type) *schemaObject {
	s := &schemaObject{Description: t.Description, Format: t.Format, Nullable: t.Nullable, Default: json.RawMessage(t.Default), PreserveUnknownFields: t.Open}
	for _, v := range t.Enum {
		s.Enum = append(s.Enum, json.RawMessage(v.Value))
	}
	if t.OpenEnum {
		s.Enum, s.OpenEnum = nil, s.Enum
	}
	s.addConstraints(t.Constraints)
	switch t.Kind {
	case model.Any, model.Custom:
	case model.IntOrString:
		s.IntOrString = true
		if t.Constraints != nil && t.Constraints.SpellsIntOrString {
			s.spellIntOrString()
		}
	case model.Ref:
		s.Ref = b.ref(b.key(t.Decl.Package, t.Decl.Name)).Ref
		b.addFields(s, t)
	case model.Union:
		b.addVariants(s, t)
	case model.Array:
		s.Type, s.Items = "array", b.wrapRef(b.schema(t.Elem))
	case model.Map, model.Object:
		s.Type, s.EmbeddedResource = "object", t.IsResource
		b.addFields(s, t)
		if t.Elem != nil {
			s.Additional = b.wrapRef(b.schema(t.Elem))
		} else if t.Open {
			s.Additional, s.Open = &schemaObject{}, true
		}
	default:
		s.Type = string(t.Kind)
	}
	if b.Kustomize {
		b.addPatchStrategy(s, t)
	}
	return s
}

func (s *schemaObject) spellIntOrString() {
	either := []*schemaObject{{Type: "integer"}, {Type: "string"}}
	if s.AnyOf == nil {
		s.AnyOf = either
	} else {
		s.AllOf = slices.Insert(s.AllOf, 0, &schemaObject{AnyOf: either})
	}
}

func (b *documentBuilder) addVariants(s *schemaObject, t *model.Type) {
	if s.AnyOf != nil {
		s.AnyOf, s.AllOf = nil, append(s.AllOf, &schemaObject{AnyOf: s.AnyOf})
	}
	s.Union = true
	for _, variant := range t.Variants {
		s.AnyOf = append(s.AnyOf, b.wrapRef(b.schema(variant)))
	}
}

func (b *documentBuilder) addFields(s *schemaObject, t *model.Type) {
	for _, f := range t.Fields {
		property := b.schema(f.Type)
		property.Description, property.Default, property.Deprecated, property.Implied = f.Description, json.RawMessage(f.Default), f.Deprecated, f.Implied
		s.Properties = append(s.Properties, namedSchema{f.Name, b.wrapRef(property)})
		// The model requires these two of every resource, whatever its schema says.
		if f.Required && (!t.IsResource || f.Name != "apiVersion" && f.Name != "kind") {
			s.Required = append(s.Required, f.Name)
		}
	}
}

// addPatchStrategy makes kustomize merge the lists that server-side apply merges.
func (b *documentBuilder) addPatchStrategy(s *schemaObject, t *model.Type) {
	list := t.Resolved()
	if list.Kind != model.Array {
		return
	}
	items := list.Elem.Resolved().Kind
	isScalarSet := s.ListType == "set" && items != model.Object && items != model.Map && items != model.Array
	if !isScalarSet && (s.ListType != "map" || len(s.ListMapKeys) == 0) {
		return
	}
	s.PatchStrategy = "merge"
	if !isScalarSet {
		s.PatchMergeKey = s.ListMapKeys[0]
	}
	if t.Kind == model.Ref { // kustomize drops what stands beside a $ref
		s.Ref, s.Type, s.Items = "", "array", b.schema(list.Elem)
	}
}

func (s *schemaObject) addConstraints(c *model.Constraints) {
	if c == nil {
		return
	}
	type raw = json.RawMessage
	s.Title, s.Example, s.Pattern = c.Title, raw(c.Example), c.Pattern
	s.Minimum, s.Maximum, s.MultipleOf = raw(c.Minimum), raw(c.Maximum), raw(c.MultipleOf)
	s.ExclusiveMinimum, s.ExclusiveMaximum = c.ExclusiveMinimum && c.Minimum != "", c.ExclusiveMaximum && c.Maximum != ""
	s.MinLength, s.MaxLength, s.MinProperties, s.MaxProperties = raw(c.MinLength), raw(c.MaxLength), raw(c.MinProperties), raw(c.MaxProperties)
	s.MinItems, s.MaxItems, s.UniqueItems = raw(c.MinItems), raw(c.MaxItems), c.UniqueItems
	s.ListType, s.ListMapKeys, s.MapType = c.ListType, c.ListMapKeys, c.MapType
	for _, r := range c.Rules {
		s.Rules = append(s.Rules, validationRule{r.Rule, r.Message, r.MessageExpression, r.Reason, r.FieldPath, r.OptionalOldSelf})
	}
	s.AllOf, s.AnyOf, s.OneOf, s.Not = checkSchemas(c.AllOf), checkSchemas(c.AnyOf), checkSchemas(c.OneOf), checkSchema(c.Not)
}

func checkSchemas(checks []*model.Check) (all []*schemaObject) {
	for _, check := range checks {
		all = append(all, checkSchema(check))
	}
	return all
}

func checkSchema(c *model.Check) *schemaObject {
	if c == nil {
		return nil
	}
	s := &schemaObject{Type: c.Type, Format: c.Format, Required: c.Required, Items: checkSchema(c.Items)}
	for _, value := range c.Enum {
		s.Enum = append(s.Enum, json.RawMessage(value))
	}
	for _, name := range slices.Sorted(maps.Keys(c.Properties)) {
		s.Properties = append(s.Properties, namedSchema{name, checkSchema(c.Properties[name])})
	}
	s.addConstraints(&c.Constraints)
	return s
}
