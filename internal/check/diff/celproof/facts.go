package celproof

import (
	"slices"
	"strconv"
	"strings"
)

// isUpdate says that there is an old value.
func isUpdate() *term { return &term{op: opVariable, kind: kindBool, text: "@update"} }

// rule returns a rule's term, and the condition under which the server runs the rule. oldSelf is nil where the old
// value is not known.
func (p *prover) rule(rule validationRule, self, oldSelf *term) (t *term, runs *formula) {
	switch {
	case !isTransition(rule):
		return parse(rule.Rule, self, failure()), truth(true)
	case oldSelf == nil:
		return nil, nil
	case isTrue(rule.OptionalOldSelf):
		return parse(rule.Rule, self, optional(reachable(oldSelf), oldSelf)), truth(true)
	}
	return parse(rule.Rule, self, oldSelf), p.is(reachable(oldSelf), true)
}

// reachable returns a term that is true if a part of oldSelf exists, and false otherwise. It never fails.
func reachable(t *term) *term {
	if t.op == opField {
		return junction(opAnd, reachable(t.args[0]), presence(t))
	}
	return isUpdate()
}

// exists says that a stored value is really there.
func (p *prover) exists(t *term) *formula {
	return p.shared("exists "+t.text, func() *formula {
		switch name, _ := t.value.(string); {
		case t.op == opField && t.always && t.args[1].op == opItem:
			return p.exists(t.args[1])
		case t.op == opField:
			return all(p.exists(t.args[0]), p.succeeds(t))
		case t.op == opItem:
			return p.member(t.args[0].text, name)
		case t.text == oldSelfName:
			return p.is(isUpdate(), true)
		}
		return truth(true)
	})
}

// addFacts records what the old schema's keywords and rules guarantee about a term, the first time that it comes up.
func (p *prover) addFacts(t *term) {
	if p.met[t.text] {
		return
	}
	p.met[t.text] = true
	if t.op == opSize && t.args[0].kind != kindString {
		p.addSizeFacts(t)
	}
	if isSum(t) {
		p.addSumFacts(t)
	}
	if t.before == nil {
		return
	}
	t = t.stored()
	p.assume(implies(p.exists(t), p.keywords(t, t.before, false)))
	for _, rule := range t.before.XValidations {
		if condition, runs := p.rule(rule, t, counterpart(t, p.self, p.oldSelf)); condition != nil {
			p.assume(implies(all(p.exists(t), runs), p.is(condition, true)))
		}
	}
	if name, _ := t.value.(string); t.op == opItem {
		p.addFacts(t.args[0])
		if position, err := strconv.ParseInt(name, 10, 64); err == nil {
			p.assume(implies(all(p.exists(t.args[0]), p.is(ordered(opLess, literal(position), size(t.args[0])), true)), p.exists(t)))
		}
	}
	if current := counterpart(t, p.oldSelf, p.self); current != nil && t.op == opField {
		p.addEqualParentFacts(t, current)
		p.addEqualParentFacts(current, t)
	}
}

func (p *prover) assume(fact *formula) { p.facts = append(p.facts, fact) }

// counterpart finds the same path under another root: given self.a.b, self and oldSelf, it returns oldSelf.a.b. It
// returns nil for a path through a list.
func counterpart(t, from, to *term) *term {
	if t.text == from.text {
		return to
	}
	if t.op != opField {
		return nil
	}
	key, isKey := t.args[1].stringLiteral()
	holder := counterpart(t.args[0], from, to)
	switch {
	case holder == nil || !isKey:
		return nil
	case holder.kind == kindMap:
		return entry(holder, t.args[1])
	}
	_, value := property(holder, key)
	return value
}

// addSizeFacts records how the size of a collection relates to its items, and the size of a filter to that of its
// input.
func (p *prover) addSizeFacts(t *term) {
	collection, zero := t.args[0], literal(int64(0))
	p.assume(not(p.less(t, zero)))
	if collection.kind != kindList && collection.kind != kindMap {
		return
	}
	p.assume(iff(p.less(zero, t), p.anyItem(collection, "in "+t.text, func(*term) *formula { return truth(true) })))
	if collection.op != opFilter || collection.args[0].before == nil {
		return
	}
	whole := collection.args[0]
	p.addFacts(size(whole))
	p.assume(not(p.less(size(whole), t)))
	if picksByKeys(collection) {
		p.assume(not(p.less(literal(int64(1)), t)))
	}
	// One filter keeps more than another only if it keeps an item that the other drops.
	for _, other := range p.filters[whole.text] {
		if (whole.after == whole.before) != (other.args[0].after == other.args[0].before) { // one filter is from an old rule, and the other from a new one
			p.assume(p.filterSizeFact(collection, other))
			p.assume(p.filterSizeFact(other, collection))
		}
	}
	p.filters[whole.text] = append(p.filters[whole.text], collection)
}

// picksByKeys reports whether a filter keeps at most one item, because it compares each key of a list of type map with
// a fixed value. An example is `self.filter(c, c.type == 'Ready')`.
func picksByKeys(filter *term) bool {
	list := filter.args[0]
	candidate := item(list, "@picked")
	if listType(list.before) != "map" || candidate.before == nil {
		return false
	}
	conditions := []*term{filter.body(candidate)}
	if conditions[0].op == opAnd {
		conditions = conditions[0].args
	}
	return !slices.ContainsFunc(list.before.XListMapKeys, func(name string) bool {
		_, key := property(candidate, name)
		fixes := func(a, b *term) bool {
			return a.text == key.text && (a.kind == kindString || a.kind == kindInt) && b.kind == a.kind && !strings.Contains(b.text, candidate.text)
		}
		return !key.always || !slices.ContainsFunc(conditions, func(c *term) bool {
			return c.op == opEqual && (fixes(c.args[0], c.args[1]) || fixes(c.args[1], c.args[0]))
		})
	})
}

// filterSizeFact says that if the filter a keeps more items than the filter b, then a keeps some item that b drops.
func (p *prover) filterSizeFact(a, b *term) *formula {
	extra := not(p.everyName(a.args[0], a.text+" beyond "+b.text, func(name string) *formula {
		return implies(p.is(a.body(item(a.args[0], name)), true), p.is(b.body(item(b.args[0], name)), true))
	}))
	return implies(p.less(size(b), size(a)), extra)
}
