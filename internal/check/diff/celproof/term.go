package celproof

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// term is an expression in normal form. Terms with the same text have the same value, or both fail.
type term struct {
	// op is one of the constants below, or the name of a function.
	op   string
	args []*term
	text string
	kind kind
	// value is the JSON value of a literal or a default, or the name of an item.
	value any
	// body gives a macro's expression for an item.
	body func(item *term) *term
	// before and after are the schemas of a stored value: the one that stored it, and the one by which it is read.
	before, after *schema
	// preserved is true if the stored value may have fields that its schema lacks.
	preserved bool
	// always is true for a field that is present whenever its holder is.
	always bool
	// lazy is true for a call that may succeed though an argument fails.
	lazy bool
}

const (
	opLiteral  = "@literal"
	opVariable = "@variable"
	opDefault  = "@default"
	opItem     = "@item"
	opField    = "@field"
	opHas      = "@has"
	opFailure  = "@failure"
	// opDefined is true, unless its argument fails.
	opDefined = "@defined"
	// opOptional is a CEL optional. Its first argument says whether it has a value, and its second is that value.
	opOptional = "@optional"
	// opCount is the number of its arguments that are true.
	opCount  = "@count"
	opList   = "@list"
	opNot    = "@not"
	opAnd    = "@and"
	opOr     = "@or"
	opIf     = "@if"
	opEqual  = "@equal"
	opLess   = "@less"
	opAtMost = "@atMost"
	opAmong  = "@among"
	opSize   = "@size"
	opAll    = "@all"
	opFilter = "@filter"
	opMap    = "@map"
)

// kind is a term's CEL type, as far as it is known.
type kind int

const (
	kindUnknown kind = iota
	kindBool
	kindInt
	kindDouble
	kindString
	kindDuration
	kindTimestamp
	kindList
	kindMap
	kindObject
)

func (k kind) isNumber() bool { return k == kindInt || k == kindDouble }
func (k kind) isScalar() bool { return k >= kindBool && k <= kindTimestamp }

func node(op string, k kind, args ...*term) *term {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.text
	}
	return &term{op: op, kind: k, args: args, text: op + "(" + strings.Join(texts, ", ") + ")"}
}

func variable(name string) *term { return &term{op: opVariable, text: name} }

func failure() *term { return node(opFailure, kindUnknown) }

func literal(value any) *term {
	t := &term{op: opLiteral, value: value, text: fmt.Sprintf("%T(%#v)", value, value)}
	switch value := value.(type) {
	case bool:
		t.kind = kindBool
	case int64:
		t.kind = kindInt
	case float64:
		t.kind = kindDouble
	case string:
		t.kind, t.text = kindString, strconv.Quote(value)
	}
	return t
}

func (t *term) isLiteral(value any) bool { return t.op == opLiteral && t.value == value }

func (t *term) stringLiteral() (string, bool) {
	text, ok := t.value.(string)
	return text, ok && t.op == opLiteral
}

// exactLimit bounds the whole numbers that a float64 tells from their neighbours.
const exactLimit = 1 << 53

// number is the value of a numeric literal, if a float64 holds it exactly.
func (t *term) number() (float64, bool) {
	if t.op != opLiteral {
		return 0, false
	}
	if whole, ok := t.value.(int64); ok {
		return float64(whole), -exactLimit < whole && whole < exactLimit
	}
	value, ok := t.value.(float64)
	return value, ok && -exactLimit < value && value < exactLimit
}

func sorted(terms []*term) []*term {
	return slices.SortedStableFunc(slices.Values(terms), func(a, b *term) int { return strings.Compare(a.text, b.text) })
}

func distinct(terms []*term) []*term {
	return slices.CompactFunc(sorted(terms), func(a, b *term) bool { return a.text == b.text })
}

func negation(t *term) *term {
	switch {
	case t.op == opLiteral && t.kind == kindBool:
		return literal(t.value == false)
	case t.op == opNot && t.args[0].kind == kindBool:
		return t.args[0]
	}
	return node(opNot, kindBool, t)
}

// junction joins terms with opAnd or opOr. It sorts them, because in CEL their order affects neither the result nor
// whether there is an error.
func junction(op string, terms ...*term) *term {
	decisive := op == opOr
	var operands []*term
	for _, t := range terms {
		switch {
		case t.isLiteral(decisive):
			return t
		case t.op == op:
			operands = append(operands, t.args...)
		case !t.isLiteral(!decisive):
			operands = append(operands, t)
		}
	}
	operands = distinct(operands)
	switch {
	case len(operands) == 0:
		return literal(!decisive)
	case len(operands) == 1 && operands[0].kind == kindBool:
		return operands[0]
	}
	return node(op, kindBool, operands...)
}

func conditional(condition, yes, no *term) *term {
	switch {
	case condition.isLiteral(true):
		return yes
	case condition.isLiteral(false):
		return no
	case condition.op == opNot:
		return conditional(condition.args[0], no, yes)
	}
	t := node(opIf, kindUnknown, condition, yes, no)
	if yes.kind == no.kind || no.op == opFailure {
		t.kind = yes.kind
	}
	return t
}

// inBranches moves an operation into the branches of a conditional, where it can be simplified: size(c ? "a" : "bb")
// becomes c ? 1 : 2. The operation must fail whenever its argument does.
func inBranches(t *term, operation func(*term) *term) *term {
	switch t.op {
	case opFailure:
		return t
	case opIf:
		return conditional(t.args[0], inBranches(t.args[1], operation), inBranches(t.args[2], operation))
	}
	return operation(t)
}

func defined(t *term) *term {
	switch {
	case t.op == opLiteral || t.op == opVariable || t.op == opItem || t.op == opDefault:
		return literal(true)
	case t.op == opField && t.always && t.args[1].op == opLiteral:
		return defined(t.args[0])
	case t.op == opList && !slices.ContainsFunc(t.args, func(item *term) bool { return !defined(item).isLiteral(true) }):
		return literal(true)
	}
	return node(opDefined, kindBool, t)
}

// provided returns result, but fails whenever needed fails.
func provided(needed, result *term) *term { return conditional(defined(needed), result, failure()) }

func optional(present, value *term) *term { return node(opOptional, kindUnknown, present, value) }
