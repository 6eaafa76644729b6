package docs

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

type phrase = []render.Span

// combinations puts allOf, anyOf, oneOf and not in sentences, leaving out what the choices already say.
func combinations(c *model.Constraints, choices []model.Choice) []phrase {
	isChoice := func(names []string) bool {
		names = slices.Sorted(slices.Values(names))
		return slices.ContainsFunc(choices, func(choice model.Choice) bool { return slices.Equal(choice.Fields, names) })
	}
	var sentences []phrase
	if names := oneFieldEach(c.AnyOf); len(names) > 1 {
		sentences = append(sentences, slices.Concat(plain("At least one of "), fieldList(names), plain(" must be set.")))
	} else if len(c.AnyOf) > 0 {
		sentences = append(sentences, slices.Concat(plain("At least one of these must hold: "), conditions(c.AnyOf), plain(".")))
	}
	// A branch for "none of them" is part of a choice too.
	positive := slices.DeleteFunc(slices.Clone(c.OneOf), func(check *model.Check) bool { return check.Not != nil })
	if len(c.OneOf) > 0 && !isChoice(oneFieldEach(positive)) {
		sentences = append(sentences, slices.Concat(plain("Exactly one of these must hold: "), conditions(c.OneOf), plain(".")))
	}
	if c.Not != nil {
		if names := onlyRequires(c.Not); len(names) != 2 || !isChoice(names) {
			sentences = append(sentences, slices.Concat(plain("This must not hold: "), condition(c.Not, plain("it")), plain(".")))
		}
	}
	for _, check := range c.AllOf {
		sentences = append(sentences, combinations(&check.Constraints, choices)...)
		rest := *check
		rest.AllOf, rest.AnyOf, rest.OneOf, rest.Not = nil, nil, nil, nil
		if !reflect.ValueOf(rest).IsZero() {
			sentences = append(sentences, slices.Concat(plain("This must hold: "), condition(&rest, plain("it")), plain(".")))
		}
	}
	return sentences
}

// onlyRequires returns the fields that a check requires, if it tests nothing else.
func onlyRequires(check *model.Check) []string {
	for _, property := range check.Properties {
		if !reflect.ValueOf(*property).IsZero() {
			return nil
		}
	}
	if !reflect.DeepEqual(*check, model.Check{Required: check.Required, Properties: check.Properties}) {
		return nil
	}
	return check.Required
}

// oneFieldEach returns the fields of checks that each require one and test nothing else.
func oneFieldEach(checks []*model.Check) []string {
	var names []string
	for _, check := range checks {
		required := onlyRequires(check)
		if len(required) != 1 {
			return nil
		}
		names = append(names, required[0])
	}
	return names
}

func fieldList(names []string) phrase {
	items := lists.Map(names, func(name string) phrase { return phrase{code(name)} })
	return series(items, ", ", " and ")
}

func series(items []phrase, separator, last string) phrase {
	var all phrase
	for i, item := range items {
		if i == len(items)-1 && i > 0 {
			all = append(all, plain(last)...)
		} else if i > 0 {
			all = append(all, plain(separator)...)
		}
		all = append(all, item...)
	}
	return all
}

func conditions(checks []*model.Check) phrase { return conditionsOn(checks, plain("it")) }

func conditionsOn(checks []*model.Check, subject phrase) phrase {
	items := lists.Map(checks, func(check *model.Check) phrase { return condition(check, subject) })
	return series(items, "; ", "; ")
}

// condition says what a check tests of a subject.
func condition(check *model.Check, subject phrase) phrase {
	if all := clauses(check, subject); len(all) > 0 {
		return series(all, ", ", " and ")
	}
	return slices.Concat(subject, plain(" is anything"))
}

func clauses(check *model.Check, subject phrase) []phrase {
	var all []phrase
	say := func(verb string, object ...render.Span) {
		all = append(all, slices.Concat(subject, plain(verb), object))
	}
	if len(check.Required) > 0 {
		say(" has ", fieldList(check.Required)...)
	}
	if check.Type != "" {
		say(" is of type " + check.Type)
	}
	if check.Format != "" {
		say(" has the format ", code(check.Format))
	}
	if len(check.Enum) > 0 {
		values := lists.Map(check.Enum, func(v model.Value) phrase { return phrase{value(v)} })
		say(" is ", series(values, ", ", " or ")...)
	}
	if check.Pattern != "" {
		say(" matches ", code(check.Pattern))
	}
	for _, bound := range bounds(&check.Constraints) {
		say(" keeps to " + strings.ToLower(bound.Label) + " " + bound.Value)
	}
	for _, name := range slices.Sorted(maps.Keys(check.Properties)) {
		all = append(all, clauses(check.Properties[name], phrase{code(name)})...)
	}
	if check.Items != nil {
		all = append(all, clauses(check.Items, slices.Concat(plain("each item of "), subject))...)
	}
	for _, inner := range check.AllOf {
		all = append(all, clauses(inner, subject)...)
	}
	group := func(opening string, checks ...*model.Check) {
		if len(checks) > 0 && checks[0] != nil {
			all = append(all, slices.Concat(plain(opening+" ("), conditionsOn(checks, subject), plain(")")))
		}
	}
	group("any of", check.AnyOf...)
	group("exactly one of", check.OneOf...)
	group("not", check.Not)
	return all
}
