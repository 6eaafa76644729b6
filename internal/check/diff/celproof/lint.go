package celproof

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/lists"
)

// Contradiction gives the indexes of some of a place's rules that provably no new value passes together, given the
// schema's keywords and the rules further in. None of them can be left out. It is nil if nothing is proved.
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

// AbsentRead finds a field, such as self.tls.mode, whose absence makes a rule of a place fail with an error, in a
// value that the rule's own guards let through and that neither the schema nor another rule refuses.
// Rules further out are not known here, and may refuse that value.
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
	// The others need not be true, or two rules with the same fault would hide each other.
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

// pathOf spells a stored value for people.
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
