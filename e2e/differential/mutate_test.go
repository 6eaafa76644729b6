package differential

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

type (
	object = map[string]any
	props  = apiextensionsv1.JSONSchemaProps
)

// mutator changes objects at the places, and to the values, at which their schema draws a line.
type mutator struct{ *rand.Rand }

func pick[T any](m mutator, from ...T) T { return from[m.IntN(len(from))] }

func parse(text string) (value any) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}

// place is a value in an object.
type place struct {
	schema *props
	value  any
	set    func(any)
}

func child(schema *props, key string) *props {
	if property, ok := schema.Properties[key]; ok {
		return &property
	}
	if schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil {
		return schema.AdditionalProperties.Schema
	}
	return &props{}
}

func item(schema *props) *props {
	if schema.Items != nil {
		return schema.Items.Schema
	}
	return &props{}
}

// places lists a value and all within it. Those with rules come twice, to be picked more often.
func places(p place) []place {
	all := []place{p}
	if len(p.schema.XValidations) > 0 {
		all = append(all, p)
	}
	switch value := p.value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, places(place{child(p.schema, key), value[key], func(v any) { value[key] = v }})...)
		}
	case []any:
		for i := range value {
			all = append(all, places(place{item(p.schema), value[i], func(v any) { value[i] = v }})...)
		}
	}
	return all
}

// mutate makes one change under one of the object's own fields.
func (m mutator) mutate(schema *props, manifest object, key string) {
	if _, ok := manifest[key]; !ok {
		manifest[key] = m.value(child(schema, key), 2)
		return
	}
	if m.IntN(40) == 0 {
		delete(manifest, key)
		return
	}
	p := pick(m, places(place{child(schema, key), manifest[key], func(v any) { manifest[key] = v }})...)
	if m.IntN(12) == 0 {
		p.set(m.anything())
		return
	}
	switch value := p.value.(type) {
	case object:
		m.mutateObject(p.schema, value)
	case []any:
		p.set(m.mutateList(p.schema, value))
	default:
		p.set(m.value(p.schema, 2))
	}
}

func (m mutator) mutateObject(schema *props, value object) {
	switch roll := m.IntN(12); {
	case schema.XEmbeddedResource && roll > 5:
		m.mutateMetadata(value)
	case roll < 3 && len(value) > 0:
		delete(value, pick(m, slices.Sorted(maps.Keys(value))...))
	case roll == 3 || len(schema.Properties) == 0:
		key := pick(m, "extra", "a.b/c", "Not Valid")
		value[key] = m.value(child(schema, key), 2)
	default:
		key := pick(m, slices.Sorted(maps.Keys(schema.Properties))...)
		value[key] = m.value(child(schema, key), 2)
	}
}

func (m mutator) mutateList(schema *props, list []any) []any {
	switch roll := m.IntN(6); {
	case roll == 0 || len(list) == 0:
		return append(list, m.value(item(schema), 2))
	case roll == 1:
		return list[1:]
	case roll == 2:
		slices.Reverse(list)
		return list
	case roll == 3 && schema.MaxItems != nil && *schema.MaxItems <= 64:
		for size := int(*schema.MaxItems) + m.IntN(2); len(list) < size; {
			list = append(list, m.value(item(schema), 0))
		}
		return list
	}
	return append(list, runtime.DeepCopyJSONValue(pick(m, list...)))
}

func (m mutator) anything() any {
	return parse(pick(m, `null`, `null`, `"a"`, `1`, `1.5`, `true`, `[]`, `{}`, `[null]`, `{"a":null}`))
}

// value makes a value of the schema's type, which may be just within its bounds or just past them.
func (m mutator) value(schema *props, depth int) any {
	if len(schema.Enum) > 0 && m.IntN(6) > 0 {
		return parse(harness.JSONOf(pick(m, schema.Enum...)))
	}
	switch {
	case schema.XIntOrString:
		return pick[any](m, int64(1), int64(-1), "50%", "1Gi", "a")
	case schema.Type == "boolean":
		return m.IntN(2) == 0
	case schema.Type == "string":
		return m.text(schema)
	case schema.Type == "integer" || schema.Type == "number":
		return m.number(schema)
	case schema.Type == "array":
		list := []any{}
		for range m.IntN(3) {
			list = append(list, m.value(item(schema), depth-1))
		}
		return list
	case schema.Type == "object":
		value := object{}
		for _, key := range slices.Sorted(maps.Keys(schema.Properties)) {
			if slices.Contains(schema.Required, key) || depth > 0 && m.IntN(len(schema.Properties)+1) < 2 {
				value[key] = m.value(child(schema, key), depth-1)
			}
		}
		return value
	}
	return m.anything()
}

var formats = map[string][]string{
	"date-time": {"2024-02-29T10:00:00Z", "2024-02-29T10:00:00+01:00", "2023-02-29T10:00:00Z", "2024-02-29"},
	"byte":      {"YQ==", "YQ="},
	"ipv4":      {"10.0.0.1", "010.0.0.1", "::1"},
}

func (m mutator) text(schema *props) string {
	if texts, ok := formats[schema.Format]; ok {
		return pick(m, texts...)
	}
	if bound := pick(m, schema.MinLength, schema.MaxLength, nil, nil); bound != nil && *bound < 5000 {
		return strings.Repeat(pick(m, "a", "é"), max(0, int(*bound)+m.IntN(3)-1))
	}
	return pick(m, "a", "a", "b", "web", "", "10s", "0s", "/a", "/a/../b", "*.example.com", "10.0.0.1", "https://example.com", "Not Valid")
}

func (m mutator) number(schema *props) any {
	if bound := pick(m, schema.Minimum, schema.Maximum, nil); bound != nil && math.Abs(*bound) < 1<<53 {
		return int64(*bound) + int64(m.IntN(3)-1)
	}
	return pick[any](m, int64(0), int64(1), int64(2), int64(7), int64(80), int64(-1), int64(math.MaxInt32+1), int64(math.MaxInt64), 0.5, 1e30)
}

const owner = `{"apiVersion":"v1","kind":"Pod","name":"a","uid":"1","controller":true}`

var metadataChanges = []string{
	`{"labels":{"a":"b"}}`, `{"labels":{"a b":"c d"}}`, `{"labels":{"a":1}}`, `{"labels":{"a":null}}`, `{"labels":{}}`, `{"lables":{}}`,
	`{"annotations":{"a/b/c":""}}`, `{"annotations":{"a":"b"}}`, `{"generation":-1}`, `{"generation":7}`, `{"selfLink":"/a"}`,
	`{"finalizers":["a","b.c","a","orphan","a.b/c"]}`, `{"finalizers":["a b"]}`, `{"finalizers":["orphan","foregroundDeletion"]}`,
	`{"ownerReferences":[` + owner + `]}`, `{"ownerReferences":[` + owner + `,` + owner + `]}`, `{"ownerReferences":[{}]}`,
	`{"ownerReferences":[` + owner + `,{"apiVersion":"v1","kind":"Event","name":"b","uid":"2","controller":true}]}`,
	`{"managedFields":[{"manager":"a","operation":"Wrong"}]}`, `{"managedFields":[{}]}`,
	`{"creationTimestamp":null}`, `{"creationTimestamp":"2020-01-01T00:00:00Z"}`, `{"creationTimestamp":"today"}`,
	`{"deletionTimestamp":"2020-01-01T00:00:00Z"}`, `{"deletionGracePeriodSeconds":5}`, `{"generateName":"a/"}`, `{"generateName":"A"}`,
}

// identityChanges would make an update one of another object.
var identityChanges = []string{`{"name":""}`, `{"name":"Not_Valid"}`, `{"name":"a/b"}`, `{"name":"","generateName":"a-"}`, `{"uid":"1"}`, `{"resourceVersion":"1"}`}

func (m mutator) mutateMetadata(manifest object) {
	mergeMetadata(manifest, pick(m, metadataChanges...))
}

func mergeMetadata(manifest object, change string) {
	metadata, ok := manifest["metadata"].(object)
	if !ok {
		metadata = object{}
	}
	fields, _ := parse(change).(object)
	maps.Copy(metadata, fields)
	manifest["metadata"] = metadata
}
