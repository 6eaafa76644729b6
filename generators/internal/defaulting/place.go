package defaulting

import (
	"strconv"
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
