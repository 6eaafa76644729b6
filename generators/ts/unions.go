package ts

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/logic"
	"github.com/crd2x/crd2x/internal/render"
)

// The compiler multiplies the unions of one object out, and its time grows with the product.
const (
	maxCases      = 200
	maxCasesOfUse = 16
)

// union is what some rules of an object demand: a choice of fields, or else one of several cases.
type union struct {
	choice  *model.Choice
	formula logic.Formula
	cases   []logic.Case
}

// unions translates the understood rules of an object, or those that a Ref adds. The product of their numbers of cases
// stays within budget. It skips the rules that the object's choices already imply.
func unions(t *model.Type, choices []model.Choice, budget int) []union {
	object := t.Resolved()
	var given, formulas []logic.Formula
	for _, choice := range choices {
		given, budget = append(given, logic.OfChoice(choice)), budget/len(choice.Fields)
	}
	for _, rule := range logic.Rules(t) {
		if !slices.ContainsFunc(rule.Written.Fields(), isObjectMember) && !logic.Implies(object, logic.All(given...), rule.Written) {
			formulas = append(formulas, rule.Written)
		}
	}
	var all []union
	add := func(f logic.Formula) bool {
		u, ok := newUnion(object, f, budget)
		if ok && len(u.cases) > 0 {
			all, budget = append(all, u), budget/len(u.cases)
		}
		return ok
	}
	for _, group := range connected(formulas) {
		if added := add(logic.All(group...)); !added { // too large as a whole, so try each rule alone
			for _, f := range group {
				add(f)
			}
		}
	}
	return all
}

// connected groups the formulas that share fields. One union for each group has far fewer cases than their product.
func connected(formulas []logic.Formula) [][]logic.Formula {
	var groups [][]logic.Formula
	for _, f := range formulas {
		var apart [][]logic.Formula
		var joined []logic.Formula
		fields := f.Fields()
		for _, group := range groups {
			isShared := func(g logic.Formula) bool {
				return slices.ContainsFunc(g.Fields(), func(name string) bool { return slices.Contains(fields, name) })
			}
			if slices.ContainsFunc(group, isShared) {
				joined = append(joined, group...)
			} else {
				apart = append(apart, group)
			}
		}
		groups = append(apart, append(joined, f))
	}
	return groups
}

// newUnion returns false if f takes more cases than the budget allows. A union has no cases if f demands nothing that
// a type can express.
func newUnion(object *model.Type, f logic.Formula, budget int) (union, bool) {
	cases, ok := logic.Cases(object, f, budget)
	u := union{formula: f}
	for _, c := range cases {
		for name, states := range c {
			if slices.Contains(states, logic.Other) { // a type cannot say "any string but these"
				c[name] = slices.DeleteFunc(logic.States(object.Field(name), f), func(state model.Value) bool {
					return (state == logic.Absent || state == model.Null) && !slices.Contains(states, state)
				})
			}
		}
		if !slices.ContainsFunc(u.cases, func(kept logic.Case) bool { return kept.Covers(c) }) {
			u.cases = append(slices.DeleteFunc(u.cases, c.Covers), c)
		}
	}
	if len(u.cases) == 1 && len(u.narrowed(object, u.cases[0])) == 0 {
		u.cases = nil
	}
	fields := slices.Sorted(slices.Values(f.Fields()))
	isNullable := func(name string) bool { return slices.Contains(logic.States(object.Field(name), f), model.Null) }
	if len(fields) < 2 || len(u.cases) != len(fields) || slices.ContainsFunc(fields, isNullable) {
		return u, ok
	}
	for _, choice := range []model.Choice{{Fields: fields}, {Fields: fields, Required: true}} {
		if g := logic.OfChoice(choice); logic.Implies(object, f, g) && logic.Implies(object, g, f) {
			u.choice = &choice
		}
	}
	return u, ok
}

// narrowed lists the fields that a case restricts: the discriminators first, then those that must be set.
func (u union) narrowed(object *model.Type, c logic.Case) []*model.Field {
	var discriminators, set, rest []*model.Field
	for _, f := range object.Fields {
		states, isTested := c[f.Name]
		switch {
		case !isTested || len(states) == len(logic.States(f, u.formula)):
		case !slices.Contains(states, logic.Other) && slices.ContainsFunc(states, isDiscriminating):
			discriminators = append(discriminators, f)
		case !slices.Contains(states, logic.Absent):
			set = append(set, f)
		default:
			rest = append(rest, f)
		}
	}
	return slices.Concat(discriminators, set, rest)
}

func isDiscriminating(state model.Value) bool {
	return state != logic.Absent && state != logic.Other && state != model.Null && state != `""`
}

// maxCaseWidth is the width past which a case gets a line for each field.
const maxCaseWidth = 110

// union spells an operand of an intersection. Inside a field's type it stays on one line.
func (m *module) union(object *model.Type, u union, inline bool) string {
	if u.choice != nil {
		return m.choice(*u.choice)
	}
	var cases []string
	isLong := false
	members := make([][]string, len(u.cases))
	for i, c := range u.cases {
		for _, f := range u.narrowed(object, c) {
			members[i] = append(members[i], m.caseField(f, c[f.Name]))
		}
		isLong = isLong || len(strings.Join(members[i], "; ")) > maxCaseWidth
	}
	for _, fields := range members {
		if isLong && !inline {
			cases = append(cases, "{\n      "+strings.Join(fields, ";\n      ")+";\n    }")
		} else {
			cases = append(cases, "{ "+strings.Join(fields, "; ")+" }")
		}
	}
	switch {
	case len(cases) == 1:
		return cases[0]
	case inline:
		return "(" + strings.Join(cases, " | ") + ")"
	}
	return "(\n  | " + strings.Join(cases, "\n  | ") + "\n)"
}

// caseField spells a property that has only some of its states.
func (m *module) caseField(f *model.Field, states []model.Value) string {
	var members []string
	hasOther := slices.Contains(states, logic.Other)
	for _, state := range states {
		switch {
		case state == logic.Other:
			members = append(members, m.whenSet(f.Type))
		case state == model.Null, state != logic.Absent && !hasOther:
			members = append(members, literal(state))
		}
	}
	if len(members) == 0 {
		members = []string{"never"}
	}
	key := render.TSKey(f.Name)
	if slices.Contains(states, logic.Absent) {
		key += "?"
	}
	return key + ": " + strings.Join(members, " | ")
}

// whenSet is the type of a field in a case that requires it. Intersected with the field's own type, it removes only
// null and undefined. A list or a map gets NonNullable<unknown>, since its own type would show twice in hovers.
func (m *module) whenSet(t *model.Type) string {
	switch {
	case len(t.Enum) > 0:
	case t.Kind == model.Ref && t.Decl.Type.Kind == model.Object && !t.Open && !t.Decl.Type.Nullable:
		return m.nameOf(t)
	case slices.Contains([]model.Kind{model.String, model.Boolean, model.Integer, model.Number}, t.Kind):
		return m.nonNullMembers(t)[0]
	}
	return "NonNullable<unknown>"
}

// conditions spells what an object's fields are intersected with.
func (m *module) conditions(t *model.Type) []string {
	choices := typedChoices(t)
	var all []string
	for _, choice := range choices {
		all = append(all, m.choice(choice))
	}
	if m.options.Precise {
		for _, u := range unions(t, choices, maxCases) {
			all = append(all, m.union(t, u, false))
		}
	}
	return all
}

// hasUnions reports whether an object's rules make it a type that no interface can extend.
func (o *options) hasUnions(t *model.Type) bool {
	return o.Precise && len(unions(t, typedChoices(t), maxCases)) > 0
}

// withRulesOfUse adds the rules that a field of Go input puts on a named type.
func (m *module) withRulesOfUse(name string, t *model.Type) string {
	if !m.options.Precise {
		return name
	}
	parts := []string{name}
	for _, u := range unions(t, nil, maxCasesOfUse) {
		parts = append(parts, m.union(t.Resolved(), u, true))
	}
	if len(parts) == 1 {
		return name
	}
	return "(" + strings.Join(parts, " & ") + ")"
}
