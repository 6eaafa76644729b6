package celproof

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/lists"
)

// Contradiction finds rules of a schema that no new value can pass together, given the schema's keywords and the rules
// of its fields. It returns their indexes, of which none can be left out, or nil if it proves no contradiction.
func Contradiction(s *apiextensionsv1.JSONSchemaProps) []int {
	refusesAll := func(indexes []int) bool {
		part := *s
		part.XValidations = lists.Map(indexes, func(i int) validationRule { return s.XValidations[i] })
		p := newProver(&part)
		result, _ := p.solve(p.is(isUpdate(), false))
		return result == impossible
	}
	var indexes []int
	for i := range s.XValidations {
		indexes = append(indexes, i)
	}
	if len(indexes) == 0 || !refusesAll(indexes) {
		return nil
	}
	for i := len(indexes) - 1; i >= 0; i-- {
		if fewer := slices.Concat(indexes[:i], indexes[i+1:]); refusesAll(fewer) {
			indexes = fewer
		}
	}
	return indexes
}

// AbsentRead finds an optional field, such as self.tls.mode, that a rule may read when it is absent, which fails with
// "no such key". It considers the rule's own guards, the schema and its other rules. It does not see the rules of
// enclosing objects, which may forbid the absence.
func AbsentRead(rule apiextensionsv1.ValidationRule, s *apiextensionsv1.JSONSchemaProps) (field string, found bool) {
	bare := *s
	bare.XValidations = nil
	p := newProver(&bare)
	t, runs := p.rule(rule, p.self, p.oldSelf)
	if t == nil {
		return "", false
	}
	question := []*formula{runs, p.missesField(t)}
	// Most rules guard themselves, which is quick to see without the others.
	if result, _ := p.solve(all(question...)); result == impossible {
		return "", false
	}
	// Assume only that the other rules are not false. If they had to be true, two rules with the same fault would hide
	// each other.
	for _, other := range s.XValidations {
		if condition, runs := p.rule(other, p.self, p.oldSelf); condition != nil {
			question = append(question, implies(runs, not(p.is(condition, false))))
		}
		if condition, _ := p.rule(other, p.oldSelf, nil); condition != nil {
			question = append(question, implies(p.exists(p.oldSelf), not(p.is(condition, false))))
		}
	}
	if result, beliefs := p.solve(all(question...)); result == possible {
		for _, b := range beliefs {
			if b.absent != nil && b.value {
				return pathOf(b.absent), true
			}
		}
	}
	return "", false
}

// missesField says that a term fails, and that the read of an absent field is to blame.
func (p *prover) missesField(t *term) *formula {
	var reasons []*formula
	switch {
	case t.lazy:
	case t.op == opIf:
		reasons = append(reasons, p.missesField(t.args[0]), p.either(t, p.missesField))
	case t.op == opOptional || t.op == opItem:
		reasons = append(reasons, p.missesField(t.args[0]))
	case t.op == opHas:
		reasons = lists.Map(t.args[0].args, p.missesField)
	case t.body != nil:
		inBody := p.anyItem(t.args[0], "misses "+t.text, func(item *term) *formula { return p.missesField(t.body(item)) })
		reasons = append(reasons, p.missesField(t.args[0]), inBody)
	default:
		reasons = lists.Map(t.args, p.missesField)
	}
	if t.op == opField && t.before != nil && t.args[0].kind == kindObject && !isImplicitField(t) {
		reasons = append(reasons, all(p.succeeds(t.args[0]), not(p.present(t)), &formula{absent: t}))
	}
	return all(some(reasons...), not(p.succeeds(t)))
}

// isImplicitField reports whether the server may set a field that is not required.
func isImplicitField(t *term) bool {
	key, _ := t.args[1].stringLiteral()
	_, isResource := t.args[0].before.Properties["metadata"]
	return isImplicit(t.args[0], key) && (isResource || t.args[0].op == opField)
}

// pathOf returns the path of a stored value for a message, as in self.disks[].size.
func pathOf(t *term) string {
	switch t.op {
	case opField:
		if key, ok := t.args[1].stringLiteral(); ok {
			return pathOf(t.args[0]) + "." + key
		}
		return pathOf(t.args[0]) + "[]"
	case opItem:
		return pathOf(t.args[0]) + "[]"
	}
	return t.text
}
