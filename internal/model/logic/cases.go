package logic

import (
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
)

// Beside its literal values, a field has two states that formulas can tell apart.
const (
	Absent model.Value = ""
	// Other stands for every value that the formula does not name.
	Other model.Value = "other"
)

// Case is a set of objects, given by the states that each field may have. A field that it leaves out may have any.
type Case map[string][]model.Value

// States lists what a written field may be, as finely as the formula tells values apart.
func States(field *model.Field, f Formula) []model.Value {
	var states []model.Value
	if !field.MustWrite() {
		states = append(states, Absent)
	}
	var named []model.Value
	for _, test := range f.Tests() {
		if test.Field == field.Name {
			named = append(named, test.Values...)
		}
	}
	values := append(named, Other)
	if all := closedValues(field.Type); all != nil && len(named) > 0 {
		values = all
	}
	for _, value := range values {
		if value != model.Null && !slices.Contains(states, value) {
			states = append(states, value)
		}
	}
	if keepsNull(field) {
		states = append(states, model.Null)
	}
	return states
}

// closedValues lists all the values of an enum or a boolean. It is nil for any other type.
func closedValues(t *model.Type) []model.Value {
	if len(t.Enum) == 0 {
		t = t.Resolved()
	}
	var values []model.Value
	for _, v := range t.Enum {
		values = append(values, Canonical(v.Value))
	}
	if len(values) > 0 && !t.OpenEnum {
		return values
	}
	if t.Resolved().Kind == model.Boolean {
		return []model.Value{"true", "false"}
	}
	return nil
}

// maxSteps bounds a search, whose cost can double with each field.
const maxSteps = 20000

// search splits a formula field by field.
type search struct {
	// order has the fields that are compared with values first, so that cases divide by their discriminator.
	order  []string
	states Case
	steps  int
}

func newSearch(object *model.Type, f Formula) *search {
	s := &search{states: Case{}}
	for _, op := range []Op{In, Has} {
		for _, test := range f.Tests() {
			if test.Op == op && s.states[test.Field] == nil {
				s.order = append(s.order, test.Field)
				s.states[test.Field] = States(object.Field(test.Field), f)
			}
		}
	}
	return s
}

// given is what is left of f once a field's state is known.
func (s *search) given(f Formula, field string, state model.Value) Formula {
	s.steps++
	return f.Substitute(func(test Formula) Formula {
		if test.Field != field {
			return test
		}
		return Constant(test.passes(state))
	})
}

// branch is the states of one field that leave the same formula.
type branch struct {
	states []model.Value
	rest   Formula
}

func (s *search) branches(f Formula, field string, states []model.Value) []branch {
	var all []branch
	for _, state := range states {
		rest := s.given(f, field, state)
		if i := slices.IndexFunc(all, func(b branch) bool { return identical(b.rest, rest) }); i >= 0 {
			all[i].states = append(all[i].states, state)
		} else {
			all = append(all, branch{[]model.Value{state}, rest})
		}
	}
	return all
}

// holdsThroughout reports whether f is true of every object in a case. It is false once the search has run out of steps.
func (s *search) holdsThroughout(f Formula, c Case) bool {
	open := f.Fields()
	if len(open) == 0 || s.steps > maxSteps {
		return f.Op == True
	}
	field := slices.MinFunc(open, func(a, b string) int { return len(c[a]) - len(c[b]) })
	return !slices.ContainsFunc(s.branches(f, field, c[field]), func(b branch) bool { return !s.holdsThroughout(b.rest, c) })
}

// split lists cases that do not overlap, and that together are the objects of c for which f is true.
func (s *search) split(f Formula, c Case, order []string) []Case {
	if f.Op == True {
		return []Case{c}
	}
	if f.Op == False || s.steps > maxSteps {
		return nil
	}
	var cases []Case
	for _, b := range s.branches(f, order[0], c[order[0]]) {
		cases = append(cases, s.split(b.rest, c.with(order[0], b.states), order[1:])...)
	}
	return cases
}

func (c Case) with(field string, states []model.Value) Case {
	changed := maps.Clone(c)
	changed[field] = states
	return changed
}

// widen adds every state that keeps f true, so that a case demands nothing that f does not.
func (s *search) widen(f Formula, c Case) Case {
	for _, field := range slices.Backward(s.order) {
		c = c.with(field, slices.DeleteFunc(slices.Clone(s.states[field]), func(state model.Value) bool {
			return !slices.Contains(c[field], state) && !s.holdsThroughout(f, c.with(field, []model.Value{state}))
		}))
	}
	return c
}

// Covers reports whether c holds every object of another case. Both must list the same fields.
func (c Case) Covers(other Case) bool {
	for field, states := range c {
		if slices.ContainsFunc(other[field], func(state model.Value) bool { return !slices.Contains(states, state) }) {
			return false
		}
	}
	return true
}

// Cases gives the written objects for which f is true as a union of cases, which may overlap. Each lists all of f's
// fields. ok is false if that takes more than limit cases, or too many steps.
func Cases(object *model.Type, f Formula, limit int) (cases []Case, ok bool) {
	s := newSearch(object, f)
	disjoint := s.split(f, s.states, s.order)
	if s.steps > maxSteps {
		return nil, false
	}
	for _, c := range disjoint {
		if slices.ContainsFunc(cases, func(kept Case) bool { return kept.Covers(c) }) {
			continue
		}
		c = s.widen(f, c)
		cases = append(slices.DeleteFunc(cases, c.Covers), c)
		if len(cases) > limit {
			return nil, false
		}
	}
	return cases, true
}

// Implies reports whether b is proved true of every written object of which a is.
func Implies(object *model.Type, a, b Formula) bool {
	claim := Any(Negate(a), b)
	s := newSearch(object, claim)
	return s.holdsThroughout(claim, s.states)
}

// OfChoice is the formula of a choice between fields.
func OfChoice(choice model.Choice) Formula {
	tests, least := lists.Map(choice.Fields, has), 0
	if choice.Required {
		least = 1
	}
	return Between(least, 1, tests...)
}
