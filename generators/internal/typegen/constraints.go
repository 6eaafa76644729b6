package typegen

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// constraints makes the markers for t's own enum and constraints. s is the Go type that they are put on.
func (at place) constraints(t *model.Type, s spelling) []marker {
	markers := at.enumMarker(t)
	if t.Constraints == nil {
		return markers
	}
	kind := t.Resolved().Kind
	bounds := at.bounds(t, kind)
	// controller-gen applies a marker before it resolves a named type, so bounds on one need an explicit Type marker.
	if needed := typeMarker(kind); len(bounds) > 0 && s.goType.Form == goapi.Reference && !slices.Contains(s.markers, needed) {
		markers = append(markers, needed)
	}
	return slices.Concat(markers, bounds, at.otherConstraints(t.Constraints, kind))
}

// structMarkers makes the markers that stand on a struct.
func (at place) structMarkers(t *model.Type) []marker {
	markers := at.enumMarker(t)
	if t.Format != "" {
		markers = append(markers, validation("Format", markerWord(t.Format)))
	}
	isKind := at.owner.named.Kind != nil
	if t.IsResource && !isKind {
		markers = append(markers, embeddedResource)
	}
	if t.Open {
		markers = append(markers, preserveUnknown)
	}
	if t.Constraints == nil {
		return markers
	}
	// controller-gen refuses bounds on a struct with MarshalJSON, so they go on each field of that type. A kind is not
	// the type of any field, so its bounds go in +crd2x:schema markers.
	if bounds := at.bounds(t, model.Object); !at.owner.named.OwnJSON {
		markers = append(markers, bounds...)
	} else if isKind {
		at.keepFitting(bounds, func(marker) bool { return false })
	}
	if isKind && t.Constraints.Example != "" {
		at.moveToOwnMarker("example")
	}
	return append(markers, at.otherConstraints(t.Constraints, model.Object)...)
}

func typeMarker(kind model.Kind) marker {
	switch kind {
	case model.IntOrString:
		return validation("XIntOrString", "")
	case model.Map:
		kind = model.Object
	}
	return validation("Type", string(kind))
}

func (at place) enumMarker(t *model.Type) []marker {
	if len(t.Enum) == 0 || t.OpenEnum {
		return nil
	}
	var values []string
	for _, v := range t.Enum {
		switch {
		case v.Value == model.Null:
			at.override("enum")
			at.noteLoss(onlyForCRD2X, "null in an enum")
		case isComposite(v.Value):
			at.override("enum")
			at.noteLoss(onlyForCRD2X, "an enum of objects or lists")
			return nil
		case v.Value.IsString():
			values = append(values, markerWord(v.Value.Text()))
		default:
			values = append(values, string(v.Value))
		}
	}
	if len(values) == 0 {
		return nil
	}
	return []marker{validation("Enum", strings.Join(values, ";"))}
}

func sizeMarkers(t *model.Type) []marker {
	if t.Constraints == nil {
		return nil
	}
	return withValues(validation("MinProperties", string(t.Constraints.MinProperties)), validation("MaxProperties", string(t.Constraints.MaxProperties)))
}

// withValues leaves out the markers that have no value.
func withValues(markers ...marker) []marker {
	return slices.DeleteFunc(markers, func(m marker) bool { return m.value == "" })
}

func trueIf(flag bool) string {
	if flag {
		return "true"
	}
	return ""
}

// bounds makes the markers that controller-gen takes only on certain types.
func (at place) bounds(t *model.Type, kind model.Kind) []marker {
	c := t.Constraints
	var markers []marker
	add := func(applies bool, candidates ...marker) {
		markers = append(markers, at.keepFitting(withValues(candidates...), func(m marker) bool { return applies && (kind != model.Integer || !isFraction(m.value)) })...)
	}
	add(kind == model.Integer || kind == model.Number,
		validation("Minimum", string(c.Minimum)), validation("ExclusiveMinimum", trueIf(c.ExclusiveMinimum)),
		validation("Maximum", string(c.Maximum)), validation("ExclusiveMaximum", trueIf(c.ExclusiveMaximum)),
		validation("MultipleOf", string(c.MultipleOf)))
	pattern := optionalString(c.Pattern)
	if isQuantity(t) {
		pattern = ""
	}
	add(kind == model.String || kind == model.IntOrString,
		validation("MinLength", string(c.MinLength)), validation("MaxLength", string(c.MaxLength)), validation("Pattern", pattern))
	add(kind == model.Array,
		validation("MinItems", string(c.MinItems)), validation("MaxItems", string(c.MaxItems)), validation("UniqueItems", trueIf(c.UniqueItems)))
	add(kind == model.Object || kind == model.Map, sizeMarkers(t)...)

	add(kind == model.Array && slices.Contains([]string{"atomic", "set", "map"}, c.ListType), marker{"listType", c.ListType})
	for _, key := range c.ListMapKeys {
		add(kind == model.Array && c.ListType == "map", marker{"listMapKey", markerWord(key)})
	}
	if kind != model.Object {
		add(kind == model.Map && isMapType(c.MapType), marker{"mapType", c.MapType})
	}
	return markers
}

func isMapType(text string) bool { return text == "atomic" || text == "granular" }

func isFraction(number string) bool {
	n, err := strconv.ParseFloat(number, 64)
	return err == nil && n != math.Trunc(n)
}

var ruleReasons = []string{"", "FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"}

func (at place) otherConstraints(c *model.Constraints, kind model.Kind) []marker {
	markers := withValues(marker{"kubebuilder:title", optionalString(c.Title)})
	if kind == model.Object {
		markers = append(markers, at.keepFitting(withValues(marker{"structType", c.MapType}), func(m marker) bool { return isMapType(m.value) })...)
	}
	for _, rule := range c.Rules {
		if !slices.Contains(ruleReasons, rule.Reason) {
			rule.Reason = ""
			at.override("x-kubernetes-validations")
			at.noteLoss(onlyForCRD2X, "an unknown reason of a rule")
		}
		markers = append(markers, withArguments(validationPrefix+"XValidation",
			markerArgument{"rule", render.GoMarkerString(rule.Rule)}, markerArgument{"message", optionalString(rule.Message)},
			markerArgument{"messageExpression", optionalString(rule.MessageExpression)}, markerArgument{"reason", rule.Reason},
			markerArgument{"fieldPath", optionalString(rule.FieldPath)}, markerArgument{"optionalOldSelf", trueIf(rule.OptionalOldSelf)}))
	}
	moveIf := func(isSet bool, keyword string) {
		if isSet {
			at.moveToOwnMarker(keyword)
		}
	}
	moveIf(len(c.AllOf) > 0, "allOf")
	moveIf(len(c.AnyOf) > 0, "anyOf")
	moveIf(len(c.OneOf) > 0, "oneOf")
	moveIf(c.Not != nil, "not")
	return markers
}

// useMarkers makes the markers that only a field can have: nullable, default and example. It also takes them from the
// named types that t refers to.
func (at place) useMarkers(t *model.Type, defaultValue model.Value) []marker {
	var markers []marker
	if isNullable(t) {
		markers = append(markers, marker{name: "nullable"})
	}
	var example model.Value
	for ; ; t = t.Decl.Type {
		defaultValue = cmp.Or(defaultValue, t.Default)
		if t.Constraints != nil {
			example = cmp.Or(example, t.Constraints.Example)
		}
		if t.Kind != model.Ref {
			break
		}
	}
	if defaultValue != "" {
		markers = append(markers, at.defaultMarker(defaultValue)...)
	}
	if example != "" {
		text, ok := markerValue(example)
		markers = append(markers, at.keepFitting([]marker{{"kubebuilder:example", text}}, func(marker) bool { return ok })...)
	}
	return markers
}

// defaultMarker uses +default, which takes JSON, for an object or a list. +default reads every number as a float, so
// scalars and values with large integers use +kubebuilder:default.
func (at place) defaultMarker(v model.Value) []marker {
	if isComposite(v) && fitsFloats(v) {
		return []marker{{"default", render.GoMarkerJSON(string(v))}}
	}
	text, ok := markerValue(v)
	return at.keepFitting([]marker{{"kubebuilder:default", text}}, func(marker) bool { return ok })
}

func fitsFloats(v model.Value) bool {
	decoder := json.NewDecoder(strings.NewReader(string(v)))
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if err != nil {
			return true
		}
		if number, ok := token.(json.Number); ok {
			if n, err := number.Int64(); err == nil && (n > 1<<53 || n < -1<<53) {
				return false
			}
		}
	}
}
