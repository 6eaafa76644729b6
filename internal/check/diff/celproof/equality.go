package celproof

import (
	"reflect"
	"slices"
	"strings"
)

// The server compares two objects by their numbers of keys, and then by the keys of the left one. An unknown key or a
// null there matches any key that only the right one has. A set equals a list in any order, but only from the left.

// commutes reports whether a == b is sure to give the same result as b == a.
func commutes(a, b *term) bool {
	if isFlat(a) || isFlat(b) {
		return true
	}
	return a.before != nil && b.before != nil && !a.preserved && !b.preserved &&
		changeOf(a.before, b.before) != retyped && changeOf(a.after, b.after) != retyped &&
		!slices.ContainsFunc([]*schema{a.before, a.after, b.before, b.after}, holdsHiddenKeys)
}

// hasHiddenKeys reports whether an object may have keys that a rule cannot read, but that count when it is compared.
func hasHiddenKeys(s *schema) bool {
	for key, field := range s.Properties {
		if field.Nullable || strings.Contains(key, "__") {
			return true
		}
	}
	return isTrue(s.XPreserveUnknownFields) || s.XEmbeddedResource || s.AdditionalProperties != nil && s.AdditionalProperties.Schema == nil
}

// holdsHiddenKeys is hasHiddenKeys for a value and all inside it.
func holdsHiddenKeys(s *schema) bool {
	for _, field := range s.Properties {
		if holdsHiddenKeys(&field) {
			return true
		}
	}
	return hasHiddenKeys(s) || kindOf(s) == kindList && holdsHiddenKeys(s.Items.Schema) ||
		kindOf(s) == kindMap && holdsHiddenKeys(s.AdditionalProperties.Schema)
}

// addEqualParentFacts records that equal objects have equal fields. left and right are the same field in self and
// oldSelf, in either order.
func (p *prover) addEqualParentFacts(left, right *term) {
	holder := left.args[0].stored()
	follows := implies(p.present(left), all(p.present(right), p.is(equal(left, right), true)))
	if holder.before != nil && !holder.preserved && !hasHiddenKeys(holder.before) {
		follows = all(follows, implies(p.present(right), p.present(left)))
	}
	areEqual := p.is(equal(holder, right.args[0].stored()), true)
	p.assume(implies(all(p.exists(holder), p.exists(right.args[0]), areEqual), follows))
}

// comparesReshaped reports whether a term uses a whole list, map or object, so that the new schema may change its
// result.
func comparesReshaped(t *term) bool {
	if slices.ContainsFunc(t.args, comparesReshaped) {
		return true
	}
	switch t.op {
	case opField, opItem, opHas, opDefined, opOptional, opList, opIf, opSize, opAll, opFilter, opMap, opNot, opAnd, opOr:
		return false
	case opEqual:
		if a, b := t.args[0], t.args[1]; isFlat(a) || isFlat(b) || changeAlike(a, b) {
			return false
		}
	}
	return slices.ContainsFunc(t.args, func(arg *term) bool {
		return isReshaped(arg) || arg.kind == kindUnknown && strings.HasSuffix(arg.text, reshapedMark)
	})
}

// changeAlike reports whether two values are of one type, and so lose the same fields and gain the same defaults.
func changeAlike(a, b *term) bool {
	alike := func(a, b *schema) bool {
		return reflect.DeepEqual(a.Properties, b.Properties) && reflect.DeepEqual(a.Items, b.Items) &&
			reflect.DeepEqual(a.AdditionalProperties, b.AdditionalProperties)
	}
	return a.before != nil && b.before != nil && alike(a.before, b.before) && alike(a.after, b.after) &&
		changeOf(a.before, a.after) != retyped && changeOf(b.before, b.after) != retyped
}
