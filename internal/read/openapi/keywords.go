package openapi

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// keywords are what a schema says about itself, apart from its texts, values and subschemas.
type keywords struct {
	openapi3.Schema
	extensions
}

type extensions struct {
	IntOrString           bool          `json:"x-kubernetes-int-or-string"`
	PreserveUnknownFields bool          `json:"x-kubernetes-preserve-unknown-fields"`
	EmbeddedResource      bool          `json:"x-kubernetes-embedded-resource"`
	ListType              string        `json:"x-kubernetes-list-type"`
	ListMapKeys           []string      `json:"x-kubernetes-list-map-keys"`
	MapType               string        `json:"x-kubernetes-map-type"`
	Rules                 []schema.Rule `json:"x-kubernetes-validations"`
	SwaggerNullable       bool          `json:"x-nullable"`
}

const (
	aCount  = "a whole number from 0 up"
	aFlag   = "true or false"
	aNumber = "a number"
	aText   = "a string"
	aList   = "a list of names"
)

// expected says what each of the keywords takes.
var expected = map[string]string{
	"type": "the name of a type", "format": aText, "pattern": aText, "required": aList,
	"nullable": aFlag, "deprecated": aFlag, "uniqueItems": aFlag, "x-nullable": aFlag,
	"minimum": aNumber, "maximum": aNumber, "multipleOf": aNumber, "exclusiveMinimum": aNumber + ", " + aFlag, "exclusiveMaximum": aNumber + ", " + aFlag,
	"minLength": aCount, "maxLength": aCount, "minItems": aCount, "maxItems": aCount, "minProperties": aCount, "maxProperties": aCount,
	"x-kubernetes-int-or-string": aFlag, "x-kubernetes-preserve-unknown-fields": aFlag, "x-kubernetes-embedded-resource": aFlag,
	"x-kubernetes-list-type": aText, "x-kubernetes-list-map-keys": aList, "x-kubernetes-map-type": aText, "x-kubernetes-validations": "a list of rules",
}

// keywords decodes one level only: kin-openapi would parse a subschema again for every level above it.
func (r *reader) keywords(node yamldoc.Node) *keywords {
	var entries []yamldoc.Entry
	var members []string
	for entry := range node.Entries() {
		switch {
		case expected[entry.Name] == "" || entry.Value.IsNull():
		case entry.Name == "required" && entry.Value.Kind() == yamldoc.Bool:
			r.diags.Add(diag.Warnf(entry.Key.Pos(), "ignored required, which is no list here").As("ignored-required").Fix("list the property under the object's own required"))
		default:
			entries = append(entries, entry)
			members = append(members, strconv.Quote(entry.Name)+":"+string(r.value(entry.Value)))
		}
	}
	all := strings.Join(members, ",")
	if r.decoded[all] != nil {
		return r.decoded[all]
	}
	if k, ok := decode(all); ok {
		r.decoded[all] = k
		return k
	}
	for i, entry := range entries {
		if _, ok := decode(members[i]); !ok {
			r.diags.Add(diag.Errorf(entry.Value.Pos(), "%s must be %s", entry.Name, expected[entry.Name]).As("invalid-openapi").Fix("correct the value, or the indentation around it"))
		}
	}
	return &keywords{}
}

func decode(members string) (*keywords, bool) {
	k, object := &keywords{}, []byte("{"+members+"}")
	return k, k.UnmarshalJSON(object) == nil && json.Unmarshal(object, &k.extensions) == nil
}

func (r *reader) value(node yamldoc.Node) schema.Value {
	value, faults := node.JSON()
	r.diags.Add(faults...)
	return value
}

// optional is a value as it is written, since a float64 cannot hold every bound. It is "" for a missing one.
func (r *reader) optional(node yamldoc.Node) schema.Value {
	if node.IsNull() {
		return ""
	}
	return r.value(node)
}

var jsonTypes = []string{"array", "boolean", "integer", "number", "object", "string"}

// types returns the types other than null, and whether null is one of them.
func (r *reader) types(node yamldoc.Node, k *keywords) (names []string, nullable bool) {
	for _, name := range k.Type.Slice() {
		switch {
		case name == "null":
			nullable = true
		case name == "file": // Swagger's word for binary content
			names = append(names, "string")
		case slices.Contains(names, name):
		case slices.Contains(jsonTypes, name):
			names = append(names, name)
		case name != "":
			r.diags.Add(diag.Errorf(node.Get("type").Pos(), "there is no type %q", name).As("invalid-openapi").
				Fix("%s", diag.DidYouMean(name, jsonTypes, "use one of "+strings.Join(jsonTypes, ", "))))
		}
	}
	return names, nullable
}

func (r *reader) enum(node yamldoc.Node) []schema.Value {
	if constant := node.Get("const"); !constant.IsNull() {
		return []schema.Value{r.value(constant)}
	}
	var values []schema.Value
	seen := map[schema.Value]bool{}
	for _, item := range r.list(node, "enum") {
		if value := r.value(item); !seen[value] {
			seen[value] = true
			values = append(values, value)
		}
	}
	return values
}

func (r *reader) list(parent yamldoc.Node, key string) []yamldoc.Node {
	r.expectKind(parent.Get(key), yamldoc.List, key)
	return parent.Get(key).Items()
}

func (r *reader) expectKind(node yamldoc.Node, want yamldoc.Kind, label string) {
	if kind := node.Kind(); kind != want && kind != yamldoc.Null {
		r.diags.Add(diag.Errorf(node.Pos(), "%s must be %s, not %s", label, want, kind).As("invalid-openapi").Fix("correct the value, or the indentation around it"))
	}
}

// limits are the constraints that have no subschemas.
func (r *reader) limits(node yamldoc.Node, k *keywords) schema.Constraints {
	get := func(key string) schema.Value { return r.optional(node.Get(key)) }
	c := schema.Constraints{
		MultipleOf: get("multipleOf"), MinLength: get("minLength"), MaxLength: get("maxLength"), Pattern: k.Pattern,
		MinItems: get("minItems"), MaxItems: get("maxItems"), UniqueItems: k.UniqueItems,
		MinProperties: get("minProperties"), MaxProperties: get("maxProperties"),
		ListType: k.ListType, ListMapKeys: k.ListMapKeys, MapType: k.MapType, Rules: k.Rules,
	}
	if r.own != nil { // also in a branch, so that writing it again loses nothing
		c.Title, c.Example = node.Get("title").Text(), get("example")
	}
	// OpenAPI 3.1 gives an exclusive bound as a number of its own, where 3.0 has a flag.
	bound := func(key, exclusiveKey string, inclusive *float64, exclusive openapi3.ExclusiveBound, sign float64) (schema.Value, bool) {
		if exclusive.Value != nil && (inclusive == nil || sign**exclusive.Value >= sign**inclusive) {
			return get(exclusiveKey), true
		}
		return get(key), inclusive != nil && exclusive.Bool != nil && *exclusive.Bool
	}
	c.Minimum, c.ExclusiveMinimum = bound("minimum", "exclusiveMinimum", k.Min, k.ExclusiveMin, 1)
	c.Maximum, c.ExclusiveMaximum = bound("maximum", "exclusiveMaximum", k.Max, k.ExclusiveMax, -1)
	return c
}

func has(node yamldoc.Node, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return !node.Get(key).IsNull() })
}
