package diff

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/utils/ptr"
)

type props = apiextensionsv1.JSONSchemaProps

// anything returns the schema of a value that is preserved without being declared.
func anything() *props { return &props{XPreserveUnknownFields: new(true), Nullable: true} }

func preserves(s *props) bool { return ptr.Deref(s.XPreserveUnknownFields, false) }

// jsonTypes lists the types that a value may have. A number may be an integer.
func jsonTypes(s *props) []string {
	switch {
	case s.XIntOrString:
		return []string{"integer", "string"}
	case s.Type == "number":
		return []string{"integer", "number"}
	case s.Type == "":
		return []string{"array", "boolean", "integer", "number", "object", "string"}
	}
	return []string{s.Type}
}

func mayBe(s *props, jsonType string) bool { return slices.Contains(jsonTypes(s), jsonType) }

func typeName(s *props) string {
	switch {
	case s.XIntOrString:
		return "integer or string"
	case s.Type == "":
		return "any"
	}
	return s.Type
}

// conjuncts returns a schema and, recursively, the schemas in its allOf. A value must pass all of them.
func conjuncts(s *props) []*props {
	all := []*props{s}
	for i := range s.AllOf {
		all = append(all, conjuncts(&s.AllOf[i])...)
	}
	return all
}

// fieldSchema returns the schema of an object's field, including what the object's allOf says about that field. It
// returns nil if the server prunes the field.
func fieldSchema(s *props, name string, isResource bool) *props {
	declared, isDeclared := s.Properties[name]
	field := &declared
	switch {
	case isResource && name == "metadata":
		field = metadataSchema(declared)
	case isDeclared:
	case isResource && (name == "apiVersion" || name == "kind"):
		field.Type = "string"
	default:
		field = otherKeysSchema(s)
		if field == nil {
			return nil
		}
	}
	for _, part := range conjuncts(s)[1:] {
		if more, ok := part.Properties[name]; ok {
			constrain(field, more)
		}
	}
	return field
}

// constrain adds to a value's schema what its parent's allOf says about it. The server applies such an enum to a null
// too, which it does not do for the value's own allOf.
func constrain(s *props, more props) {
	s.AllOf = append(slices.Clip(s.AllOf), more)
	if s.Nullable && len(s.Enum) == 0 {
		s.Enum = more.Enum
	}
}

// metadataSchema adds what the server knows of a resource's metadata, whether or not a CRD declares it.
func metadataSchema(declared props) *props {
	text := props{Type: "string"}
	texts := props{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: &text}}
	fields := map[string]props{
		"name": text, "generateName": text, "namespace": text, "labels": texts, "annotations": texts,
		"finalizers": {Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &text}},
	}
	maps.Copy(fields, declared.Properties)
	declared.Type, declared.Properties, declared.XPreserveUnknownFields = "object", fields, new(true)
	return &declared
}

// otherKeysSchema describes the values under the keys that an object does not declare. It is nil if those are pruned.
func otherKeysSchema(s *props) *props {
	switch others := s.AdditionalProperties; {
	case others != nil && others.Schema != nil:
		return new(*others.Schema)
	case others != nil && others.Allows: // the server prunes the keys of objects in such a value
		return &props{Nullable: true}
	case others == nil && preserves(s):
		return anything()
	}
	return nil
}

func itemSchema(s *props) *props {
	item := props{Nullable: true}
	if s.Items != nil && s.Items.Schema != nil {
		item = *s.Items.Schema
	}
	if preserves(s) { // pruning skips the items of such a list too
		item.XPreserveUnknownFields = new(true)
	}
	for _, part := range conjuncts(s)[1:] {
		if part.Items != nil && part.Items.Schema != nil {
			constrain(&item, *part.Items.Schema)
		}
	}
	return &item
}

// withoutChildren returns a copy of a schema without its descriptions and without the schemas of its fields and items.
func withoutChildren(s *props) *props {
	bare := *s
	bare.Description, bare.Title, bare.Example, bare.ExternalDocs = "", "", nil, nil
	bare.Properties, bare.Items, bare.AdditionalProperties = nil, nil, nil
	return &bare
}

func decodeValue(raw apiextensionsv1.JSON) (value any) {
	_ = utiljson.Unmarshal(raw.Raw, &value) // it came from a decoder, and is empty for null
	return value
}

// jsonText encodes a value so that equal values have the same text, however they were written.
func jsonText(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // all values here came from JSON
	return strings.TrimSuffix(text.String(), "\n")
}

// defaultText returns a schema's default as JSON, or "" if it has none.
func defaultText(s *props) string {
	if s == nil || s.Default == nil || decodeValue(*s.Default) == nil {
		return ""
	}
	return jsonText(decodeValue(*s.Default))
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
