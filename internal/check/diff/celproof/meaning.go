package celproof

import (
	"fmt"
	"slices"

	"github.com/crd2x/crd2x/internal/lists"
)

// prover turns terms into formulas, and gathers the facts about the values that they mention.
type prover struct {
	self, oldSelf *term
	formulas      map[string]*formula
	facts         []*formula
	met           map[string]bool
	// filters has the filters that were counted, by the text of their collection.
	filters map[string][]*term
	// emptySets caches whether no string passes a set of tests.
	emptySets map[string]bool
}

func newProver(s *schema) *prover {
	p := &prover{
		self:      variable(selfName).at(s, s),
		oldSelf:   variable(oldSelfName).at(s, s),
		formulas:  map[string]*formula{},
		met:       map[string]bool{},
		filters:   map[string][]*term{},
		emptySets: map[string]bool{},
	}
	p.addFacts(p.self)
	return p
}

// shared builds the formula for a key only once. The solver compares formulas by address, so equal statements must
// share one.
func (p *prover) shared(key string, build func() *formula) *formula {
	if p.formulas[key] == nil {
		built := build()
		if p.formulas[key] == nil { // building may have asked for it too
			p.formulas[key] = built
		}
	}
	return p.formulas[key]
}

func (p *prover) atom(key string, meaning formula) *formula {
	return p.shared("atom "+key, func() *formula { return &meaning })
}

// free returns an atom of which nothing is known, so the solver may give it either value.
func (p *prover) free(key string) *formula { return p.atom(key, formula{}) }

// is says that a term gives true, or that it gives false. An error is neither.
func (p *prover) is(t *term, value bool) *formula {
	return p.shared(fmt.Sprint(value, " ", t.text), func() *formula {
		switch t.op {
		case opNot:
			return p.is(t.args[0], !value)
		case opAnd, opOr:
			operands := lists.Map(t.args, func(arg *term) *formula { return p.is(arg, value) })
			if value == (t.op == opAnd) {
				return all(operands...)
			}
			return some(operands...)
		case opIf:
			return p.either(t, func(branch *term) *formula { return p.is(branch, value) })
		case opAll:
			passes := p.every(t.args[0], fmt.Sprint(value, t.text), func(item *term) *formula {
				return negateUnless(value, p.is(t.body(item), value))
			})
			return all(p.iterable(t.args[0]), negateUnless(value, passes))
		}
		if t.kind != kindBool {
			return all(p.succeeds(t), p.free("bool "+t.text), negateUnless(value, p.free(t.text)))
		}
		return all(p.succeeds(t), negateUnless(value, p.shared("value "+t.text, func() *formula { return p.value(t) })))
	})
}

// either applies of to the branch that a conditional takes.
func (p *prover) either(t *term, of func(branch *term) *formula) *formula {
	return some(all(p.is(t.args[0], true), of(t.args[1])), all(p.is(t.args[0], false), of(t.args[2])))
}

// decides says that a term is true or false, and not an error.
func (p *prover) decides(t *term) *formula { return some(p.is(t, true), p.is(t, false)) }

// succeeds says that a term gives a value, and no error.
func (p *prover) succeeds(t *term) *formula {
	p.addFacts(t)
	return p.shared("succeeds "+t.text, func() *formula {
		switch t.op {
		case opLiteral, opVariable, opItem, opDefault:
			return truth(true)
		case opFailure:
			return truth(false)
		case opNot, opAnd, opOr, opAll:
			return p.decides(t)
		case opIf:
			return p.either(t, p.succeeds)
		case opOptional:
			return p.decides(t.args[0])
		case opCount:
			return all(lists.Map(t.args, p.decides)...)
		case opField:
			if t.args[0].before == nil {
				return all(p.succeeds(t.args[0]), some(p.is(presence(t), true), p.free("ok "+t.text)))
			}
			return all(p.succeeds(t.args[0]), p.succeeds(t.args[1]), p.present(t))
		case opHas:
			holder, key := t.args[0].args[0], t.args[0].args[1]
			if holder.before == nil {
				return all(p.succeeds(holder), p.free("ok "+t.text))
			}
			return all(p.succeeds(holder), p.succeeds(key))
		case opFilter, opMap:
			passes := p.decides
			if t.op == opMap {
				passes = p.succeeds
			}
			return all(p.iterable(t.args[0]), p.every(t.args[0], t.text, func(item *term) *formula { return passes(t.body(item)) }))
		case opAmong:
			return all(p.succeeds(t.args[0]), p.succeeds(t.args[1]))
		}
		if text, start, ok := tailOf(t); ok {
			return all(p.succeeds(text), not(p.less(size(text), literal(start))))
		}
		var needs []*formula
		if !t.lazy {
			needs = lists.Map(t.args, p.succeeds)
		}
		if !isTotal(t) {
			needs = append(needs, p.free("ok "+t.text))
		}
		return all(needs...)
	})
}

func (p *prover) present(field *term) *formula {
	if field.always {
		return truth(true)
	}
	return p.free("has " + field.text)
}

// isTotal reports whether a call succeeds whenever its arguments do.
func isTotal(t *term) bool {
	switch t.op {
	case opDefined, opList, "@position", "type":
		return true
	case opEqual:
		// The server's lists and maps fail when they are compared with something else.
		a, b := t.args[0], t.args[1]
		return a.kind.isScalar() && b.kind.isScalar() || a.kind == b.kind && a.kind != kindUnknown || isFlat(a) && isFlat(b)
	case opLess, opAtMost:
		return areOrdered(t.args[0], t.args[1])
	case opSize:
		return slices.Contains([]kind{kindString, kindList, kindMap}, t.args[0].kind)
	case "startsWith", "endsWith", "contains", "lowerAscii", "upperAscii", "trim", "split", "isIP", "isCIDR", "isURL", "isQuantity":
		return !slices.ContainsFunc(t.args, func(arg *term) bool { return arg.kind != kindString })
	}
	if isSum(t) {
		_, small := spanOf(t)
		return small
	}
	_, ok := patternOf(t)
	return ok
}

// isFlat reports whether a value is surely no list, map or object.
func isFlat(t *term) bool {
	return t.kind.isScalar() || t.op == "type" || t.op == opLiteral || t.before != nil && (t.before.XIntOrString || t.before.Type == "string") ||
		t.op == opVariable && slices.Contains([]string{"int", "string"}, t.text)
}

func (p *prover) iterable(t *term) *formula {
	if t.kind == kindList || t.kind == kindMap {
		return p.succeeds(t)
	}
	return all(p.succeeds(t), p.free("ok to loop "+t.text))
}

// every says that each item of a collection passes. A collection that fails with an error counts as empty.
func (p *prover) every(collection *term, key string, passes func(item *term) *formula) *formula {
	switch collection.op {
	case opList:
		return all(lists.Map(collection.args, passes)...)
	case opFilter:
		return p.every(collection.args[0], key, func(item *term) *formula { return implies(p.is(collection.body(item), true), passes(item)) })
	case opMap:
		return p.every(collection.args[0], key, func(item *term) *formula { return passes(collection.body(item)) })
	}
	return p.everyName(collection, key, func(name string) *formula { return passes(item(collection, name)) })
}

func (p *prover) everyName(collection *term, key string, passes func(name string) *formula) *formula {
	return p.shared("every "+key, func() *formula {
		return &formula{form: formEvery, collection: collection.text, instance: func(name string) *formula {
			return p.shared("instance "+name+" "+key, func() *formula { return passes(name) })
		}}
	})
}

func (p *prover) anyItem(collection *term, key string, passes func(item *term) *formula) *formula {
	return not(p.every(collection, key, func(item *term) *formula { return not(passes(item)) }))
}

// member says that a collection has an item with a name.
func (p *prover) member(collection, item string) *formula {
	return p.atom("member "+item+" "+collection, formula{collection: collection, item: item})
}
