package definitions

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

const validationPrefix = "+k8s:validation:"

// validation is what the +k8s:validation: markers of one comment say. openapi-gen also accepts nullable, format and
// enum, but writes nothing for them.
type validation struct {
	Minimum, Maximum, MultipleOf                    *float64
	MinLength, MaxLength, MinItems, MaxItems        *uint32
	MinProperties, MaxProperties                    *uint32
	ExclusiveMinimum, ExclusiveMaximum, UniqueItems bool
	Pattern                                         string
	Items, AdditionalProperties                     *validation
	Properties                                      map[string]validation
	CEL                                             []celRule
}

type celRule struct {
	Rule, Message, MessageExpression, Reason, FieldPath string
	OptionalOldSelf                                     *bool
}

// addValidation applies the markers above pos to the schema of a type.
func (b *builder) addValidation(schema *schemaView, pos diag.Pos, t *goapi.Type) {
	v, err := parseValidation(b.CommentAbove(pos))
	if v != nil {
		err = cmp.Or(v.check(), v.fits(valueType(t)))
		v.addTo(schema)
	}
	if err != nil {
		b.fault(pos, "correct the marker; its form is "+validationPrefix+"name=JSON", "invalid %s marker: %v", validationPrefix, err)
	}
}

// parseValidation returns nil if there are no markers. A marker is `path`, `path=JSON`, or lines of `path> text`.
func parseValidation(lines []string) (*validation, error) {
	tree, texts := map[string]any{}, map[string][]string{}
	for _, line := range lines {
		marker, ok := strings.CutPrefix(strings.Trim(line, " "), validationPrefix)
		if !ok {
			continue
		}
		path, value := marker, any(true)
		if at := strings.IndexAny(marker, "=>"); at >= 0 {
			text := marker[at+1:]
			path = marker[:at]
			texts[path] = append(texts[path], strings.Trim(text, " "))
			_, isReference := reference(text)
			switch {
			case marker[at] == '>':
				value = strings.Join(texts[path], "\n")
			case len(texts[path]) > 1:
				return nil, fmt.Errorf("%s is given twice", path)
			case isReference:
				continue
			case text != "":
				if err := json.Unmarshal([]byte(text), &value); err != nil {
					return nil, fmt.Errorf("the value of %s is not JSON", path)
				}
			}
		}
		stored := put(tree, strings.Split(path, ":"), value)
		if !stored {
			return nil, fmt.Errorf("%s does not fit the markers before it; indexes count up from 0", path)
		}
	}
	if len(tree) == 0 {
		return nil, nil
	}
	text, _ := json.Marshal(tree) // it holds only what JSON gave
	v := &validation{}
	err := json.Unmarshal(text, v)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s cannot be the %s", wrong.Field, wrong.Value)
	}
	return v, nil
}

// put sets a value at a path such as cel[0], rule.
func put(tree map[string]any, path []string, value any) bool {
	key, subscript, isIndexed := strings.Cut(path[0], "[")
	if len(path) == 1 && !isIndexed {
		tree[key] = value
		return true
	}
	var child any
	if isIndexed {
		list, _ := tree[key].([]any)
		index, err := strconv.Atoi(strings.TrimSuffix(subscript, "]"))
		if err != nil || index < 0 || index > len(list) || len(path) == 1 {
			return false
		}
		if index == len(list) {
			list = append(list, map[string]any{})
		}
		tree[key], child = list, list[index]
	} else {
		if tree[key] == nil {
			tree[key] = map[string]any{}
		}
		child = tree[key]
	}
	inner, ok := child.(map[string]any)
	return ok && put(inner, path[1:], value)
}

func exceeds[T cmp.Ordered](minimum, maximum *T) bool {
	return minimum != nil && maximum != nil && *minimum > *maximum
}

// check finds markers that no value could satisfy.
func (v *validation) check() error {
	switch {
	case exceeds(v.Minimum, v.Maximum) || exceeds(v.MinLength, v.MaxLength) || exceeds(v.MinItems, v.MaxItems) || exceeds(v.MinProperties, v.MaxProperties):
		return errors.New("the lower limit is above the upper one")
	case v.MultipleOf != nil && *v.MultipleOf == 0:
		return errors.New("multipleOf is 0")
	case slices.ContainsFunc(v.CEL, func(rule celRule) bool { return rule.Rule == "" }):
		return errors.New("an entry of cel has no rule")
	}
	_, err := regexp.Compile(v.Pattern)
	return err
}

// fits reports markers that do not apply to the type t. It accepts all on a struct, whose methods may give it any
// OpenAPI type.
func (v *validation) fits(t *goapi.Type) error {
	name, _ := scalar(t)
	switch {
	case name == "" && (t.Form == goapi.Reference || t.Form == goapi.Struct || t.Form == goapi.Interface):
	case name != "string" && (v.MinLength != nil || v.MaxLength != nil || v.Pattern != ""):
		return errors.New("minLength, maxLength and pattern are for strings")
	case name != "integer" && name != "number" && (v.Minimum != nil || v.Maximum != nil || v.MultipleOf != nil):
		return errors.New("minimum, maximum and multipleOf are for numbers")
	case t.Form != goapi.Slice && t.Form != goapi.Array && (v.MinItems != nil || v.MaxItems != nil || v.UniqueItems || v.Items != nil):
		return errors.New("minItems, maxItems, uniqueItems and items are for lists")
	case t.Form != goapi.Map && (v.MinProperties != nil || v.MaxProperties != nil || v.AdditionalProperties != nil || v.Properties != nil):
		return errors.New("the markers of properties are for maps and structs")
	}
	return nil
}

func addLimit[T float64 | uint32](schema *schemaView, keyword, goType string, limit *T) {
	if limit != nil {
		schema.Keywords = append(schema.Keywords, fmt.Sprintf("%s: ptr.To[%s](%v)", keyword, goType, *limit))
	}
}

func addFlag(schema *schemaView, keyword string, isSet bool) {
	if isSet {
		schema.Keywords = append(schema.Keywords, keyword+": true")
	}
}

func (v *validation) addTo(schema *schemaView) *schemaView {
	addLimit(schema, "Minimum", "float64", v.Minimum)
	addFlag(schema, "ExclusiveMinimum", v.ExclusiveMinimum)
	addLimit(schema, "Maximum", "float64", v.Maximum)
	addFlag(schema, "ExclusiveMaximum", v.ExclusiveMaximum)
	addLimit(schema, "MultipleOf", "float64", v.MultipleOf)
	addLimit(schema, "MinLength", "int64", v.MinLength)
	addLimit(schema, "MaxLength", "int64", v.MaxLength)
	addLimit(schema, "MinItems", "int64", v.MinItems)
	addLimit(schema, "MaxItems", "int64", v.MaxItems)
	addFlag(schema, "UniqueItems", v.UniqueItems)
	addLimit(schema, "MinProperties", "int64", v.MinProperties)
	addLimit(schema, "MaxProperties", "int64", v.MaxProperties)
	if v.Pattern != "" {
		schema.Keywords = append(schema.Keywords, "Pattern: "+strconv.Quote(v.Pattern))
	}
	if nested := v.nested(); len(nested.Keywords)+len(nested.Properties) > 0 {
		schema.Keywords = append(schema.Keywords, "AllOf: []spec.Schema{"+nested.literal()+"}")
	}
	var rules []any
	for _, rule := range v.CEL {
		rules = append(rules, rule.value())
	}
	if len(rules) > 0 {
		schema.Extensions[extensionPrefix+"validations"] = valueLiteral(rules)
	}
	return schema
}

// nested has the limits on items, values and properties. They go under allOf, since those may be references.
func (v *validation) nested() *schemaView {
	schemaOf := func(inner validation) *schemaView { return inner.addTo(&schemaView{Extensions: map[string]string{}}) }
	schema := &schemaView{}
	if v.Items != nil {
		schema.Keywords = append(schema.Keywords, itemsKeyword(schemaOf(*v.Items)))
	}
	if v.AdditionalProperties != nil {
		schema.Keywords = append(schema.Keywords, valuesKeyword(schemaOf(*v.AdditionalProperties)))
	}
	for _, name := range slices.Sorted(maps.Keys(v.Properties)) {
		schema.Properties = append(schema.Properties, propertyView{name, schemaOf(v.Properties[name])})
	}
	return schema
}

func (r celRule) value() map[string]any {
	value := map[string]any{"rule": r.Rule, "message": r.Message, "messageExpression": r.MessageExpression, "reason": r.Reason, "fieldPath": r.FieldPath}
	maps.DeleteFunc(value, func(_ string, text any) bool { return text == "" })
	if r.OptionalOldSelf != nil {
		value["optionalOldSelf"] = *r.OptionalOldSelf
	}
	return value
}
