package jsonschema

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/generators/internal/jsregex"
	"github.com/crd2x/crd2x/internal/model"
)

// sharedFormats are those that draft-07's validators read as the API server does. kubeconform enforces a format that
// it knows, and its duration, uri and uuid would refuse what the server accepts.
var sharedFormats = map[string]string{"date-time": "date-time", "datetime": "date-time", "date": "date", "ipv4": "ipv4", "ipv6": "ipv6"}

func addFormat(n *node, format string, c *model.Constraints) {
	c = cmp.Or(c, &model.Constraints{})
	switch pattern := jsregex.ForFormat(format); {
	case sharedFormats[format] != "":
		n.add("format", str(sharedFormats[format]))
	case pattern != "" && c.Pattern == "":
		n.add("pattern", str(pattern))
	case pattern != "":
		n.also(object("pattern", str(pattern)))
	}
}

// addConstraints adds c, which constrains a value of type t. Where JSON Schema cannot express a check of the server,
// the result accepts more values, and exact is false.
func (b *builder) addConstraints(n *node, c *model.Constraints, t *model.Type) (exact bool) {
	if c == nil {
		return true
	}
	bound := func(key, exclusiveKey string, value model.Value, exclusive bool) {
		if exclusive {
			key = exclusiveKey
		}
		n.addValue(key, value)
	}
	bound("minimum", "exclusiveMinimum", c.Minimum, c.ExclusiveMinimum)
	bound("maximum", "exclusiveMaximum", c.Maximum, c.ExclusiveMaximum)
	if factor, _ := strconv.ParseFloat(string(c.MultipleOf), 64); factor > 0 {
		n.addValue("multipleOf", c.MultipleOf)
	}
	n.addValue("minLength", c.MinLength)
	n.addValue("maxLength", c.MaxLength)
	exact = b.addPattern(n, c.Pattern)
	n.addValue("minItems", c.MinItems)
	n.addValue("maxItems", c.MaxItems)
	if c.UniqueItems || c.ListType == "set" {
		n.addValue("uniqueItems", "true")
	}
	minProperties := t.FewestWritten(c.MinProperties)
	n.addValue("minProperties", minProperties)
	n.addValue("maxProperties", c.MaxProperties)
	logicIsExact := b.addLogic(n, c, t)
	return exact && logicIsExact && minProperties == c.MinProperties
}

func (b *builder) addPattern(n *node, pattern string) bool {
	if pattern == "" {
		return true
	}
	translated, err := jsregex.Translate(pattern)
	if err != nil {
		b.diags.Add(jsregex.LeftOut(b.pos, b.place, err))
		return false
	}
	n.add("pattern", str(translated))
	return true
}

func (b *builder) addLogic(n *node, c *model.Constraints, t *model.Type) (exact bool) {
	exact = true
	branches := func(checks ...*model.Check) (all node, allExact bool) {
		allExact = true
		all = listOf(checks, func(check *model.Check) node {
			branch, ok := b.check(check, t)
			allExact = allExact && ok
			return branch
		})
		exact = exact && allExact
		return all, allExact
	}
	add := func(key string, value node) {
		if n.find(key) != nil {
			n.also(object(key, value))
		} else {
			n.add(key, value)
		}
	}
	all, _ := branches(c.AllOf...)
	for _, branch := range all.items {
		if len(branch.members) > 0 {
			n.also(branch)
		}
	}
	if all, _ := branches(c.AnyOf...); len(all.items) > 0 {
		add("anyOf", all)
	}
	// Under oneOf or not, a branch that accepts too much would refuse valid values. So an inexact oneOf becomes anyOf,
	// and an inexact not is left out.
	if all, ok := branches(c.OneOf...); !ok {
		add("anyOf", all)
	} else if len(all.items) > 0 {
		add("oneOf", all)
	}
	if c.Not != nil {
		if all, ok := branches(c.Not); ok {
			add("not", all.items[0])
		}
	}
	return exact
}

// check writes a branch so that it judges a manifest as the server would judge it once its defaults are filled in.
func (b *builder) check(c *model.Check, t *model.Type) (n node, exact bool) {
	exact = c.Format == "" // whether formats are checked is up to the validator
	if c.Type != "" {
		n.add("type", str(c.Type))
	}
	if len(c.Enum) > 0 {
		n.add("enum", listOf(c.Enum, raw))
	}
	addFormat(&n, c.Format, &c.Constraints)
	required := slices.DeleteFunc(slices.Clone(c.Required), func(name string) bool { return b.field(t, name).Default != "" })
	var properties node
	for _, name := range slices.Sorted(maps.Keys(c.Properties)) {
		f := b.field(t, name)
		property, ok := b.check(c.Properties[name], f.Type.Resolved())
		if len(property.members) > 0 {
			properties.add(name, property)
		}
		exact = exact && ok
		if f.Default != "" {
			passes, known := defaultPasses(c.Properties[name], f.Default)
			exact = exact && known
			if known && !passes {
				required = append(required, name)
			}
		}
	}
	slices.Sort(required)
	if len(required) > 0 {
		n.add("required", stringList(slices.Compact(required)))
	}
	if len(properties.members) > 0 {
		n.add("properties", properties)
	}
	if c.Items != nil {
		items, ok := b.check(c.Items, cmp.Or(t.Elem, anyField.Type).Resolved())
		n.add("items", items)
		exact = exact && ok
	}
	constraintsAreExact := b.addConstraints(&n, &c.Constraints, t)
	return n, exact && constraintsAreExact
}

var anyField = &model.Field{Type: &model.Type{Kind: model.Any}}

// field finds a field that a check names, which need not be declared.
func (b *builder) field(t *model.Type, name string) *model.Field {
	if b.fields[t] == nil {
		b.fields[t] = make(map[string]*model.Field, len(t.Fields))
		for _, f := range t.Fields {
			b.fields[t][f.Name] = f
		}
	}
	return cmp.Or(b.fields[t][name], anyField)
}

// defaultPasses reports whether a default value passes a check. known is false if the check uses anything but enum and
// not.
func defaultPasses(c *model.Check, value model.Value) (passes, known bool) {
	rest := *c
	rest.Enum, rest.Not = nil, nil
	passes, known = len(c.Enum) == 0 || slices.Contains(c.Enum, value), reflect.ValueOf(rest).IsZero()
	if c.Not != nil {
		excluded, sure := defaultPasses(c.Not, value)
		passes, known = passes && !excluded, known && sure
	}
	return passes, known
}
