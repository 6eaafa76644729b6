package golang

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// merge copies into s the keywords that controller-tools' markers have set in props.
func merge(s *schema.Schema, props *apiextensionsv1.JSONSchemaProps) {
	s.Format, s.Default = props.Format, cmp.Or(rawValue(props.Default), s.Default)
	s.Nullable, s.EmbeddedResource = s.Nullable || props.Nullable, s.EmbeddedResource || props.XEmbeddedResource
	s.PreserveUnknownFields = s.PreserveUnknownFields || props.XPreserveUnknownFields != nil
	if len(props.Enum) > 0 {
		s.Enum, s.OpenEnum = nil, false
		for _, raw := range props.Enum {
			s.Enum = append(s.Enum, schema.EnumValue{Value: rawValue(&raw)})
		}
	}
	had := cmp.Or(s.Constraints, &schema.Constraints{})
	c := &schema.Constraints{
		Minimum: number(props.Minimum), Maximum: number(props.Maximum), MultipleOf: number(props.MultipleOf),
		ExclusiveMinimum: props.ExclusiveMinimum, ExclusiveMaximum: props.ExclusiveMaximum,
		MinLength: number(props.MinLength), MaxLength: number(props.MaxLength), Pattern: props.Pattern,
		MinItems: number(props.MinItems), MaxItems: number(props.MaxItems), UniqueItems: props.UniqueItems,
		MinProperties: number(props.MinProperties), MaxProperties: number(props.MaxProperties),
		ListType: orZero(props.XListType), ListMapKeys: props.XListMapKeys, MapType: orZero(props.XMapType),
		Title: props.Title, Example: rawValue(props.Example), Rules: had.Rules,
	}
	if props.ExternalDocs != nil {
		text, _ := json.Marshal(props.ExternalDocs) // two strings always encode
		c.ExternalDocs = schema.Value(text)
	}
	for _, rule := range props.XValidations {
		c.Rules = append(c.Rules, schema.Rule{
			Rule: rule.Rule, Message: rule.Message, MessageExpression: rule.MessageExpression, FieldPath: rule.FieldPath,
			Reason: string(orZero(rule.Reason)), OptionalOldSelf: orZero(rule.OptionalOldSelf),
			SpellsOptionalOldSelf: rule.OptionalOldSelf != nil && !*rule.OptionalOldSelf,
		})
	}
	if !reflect.ValueOf(*c).IsZero() {
		s.Constraints = c
	}
}

func orZero[T comparable](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

func number[N int64 | float64](n *N) schema.Value {
	if n == nil {
		return ""
	}
	text, _ := json.Marshal(*n) // NaN gives no text, and so no bound
	return schema.Value(text)
}

// rawValue undoes the HTML escapes of json.Marshal, which has already sorted the keys.
func rawValue(raw *apiextensionsv1.JSON) schema.Value {
	if raw == nil {
		return ""
	}
	decoder := json.NewDecoder(bytes.NewReader(raw.Raw))
	decoder.UseNumber()
	var value any
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if !bytes.Contains(raw.Raw, []byte(`\u00`)) || decoder.Decode(&value) != nil || encoder.Encode(value) != nil {
		return schema.Value(raw.Raw)
	}
	return schema.Value(strings.TrimSpace(text.String()))
}
