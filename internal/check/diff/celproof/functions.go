package celproof

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/cel-go/common/operators"

	"github.com/crd2x/crd2x/internal/lists"
)

// apply gives the term of a call, whose receiver is its first argument.
func apply(function string, args []*term) *term {
	switch {
	case function == operators.Conditional:
		return conditional(args[0], args[1], args[2])
	case len(args) == 1:
		return applyUnary(function, args[0])
	case len(args) == 2:
		return applyBinary(function, args[0], args[1])
	}
	return opaque(function, args...)
}

func applyUnary(function string, a *term) *term {
	switch {
	case function == operators.LogicalNot:
		return negation(a)
	case function == "size":
		return size(a)
	case function == "none" && a.text == "optional":
		return optional(literal(false), failure())
	}
	return inBranches(a, func(a *term) *term {
		switch text, isText := a.stringLiteral(); {
		case function == "hasValue" && a.op == opOptional:
			return a.args[0]
		case function == "value" && a.op == opOptional:
			return conditional(a.args[0], a.args[1], failure())
		case function == "duration" && a.kind == kindDuration:
			return a
		case function == "duration" && isText:
			if length, err := time.ParseDuration(text); err == nil {
				return &term{op: opLiteral, kind: kindDuration, value: int64(length), text: "duration(" + length.String() + ")"}
			}
		}
		return opaque(function, a)
	})
}

func applyBinary(function string, a, b *term) *term {
	name, isName := b.stringLiteral()
	switch function {
	case operators.LogicalAnd:
		return junction(opAnd, a, b)
	case operators.LogicalOr:
		return junction(opOr, a, b)
	case operators.Equals:
		return equal(a, b)
	case operators.NotEquals:
		return negation(equal(a, b))
	case operators.Less:
		return ordered(opLess, a, b)
	case operators.LessEquals:
		return ordered(opAtMost, a, b)
	case operators.Greater:
		return ordered(opLess, b, a)
	case operators.GreaterEquals:
		return ordered(opAtMost, b, a)
	case operators.In:
		return inBoth(a, b, among)
	case operators.Index:
		return inBoth(a, b, index)
	case operators.Add:
		if left, right := counted(a), counted(b); left != nil && right != nil {
			return node(opCount, kindInt, sorted(slices.Concat(left, right))...)
		}
	case operators.OptSelect, operators.OptIndex:
		if isName && (function == operators.OptSelect || a.kind == kindMap) {
			return optionalField(a, name)
		}
	case "startsWith", "endsWith", "contains", "matches":
		return inBranches(a, func(a *term) *term { return opaque(function, a, b) })
	case "of":
		if a.text == "optional" {
			return optional(defined(b), b)
		}
	case "orValue":
		if a.op == opOptional {
			return conditional(a.args[0], a.args[1], b)
		}
	}
	return opaque(function, a, b)
}

func inBoth(a, b *term, operation func(a, b *term) *term) *term {
	return inBranches(a, func(a *term) *term { return inBranches(b, func(b *term) *term { return operation(a, b) }) })
}

// opaque is a call that the prover does not interpret. It knows that equal arguments give equal results, and sometimes
// the result's type.
func opaque(function string, args ...*term) *term {
	t := node(function, resultKind(function, args), args...)
	t.lazy = function == "or" || function == "orValue" || function == operators.OptIndex || function == operators.Index && args[0].kind == kindUnknown
	t.markReshaped()
	return t
}

func resultKind(function string, args []*term) kind {
	switch function {
	case "startsWith", "endsWith", "contains", "matches", "isIP", "isCIDR", "isURL", "isQuantity", "hasValue", operators.In:
		return kindBool
	case "int", "indexOf", "lastIndexOf", "family", "prefixLength", "compareTo":
		return kindInt
	case "string", "lowerAscii", "upperAscii", "trim", "substring", "replace", "getScheme", "getHost", "getHostname":
		return kindString
	case "duration":
		return kindDuration
	case "timestamp":
		return kindTimestamp
	case "split":
		return kindList
	case operators.Add, operators.Subtract, operators.Multiply, operators.Divide, operators.Modulo:
		if k := args[0].kind; k == args[1].kind && (k == kindInt || k == kindString || k == kindList) {
			return k
		}
	}
	return kindUnknown
}

// counted returns the conditions in a sum such as `(a ? 1 : 0) + (b ? 1 : 0)`, or nil for any other term.
func counted(t *term) []*term {
	switch zero, one := int64(0), int64(1); {
	case t.op == opCount:
		return t.args
	case t.kind != kindInt:
		return nil
	case t.isLiteral(zero) || t.isLiteral(one):
		return []*term{literal(t.value == one)}
	case t.op == opIf && t.args[1].isLiteral(one) && t.args[2].isLiteral(zero):
		return t.args[:1]
	case t.op == opIf && t.args[1].isLiteral(zero) && t.args[2].isLiteral(one):
		return []*term{negation(t.args[0])}
	}
	return nil
}

func size(t *term) *term {
	return inBranches(t, func(t *term) *term {
		switch text, isText := t.stringLiteral(); {
		case isText:
			return literal(int64(utf8.RuneCountInString(text)))
		case t.op == opList:
			return provided(t, literal(int64(len(t.args))))
		case t.op == opFilter && t.args[0].op == opList:
			return provided(t.args[0], node(opCount, kindInt, sorted(lists.Map(t.args[0].args, t.body))...))
		}
		return node(opSize, kindInt, t)
	})
}

func ordered(op string, a, b *term) *term {
	return inBoth(a, b, func(a, b *term) *term { return node(op, kindBool, a, b) })
}

func equal(a, b *term) *term {
	return inBoth(a, b, func(a, b *term) *term {
		switch {
		case a.op == opOptional && b.op == opOptional:
			values := conditional(b.args[0], equal(a.args[1], b.args[1]), literal(false))
			return conditional(a.args[0], values, negation(b.args[0]))
		case a.op == opLiteral && b.op == opLiteral && a.kind == b.kind && a.kind != kindUnknown:
			return literal(a.value == b.value)
		case a.text == b.text && (a.before != nil || a.op == opDefault):
			return defined(a)
		case a.kind == kindList && b.op == opList && len(b.args) == 0:
			return equal(size(a), literal(int64(0)))
		}
		twins := strings.Replace(a.text, oldSelfName, selfName, 1) == strings.Replace(b.text, oldSelfName, selfName, 1)
		if b.text < a.text && commutes(a, b) {
			a, b = b, a
		}
		t := node(opEqual, kindBool, a, b)
		t.markReshaped()
		if twins && a.before != nil && b.before != nil && changeOf(a.before, a.after) == normalised {
			// Equal values stay equal when both are pruned and get defaults.
			return junction(opOr, t, equal(a.stored(), b.stored()))
		}
		return t
	})
}

// among is `value in collection`.
func among(value, collection *term) *term {
	switch {
	case collection.kind == kindMap && collection.before != nil && value.kind == kindString:
		return presence(entry(collection, value))
	case collection.op == opList && len(collection.args) > 0 && value.kind != kindList:
		return provided(collection, junction(opOr, lists.Map(collection.args, func(item *term) *term { return equal(value, item) })...))
	case collection.kind == kindList && collection.before != nil && value.kind.isScalar():
		return node(opAmong, kindBool, value, collection, item(collection, "")) // the item's text shows a change of its type
	}
	t := opaque(operators.In, value, collection)
	t.lazy = true
	return t
}
