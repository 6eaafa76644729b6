package defaulting

import (
	"strconv"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// place is a variable that generated code can assign to.
type place struct {
	expr string
	// isPointee means that expr points to the variable.
	isPointee bool
	// loops counts the loops around it.
	loops int
}

func pointee(expr string) place { return place{expr: expr, isPointee: true} }

func (p place) value() string {
	if p.isPointee {
		return "*" + p.expr
	}
	return p.expr
}

func (p place) address() string {
	if p.isPointee {
		return p.expr
	}
	return "&" + p.expr
}

// operand is the value in a form that an index may follow.
func (p place) operand() string {
	if p.isPointee {
		return "(*" + p.expr + ")"
	}
	return p.expr
}

func (p place) field(name string) place { return place{expr: p.expr + "." + name, loops: p.loops} }

func (p place) dereference() place { return place{expr: p.operand(), isPointee: true, loops: p.loops} }

// items returns the head of a loop over a list, and the item in it.
func (p place) items() (head string, item place) {
	index := "i" + strconv.Itoa(p.loops)
	if p.loops < len("ijk") {
		index = "ijk"[p.loops : p.loops+1]
	}
	return "for " + index + " := range " + p.value(), place{expr: p.operand() + "[" + index + "]", loops: p.loops + 1}
}

// eachValue runs statements on a copy of each value of a map, and stores it.
func (p place) eachValue(body func(place) []statement, store bool) []statement {
	key, value := "key", "value"
	if p.loops > 0 {
		key, value = key+strconv.Itoa(p.loops), value+strconv.Itoa(p.loops)
	}
	statements := body(place{expr: value, loops: p.loops + 1})
	switch {
	case len(statements) == 0:
	case store:
		statements = append(statements, line(p.operand()+"["+key+"] = "+value)...)
	default:
		key = "_"
	}
	return block("for "+key+", "+value+" := range "+p.value(), statements)
}

func hasNil(t *goapi.Type) bool {
	t = t.Resolved()
	return t.Form == goapi.Pointer || t.Form == goapi.Slice || t.Form == goapi.Map || t.Form == goapi.Interface || t.Name == "any"
}

// zeroOf is the literal of a type's zero value, or "" if it has no simple one.
func zeroOf(t *goapi.Type) string {
	switch resolved := t.Resolved(); {
	case hasNil(t):
		return "nil"
	case resolved.Form != goapi.Builtin:
		return ""
	case resolved.Name == "string":
		return `""`
	case resolved.Name == "bool":
		return "false"
	}
	return "0"
}

// isZero spells the test for the zero value.
func (w *writer) isZero(t *goapi.Type, at place) string {
	switch zero := zeroOf(t); zero {
	case "":
		return w.imports.Add("reflect", "") + ".ValueOf(" + at.value() + ").IsZero()"
	case "false":
		return "!" + at.value()
	default:
		return at.value() + " == " + zero
	}
}
