package python

import (
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/effective"
)

// arguments are the keyword arguments of one Check.
type arguments []code

func (a *arguments) add(name string, value code) { *a = append(*a, prefixed(name+"=", value)) }

func (a *arguments) number(name string, value model.Value) {
	if value != "" {
		a.add(name, literal(value))
	}
}

// minSize adds a lower bound on a size, unless every size meets it.
func (a *arguments) minSize(name string, value model.Value) {
	if value != "0" {
		a.number(name, value)
	}
}

func (m *module) check(a arguments) code { return call(m.runtime("_checks", "Check"), a...) }

// checks spells what one use of a type demands. CEL rules are left to the server.
func (m *module) checks(t *model.Type, limits effective.Constraints) []code {
	resolved := t.Resolved()
	a := m.limits(resolved, limits)
	if metadataChecks := m.metadataChecks(t); len(metadataChecks) > 0 {
		a.add("properties", dict(metadataChecks...))
	}
	var all []code
	for _, group := range append([]arguments{a}, m.branches(resolved, t.Constraints)...) {
		if len(group) > 0 {
			all = append(all, m.check(group))
		}
	}
	return all
}

func (m *module) classChecks(t *model.Type) []code {
	var all []code
	for _, choice := range t.Choices {
		keys := quoteAll(choice.Fields)
		nullable := slices.DeleteFunc(slices.Clone(choice.Fields), func(name string) bool { return t.Field(name) == nil || !t.Field(name).Type.AcceptsNull() })
		if len(nullable) > 0 {
			keys = append(keys, prefixed("nullable=", list(quoteAll(nullable)...)))
		}
		name := "AtMostOne"
		if choice.Required {
			name = "ExactlyOne"
		}
		all = append(all, call(m.runtime("_checks", name), keys...))
	}
	return append(all, m.checks(t, effective.Of(t))...)
}

// metadataChecks spells what a kind's schema demands of the fields of its metadata.
func (m *module) metadataChecks(t *model.Type) (entries []code) {
	if t.Kind != model.Ref {
		return nil
	}
	for _, f := range t.Fields {
		if a := m.limits(f.Type.Resolved(), effective.Of(f.Type)); len(a) > 0 {
			entries = append(entries, entry(f.Name, m.check(a)))
		}
	}
	return entries
}

// limits spells the constraints on a value of the resolved type t.
func (m *module) limits(t *model.Type, c effective.Constraints) (a arguments) {
	if c.HasEnum {
		values := lists.Map(c.Enum, func(v model.EnumValue) code { return literal(v.Value) })
		a.add("enum", list(values...))
	}
	lower, upper := "minimum", "maximum"
	if c.ExclusiveMinimum {
		lower = "above"
	}
	if c.ExclusiveMaximum {
		upper = "below"
	}
	a.number(lower, c.Minimum)
	a.number(upper, c.Maximum)
	a.minSize("min_length", c.MinLength)
	a.number("max_length", c.MaxLength)
	if isChecked(c.Format) {
		a.add("format", atom(quote(c.Format)))
	}
	a.minSize("min_items", c.MinItems)
	a.number("max_items", c.MaxItems)
	if t.Kind == model.Array && m.current.BuiltInName(m.files.hasBuiltInKinds) == "" { // in a built-in kind, a list's type only guides merging
		a = append(a, uniqueness(t.Elem.Resolved(), c)...)
	}
	a.number("min_properties", t.FewestWritten(c.MinProperties))
	a.number("max_properties", c.MaxProperties)

	var repeatable arguments
	for _, factor := range c.MultiplesOf {
		repeatable.number("multiple_of", factor)
	}
	for _, pattern := range c.Patterns {
		repeatable = append(repeatable, m.pattern(pattern)...)
	}
	if len(repeatable) < 2 {
		return append(a, repeatable...)
	}
	for i, argument := range repeatable {
		repeatable[i] = m.check(arguments{argument})
	}
	a.add("all_of", list(repeatable...))
	return a
}

func uniqueness(item *model.Type, c effective.Constraints) (a arguments) {
	if c.UniqueItems {
		a.add("unique", atom("True"))
	}
	if c.ListType != "map" || len(c.ListMapKeys) == 0 {
		return a
	}
	a.add("unique_by", list(quoteAll(c.ListMapKeys)...))
	var defaults []code
	for _, key := range c.ListMapKeys {
		if f := item.Field(key); f != nil && f.EffectiveDefault() != "" {
			defaults = append(defaults, entry(key, literal(f.EffectiveDefault())))
		}
	}
	if len(defaults) > 0 {
		a.add("key_defaults", dict(defaults...))
	}
	return a
}

// branches spells the constraints that package effective leaves out: anyOf, oneOf, not, and what allOf demands of
// fields and items. It skips those that the runtime cannot check as the server would, which only makes a model less
// strict.
func (m *module) branches(t *model.Type, root *model.Constraints) (all []arguments) {
	for _, c := range effective.WithAllOf(root) {
		parts := []*model.Check{{Constraints: model.Constraints{AnyOf: c.AnyOf}}, {Constraints: model.Constraints{Not: c.Not}}}
		if !isChoice(t, c.OneOf) {
			parts = append(parts, &model.Check{Constraints: model.Constraints{OneOf: c.OneOf}})
		}
		for _, check := range c.AllOf {
			parts = append(parts, &model.Check{Required: check.Required, Properties: check.Properties, Items: check.Items})
		}
		for _, part := range parts {
			if canCheck(t, part, false) {
				all = append(all, m.branch(t, part))
			}
		}
	}
	return all
}

// isChoice reports whether one of an object's Choices already says what a oneOf does.
func isChoice(t *model.Type, branches []*model.Check) bool {
	var keys []string
	for _, branch := range branches {
		if len(branch.Required) > 1 {
			return false
		}
		keys = append(keys, branch.Required...)
	}
	slices.Sort(keys)
	return slices.ContainsFunc(t.Choices, func(choice model.Choice) bool { return slices.Equal(choice.Fields, keys) })
}

// canCheck reports whether the Python runtime can evaluate a branch as the server would. The runtime does not see the
// defaults that the server fills in first. Its formats also accept more than the server's do, so under not or oneOf
// (where exact is true) they would refuse valid values.
func canCheck(t *model.Type, check *model.Check, exact bool) bool {
	if check == nil {
		return true
	}
	if check.Type != "" || exact && check.Format != "" || t.Kind == model.Object && (check.MinProperties != "" || check.MaxProperties != "") {
		return false
	}
	for _, name := range slices.Concat(check.Required, slices.Collect(maps.Keys(check.Properties))) {
		f := t.Field(name)
		if f != nil && (f.EffectiveDefault() != "" || f.Type.Nullable) || !canCheck(partOf(t, name), check.Properties[name], exact) {
			return false
		}
	}
	all := func(branches []*model.Check, exact bool) bool {
		return !slices.ContainsFunc(branches, func(branch *model.Check) bool { return !canCheck(t, branch, exact) })
	}
	return canCheck(partOf(t, ""), check.Items, exact) && canCheck(t, check.Not, true) &&
		all(check.AllOf, exact) && all(check.AnyOf, exact) && all(check.OneOf, true)
}

// partOf is the resolved type of a field, a map's value or an item.
func partOf(t *model.Type, key string) *model.Type {
	if f := t.Field(key); f != nil {
		return f.Type.Resolved()
	}
	if t.Elem != nil {
		return t.Elem.Resolved()
	}
	return &model.Type{Kind: model.Any}
}

func (m *module) branch(t *model.Type, check *model.Check) arguments {
	own := *check
	own.AllOf = nil
	a := m.limits(t, effective.Of(&model.Type{Constraints: &model.Constraints{AllOf: []*model.Check{&own}}}))
	if len(check.Required) > 0 {
		a.add("required", list(quoteAll(check.Required)...))
	}
	var properties []code
	for _, name := range slices.Sorted(maps.Keys(check.Properties)) {
		if inner := m.branch(partOf(t, name), check.Properties[name]); len(inner) > 0 {
			properties = append(properties, entry(name, m.check(inner)))
		}
	}
	if len(properties) > 0 {
		a.add("properties", dict(properties...))
	}
	if check.Items != nil {
		a.add("items", m.check(m.branch(partOf(t, ""), check.Items)))
	}
	if check.Not != nil {
		a.add("not_", m.check(m.branch(t, check.Not)))
	}
	each := func(name string, branches []*model.Check) {
		spelt := lists.Map(branches, func(branch *model.Check) code { return m.check(m.branch(t, branch)) })
		if len(spelt) > 0 {
			a.add(name, list(spelt...))
		}
	}
	each("any_of", check.AnyOf)
	each("one_of", check.OneOf)
	if len(check.AllOf) > 0 && len(a) > 0 { // a may have an all_of of its own
		inner := m.branch(t, &model.Check{Constraints: model.Constraints{AllOf: check.AllOf}})
		return arguments{prefixed("all_of=", list(m.check(a), m.check(inner)))}
	}
	each("all_of", check.AllOf)
	return a
}
