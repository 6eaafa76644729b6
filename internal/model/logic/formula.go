// Package logic turns a CEL rule on an object into a formula over the object's own fields.
//
// A formula is exact and has two values: it is true just where the API server's evaluation gives true. Where that
// fails with an error, as on reading an absent field, the formula is false.
package logic

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
)

// Op tells which of a Formula's fields apply.
type Op string

// The kinds of formula.
const (
	True  Op = "true" // True and False are never operands
	False Op = "false"
	Has   Op = "has"   // Field is there and is not null
	In    Op = "in"    // Field is there and is one of Values: strings, numbers, booleans or null
	Not   Op = "not"   // of one operand, which is a Has, an In or a Count
	And   Op = "and"   // of two or more Operands
	Or    Op = "or"    // of two or more Operands
	Count Op = "count" // from Min to Max of the Operands are true
)

// Formula is a condition on an object. Its parts are shared, so nothing may change them.
type Formula struct {
	Op Op
	// Field is a key on the wire.
	Field    string
	Values   []model.Value
	Operands []Formula
	Min, Max int
}

// Constant is True or False.
func Constant(value bool) Formula {
	if value {
		return Formula{Op: True}
	}
	return Formula{Op: False}
}

func has(field string) Formula { return Formula{Op: Has, Field: field} }

func in(field string, values ...model.Value) Formula {
	if len(values) == 0 {
		return Constant(false)
	}
	return Formula{Op: In, Field: field, Values: values}
}

// Negate is true where f is false.
func Negate(f Formula) Formula {
	switch f.Op {
	case True, False:
		return Constant(f.Op == False)
	case Not:
		return f.Operands[0]
	case And:
		return Any(lists.Map(f.Operands, Negate)...)
	case Or:
		return All(lists.Map(f.Operands, Negate)...)
	}
	return Formula{Op: Not, Operands: []Formula{f}}
}

// All is true where every operand is.
func All(operands ...Formula) Formula { return join(And, True, False, operands) }

// Any is true where some operand is.
func Any(operands ...Formula) Formula { return join(Or, False, True, operands) }

func join(op, neutral, decisive Op, operands []Formula) Formula {
	var flat []Formula
	for _, operand := range operands {
		parts := []Formula{operand}
		if operand.Op == op {
			parts = operand.Operands
		}
		for _, part := range parts {
			if part.Op == decisive || part.Op == Not && contains(flat, part.Operands[0]) || contains(flat, Formula{Op: Not, Operands: []Formula{part}}) {
				return Formula{Op: decisive}
			}
			if part.Op != neutral && !contains(flat, part) {
				flat = append(flat, part)
			}
		}
	}
	switch len(flat) {
	case 0:
		return Formula{Op: neutral}
	case 1:
		return flat[0]
	}
	return Formula{Op: op, Operands: flat}
}

func contains(all []Formula, f Formula) bool {
	return slices.ContainsFunc(all, func(g Formula) bool { return identical(f, g) })
}

// identical compares the structure of two formulas. The first two tests spare most calls the reflection.
func identical(f, g Formula) bool {
	return f.Op == g.Op && f.Field == g.Field && reflect.DeepEqual(f, g)
}

// Between is true where from least to most of the operands are.
func Between(least, most int, operands ...Formula) Formula {
	var open []Formula
	for _, operand := range operands {
		if operand.Op == True {
			least, most = least-1, most-1
		} else if operand.Op != False {
			open = append(open, operand)
		}
	}
	least, most = max(least, 0), min(most, len(open))
	switch {
	case least > most:
		return Constant(false)
	case least == 0 && most == len(open):
		return Constant(true)
	case least == len(open):
		return All(open...)
	case most == 0:
		return Negate(Any(open...))
	case least == 1 && most == len(open):
		return Any(open...)
	}
	return Formula{Op: Count, Operands: open, Min: least, Max: most}
}

// Substitute replaces each Has and In, and simplifies the result.
func (f Formula) Substitute(replace func(test Formula) Formula) Formula {
	if f.Op == Has || f.Op == In {
		return replace(f)
	}
	operands := lists.Map(f.Operands, func(operand Formula) Formula { return operand.Substitute(replace) })
	switch f.Op {
	case Not:
		return Negate(operands[0])
	case And:
		return All(operands...)
	case Or:
		return Any(operands...)
	case Count:
		return Between(f.Min, f.Max, operands...)
	}
	return f
}

// Holds evaluates f on an object's fields. A value that is compared must be spelt as encoding/json spells it.
func (f Formula) Holds(fields map[string]model.Value) bool {
	return f.Substitute(func(test Formula) Formula { return Constant(test.passes(fields[test.Field])) }).Op == True
}

// passes evaluates a Has or an In on its field's value, which is "" if the field is absent.
func (f Formula) passes(value model.Value) bool {
	if f.Op == Has {
		return value != "" && value != model.Null
	}
	return slices.Contains(f.Values, value)
}

// Tests lists each Has and In, from left to right.
func (f Formula) Tests() []Formula {
	if f.Op == Has || f.Op == In {
		return []Formula{f}
	}
	var tests []Formula
	for _, operand := range f.Operands {
		tests = append(tests, operand.Tests()...)
	}
	return tests
}

// Fields lists the fields that f tests, each once, from left to right.
func (f Formula) Fields() []string {
	var names []string
	for _, test := range f.Tests() {
		if !slices.Contains(names, test.Field) {
			names = append(names, test.Field)
		}
	}
	return names
}

// String spells f as in or(not(has(a)), in(type, "A")).
func (f Formula) String() string {
	var parts []string
	switch f.Op {
	case True, False:
		return string(f.Op)
	case Has, In:
		parts = append(parts, f.Field)
	case Count:
		parts = append(parts, fmt.Sprintf("%d..%d", f.Min, f.Max))
	}
	for _, value := range f.Values {
		parts = append(parts, string(value))
	}
	for _, operand := range f.Operands {
		parts = append(parts, operand.String())
	}
	return string(f.Op) + "(" + strings.Join(parts, ", ") + ")"
}
