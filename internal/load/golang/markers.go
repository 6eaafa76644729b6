package golang

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/load/schema"
	"github.com/crd2x/crd2x/internal/model"
)

type schemaMarker struct {
	crd.SchemaMarker
	forItems bool
}

// schemaMarkers lists the markers that change a schema, in the order in which controller-tools applies them.
func schemaMarkers(values markers.MarkerValues) []schemaMarker {
	var found []schemaMarker
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for _, value := range values[name] {
			if marker, ok := value.(crd.SchemaMarker); ok {
				found = append(found, schemaMarker{marker, strings.HasPrefix(name, crdmarkers.ValidationItemsPrefix)})
			}
		}
	}
	priority := func(marker schemaMarker) crdmarkers.ApplyPriority {
		if ranked, ok := marker.SchemaMarker.(crdmarkers.ApplyPriorityMarker); ok {
			return ranked.ApplyPriority()
		}
		return crdmarkers.ApplyPriorityDefault
	}
	slices.SortStableFunc(found, func(a, b schemaMarker) int { return cmp.Compare(priority(a), priority(b)) })
	return found
}

// applyMarkers changes the schema of the Go type t. Its errors read and lie as they do for a CRD, so a run shows them once.
func (c *converter) applyMarkers(s *schema.Schema, t types.Type, values markers.MarkerValues, in *types.Package, info *markers.TypeInfo, node ast.Node) {
	all := schemaMarkers(values)
	if len(all) == 0 {
		return
	}
	pkg := c.program.Packages[in.Path()]
	context := &crdmarkers.SchemaContext{Package: pkg, TypeInfo: info}
	apply := func(s *schema.Schema, t types.Type, forItems bool) {
		base := c.resolved(s)
		props := &apiextensionsv1.JSONSchemaProps{Type: base.Type, XIntOrString: base.IntOrString}
		if base.Ref != "" { // it refers back to a type that is still in the making, or to a built-in one
			props.Type = containerType(t)
		}
		before := props.Type
		for _, marker := range all {
			if marker.forItems == forItems {
				if err := marker.ApplyToSchema(context, props); err != nil && canMend(pkg) {
					pkg.AddError(loader.ErrFromNode(err, node))
				}
			}
		}
		if props.Type != before || props.XIntOrString != base.IntOrString {
			*s = schema.Schema{Type: props.Type, IntOrString: props.XIntOrString, Description: s.Description, Pos: s.Pos}
			if props.Type == "object" {
				s.PreserveUnknownFields = base.PreserveUnknownFields
			}
		} else if len(base.Enum) > 0 && !base.OpenEnum && base != s {
			props.Enum = nil // as in the CRD, where the enum of the type wins
		}
		merge(s, props)
	}
	apply(s, t, false)
	if s.Items != nil && slices.ContainsFunc(all, func(marker schemaMarker) bool { return marker.forItems }) {
		apply(s.Items, elem(t), true)
	}
	c.diags.Add(gosource.TakeErrors(pkg)...)
}

func containerType(t types.Type) string {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		if _, isPointer := t.Elem().Underlying().(*types.Pointer); !isPointer {
			return containerType(t.Elem())
		}
	case *types.Slice, *types.Array:
		return "array"
	}
	return "object"
}

func elem(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if list, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return list.Elem()
	}
	return t
}

// merge adds what markers have set.
func merge(s *schema.Schema, props *apiextensionsv1.JSONSchemaProps) {
	s.Format, s.Default = cmp.Or(props.Format, s.Format), cmp.Or(rawValue(props.Default), s.Default)
	s.Nullable, s.EmbeddedResource = s.Nullable || props.Nullable, s.EmbeddedResource || props.XEmbeddedResource
	s.PreserveUnknownFields = s.PreserveUnknownFields || props.XPreserveUnknownFields != nil
	if len(props.Enum) > 0 {
		s.Enum, s.OpenEnum = nil, false
		seen := map[model.Value]bool{}
		for _, raw := range props.Enum {
			if value := rawValue(&raw); !seen[value] {
				seen[value], s.Enum = true, append(s.Enum, model.EnumValue{Value: value})
			}
		}
	}
	had := cmp.Or(s.Constraints, &model.Constraints{})
	c := &model.Constraints{
		Minimum: number(props.Minimum), Maximum: number(props.Maximum), MultipleOf: number(props.MultipleOf),
		ExclusiveMinimum: props.ExclusiveMinimum, ExclusiveMaximum: props.ExclusiveMaximum,
		MinLength: number(props.MinLength), MaxLength: number(props.MaxLength), Pattern: cmp.Or(props.Pattern, had.Pattern),
		MinItems: number(props.MinItems), MaxItems: number(props.MaxItems), UniqueItems: props.UniqueItems,
		MinProperties: number(props.MinProperties), MaxProperties: number(props.MaxProperties),
		ListType: orZero(props.XListType), ListMapKeys: props.XListMapKeys, MapType: orZero(props.XMapType),
		Title: props.Title, Example: rawValue(props.Example), Rules: had.Rules, SpellsIntOrString: had.SpellsIntOrString,
	}
	if props.Pattern != "" && had.Pattern != "" {
		c.AllOf = []*model.Check{{Constraints: model.Constraints{Pattern: had.Pattern}}}
	}
	for _, rule := range props.XValidations {
		c.Rules = append(c.Rules, model.Rule{
			Rule: rule.Rule, Message: rule.Message, MessageExpression: rule.MessageExpression, FieldPath: rule.FieldPath,
			Reason: string(orZero(rule.Reason)), OptionalOldSelf: orZero(rule.OptionalOldSelf),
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

func number[N int64 | float64](n *N) model.Value {
	if n == nil {
		return ""
	}
	text, _ := json.Marshal(*n) // NaN gives no text, and so no bound
	return model.Value(text)
}

// rawValue undoes the HTML escapes of json.Marshal, which has already sorted the keys.
func rawValue(raw *apiextensionsv1.JSON) model.Value {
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
		return model.Value(raw.Raw)
	}
	return model.Value(strings.TrimSpace(text.String()))
}

// keepOnceSet adds the rules that a CRD gets for optional fields marked +k8s:immutable.
func keepOnceSet(s *schema.Schema, names []string) {
	for _, name := range names {
		s.Constraints = cmp.Or(s.Constraints, &model.Constraints{})
		s.Constraints.Rules = append(s.Constraints.Rules, model.Rule{
			Rule: fmt.Sprintf("!has(oldSelf.%[1]s) || has(self.%[1]s)", name), Message: "field " + name + " is immutable once set",
		})
	}
}

// addConstants names and describes the values of an enum. A string without an enum offers its constants, and stays open.
func (c *converter) addConstants(s *schema.Schema, name *types.TypeName) {
	base := c.resolved(s)
	offers := len(s.Enum) == 0 && base.Type == "string" && (len(base.Enum) == 0 || base.OpenEnum)
	if name.IsAlias() || len(s.Enum) == 0 && !offers {
		return
	}
	places := make(map[model.Value]int, len(s.Enum))
	for i, v := range s.Enum {
		places[v.Value] = i
	}
	for _, k := range c.program.Constants(name) {
		value := model.Value(k.Val().ExactString())
		if k.Val().Kind() == constant.String {
			value = model.StringValue(constant.StringVal(k.Val()))
		}
		i, isListed := places[value]
		switch described := (model.EnumValue{Value: value, GoName: k.Name(), Description: k.Doc}); {
		case !k.Exported():
		case isListed && s.Enum[i].GoName == "":
			s.Enum[i] = described
		case !isListed && offers && value.IsString():
			places[value], s.Enum, s.OpenEnum = len(s.Enum), append(s.Enum, described), true
		}
	}
}
