package api

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// addAnnotations sets the description, title, example and external docs. Each comes from the field if it has one, and
// otherwise from the nearest type on the chain.
func addAnnotations(props *apiextensionsv1.JSONSchemaProps, chain []*schema.Schema) {
	for _, s := range chain {
		if s.Go != nil && !s.Go.Marshals || s == chain[0] {
			props.Description = cmp.Or(props.Description, s.Description)
		}
		if c := s.Constraints; c != nil {
			props.Title, props.Example = cmp.Or(props.Title, c.Title), cmp.Or(props.Example, rawJSON(c.Example))
			if props.ExternalDocs == nil && c.ExternalDocs != "" {
				_ = json.Unmarshal([]byte(c.ExternalDocs), &props.ExternalDocs) // it was encoded from this type
			}
		}
	}
}

// addKeywords adds the keywords of one layer to those of the layers before it, in the form that controller-gen writes.
func addKeywords(props *apiextensionsv1.JSONSchemaProps, s *schema.Schema) {
	props.Type = cmp.Or(props.Type, s.Type)
	props.Nullable = props.Nullable || s.Nullable
	props.XIntOrString = props.XIntOrString || s.IntOrString
	props.XEmbeddedResource = props.XEmbeddedResource || s.EmbeddedResource
	if s.PreserveUnknownFields {
		props.XPreserveUnknownFields = new(true)
	}
	if len(props.Enum) == 0 && !s.OpenEnum {
		for _, value := range s.Enum {
			props.Enum = append(props.Enum, *rawJSON(value.Value))
		}
	}
	if s.Constraints == nil && s.Format == "" && s.Default == "" {
		return
	}
	c := cmp.Or(s.Constraints, &schema.Constraints{})
	addBounds(props, s, c)
	props.ExclusiveMinimum = props.ExclusiveMinimum || c.ExclusiveMinimum
	props.ExclusiveMaximum = props.ExclusiveMaximum || c.ExclusiveMaximum
	props.UniqueItems = props.UniqueItems || c.UniqueItems
	props.XListType, props.XMapType = cmp.Or(nilIfZero(c.ListType), props.XListType), cmp.Or(nilIfZero(c.MapType), props.XMapType)
	if len(c.ListMapKeys) > 0 {
		props.XListMapKeys = c.ListMapKeys
	}
	if c.SpellsIntOrString {
		props.AnyOf = []apiextensionsv1.JSONSchemaProps{{Type: "integer"}, {Type: "string"}}
	}
	addChecks(props, c)
	var rules apiextensionsv1.ValidationRules
	for _, rule := range c.Rules {
		rules = append(rules, apiextensionsv1.ValidationRule{
			Rule: rule.Rule, Message: rule.Message, MessageExpression: rule.MessageExpression, FieldPath: rule.FieldPath,
			Reason: nilIfZero(apiextensionsv1.FieldValueErrorReason(rule.Reason)), OptionalOldSelf: rule.DeclaredOptionalOldSelf(),
		})
	}
	props.XValidations = slices.Concat(rules, props.XValidations)
}

// addBounds adds the keywords that have a single value. If two layers set the same one, both values move into an allOf,
// so that both apply.
func addBounds(props *apiextensionsv1.JSONSchemaProps, s *schema.Schema, c *schema.Constraints) {
	var inner, outer apiextensionsv1.JSONSchemaProps
	clashes := []bool{
		addKeyword(&props.Format, s.Format, &inner.Format, &outer.Format),
		addKeyword(&props.Pattern, c.Pattern, &inner.Pattern, &outer.Pattern),
		addKeyword(&props.Default, rawJSON(s.Default), &inner.Default, &outer.Default),
		addKeyword(&props.Minimum, number(c.Minimum), &inner.Minimum, &outer.Minimum),
		addKeyword(&props.Maximum, number(c.Maximum), &inner.Maximum, &outer.Maximum),
		addKeyword(&props.MultipleOf, number(c.MultipleOf), &inner.MultipleOf, &outer.MultipleOf),
		addKeyword(&props.MinLength, count(c.MinLength), &inner.MinLength, &outer.MinLength),
		addKeyword(&props.MaxLength, count(c.MaxLength), &inner.MaxLength, &outer.MaxLength),
		addKeyword(&props.MinItems, count(c.MinItems), &inner.MinItems, &outer.MinItems),
		addKeyword(&props.MaxItems, count(c.MaxItems), &inner.MaxItems, &outer.MaxItems),
		addKeyword(&props.MinProperties, changedCount(props.MinProperties, c.MinProperties), &inner.MinProperties, &outer.MinProperties),
		addKeyword(&props.MaxProperties, changedCount(props.MaxProperties, c.MaxProperties), &inner.MaxProperties, &outer.MaxProperties),
	}
	if slices.Contains(clashes, true) {
		props.AllOf = append(props.AllOf, inner, outer)
	}
}

// addKeyword sets a keyword, or else moves its two values to inner and outer. Pointers clash even if their values are
// equal, as they do in controller-gen.
func addKeyword[T comparable](keyword *T, value T, inner, outer *T) (clashes bool) {
	var zero T
	switch {
	case value == zero || value == *keyword:
	case *keyword == zero:
		*keyword = value
	default:
		*inner, *outer, *keyword = *keyword, value, zero
		return true
	}
	return false
}

func rawJSON(value schema.Value) *apiextensionsv1.JSON {
	if value == "" {
		return nil
	}
	return &apiextensionsv1.JSON{Raw: []byte(value)}
}

func number(value schema.Value) *float64 {
	if value == "" {
		return nil
	}
	n, _ := strconv.ParseFloat(string(value), 64) // the reader wrote it from a float
	return &n
}

func count(value schema.Value) *int64 {
	if value == "" {
		return nil
	}
	n, _ := strconv.ParseInt(string(value), 10, 64) // the reader wrote it from an integer
	return &n
}

// changedCount parses a count. It returns nil if the same count is already set, so that the two do not clash.
func changedCount(set *int64, value schema.Value) *int64 {
	if n := count(value); n == nil || set == nil || *n != *set {
		return n
	}
	return nil
}
