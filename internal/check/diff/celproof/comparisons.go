package celproof

import (
	"fmt"
	"math"

	"github.com/crd2x/crd2x/internal/lists"
)

// value says that a boolean term is true, given that it succeeds.
func (p *prover) value(t *term) *formula {
	switch t.op {
	case opLiteral:
		return truth(t.value == true)
	case opDefined:
		return truth(true)
	case opHas:
		return p.present(t.args[0])
	case opEqual:
		return p.equal(t)
	case opLess, opAtMost:
		if a, b := t.args[0], t.args[1]; areOrdered(a, b) {
			if t.op == opLess {
				return p.less(a, b)
			}
			return not(p.less(b, a))
		}
	case opAmong:
		return p.anyItem(t.args[1], t.text, func(item *term) *formula { return p.is(equal(t.args[0], item), true) })
	}
	if pattern, ok := patternOf(t); ok {
		return p.test(t.args[0], stringTest{pattern: &pattern})
	}
	return p.free(t.text)
}

// areOrdered reports whether two values lie in one total order. A double of a known kind is never NaN.
func areOrdered(a, b *term) bool {
	return a.kind.isNumber() && b.kind.isNumber() || a.kind == b.kind && a.kind.isScalar() && a.kind != kindBool
}

func (p *prover) equal(t *term) *formula {
	a, b := t.args[0], t.args[1]
	if a.op == opLiteral {
		a, b = b, a
	}
	switch text, isText := b.stringLiteral(); {
	case a.kind == kindBool && b.kind == kindBool:
		return iff(p.is(a, true), p.is(b, true))
	case a.kind == kindString && isText:
		return p.test(a, stringTest{values: []string{text}})
	case a.kind == kindString && b.kind == kindString:
		return p.atom(t.text, formula{same: &textPair{a.text, b.text}})
	case areOrdered(a, b):
		return all(not(p.less(a, b)), not(p.less(b, a)))
	}
	return p.free(t.text)
}

func (p *prover) less(a, b *term) *formula {
	low, isLow := a.number()
	high, isHigh := b.number()
	switch {
	case isLow && isHigh:
		return truth(low < high)
	case isLow && isCount(b):
		return p.countAtLeast(b, int64(math.Floor(low))+1)
	case isHigh && isCount(a):
		return not(p.countAtLeast(a, int64(math.Ceil(high))))
	case a.kind != b.kind && !isLow && !isHigh:
		return p.free(a.text + " < " + b.text) // large integers are rounded when they are compared with doubles
	}
	return p.atom(a.text+" < "+b.text, formula{less: &termPair{a, b}})
}

// isCount reports whether a term is a number of true conditions, or the length of a string.
func isCount(t *term) bool { return t.op == opCount || t.op == opSize && t.args[0].kind == kindString }

// countAtLeast says that a term for which isCount is true has at least a given value.
func (p *prover) countAtLeast(count *term, least int64) *formula {
	switch {
	case least <= 0:
		return truth(true)
	case count.op == opSize:
		return p.test(count.args[0], stringTest{length: least})
	}
	return p.shared(fmt.Sprint("reaches ", least, count.text), func() *formula {
		conditions := lists.Map(count.args, func(arg *term) *formula { return p.is(arg, true) })
		return atLeast(int(min(least, int64(len(conditions))+1)), conditions...)
	})
}

func (p *prover) test(subject *term, test stringTest) *formula {
	if text, ok := subject.stringLiteral(); ok {
		return truth(test.passes(text))
	}
	if text, start, ok := tailOf(subject); ok && test.pattern != nil {
		if whole, ok := shifted(*test.pattern, start); ok {
			return p.test(text, stringTest{pattern: &whole})
		}
	}
	test.subject = subject.text
	return p.atom(test.String(), formula{test: &test})
}
