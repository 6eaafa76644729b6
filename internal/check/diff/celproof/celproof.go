// Package celproof proves from their syntax trees that CEL rules hold.
//
// A rule becomes a term, in which fields are resolved against the schemas. A term becomes formulas that say where it is
// true, false or an error. A solver then looks for a value that meets the schema's facts and breaks the rule.
// What is not understood becomes a free atom, which can lose a proof but never make one. Cost limits are left aside.
package celproof

import apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

type (
	schema         = apiextensionsv1.JSONSchemaProps
	validationRule = apiextensionsv1.ValidationRule
)

// Canonical spells a rule so that rules which differ only in spacing, quotes, brackets, names of variables or an
// order of operands that counts for no type have the same text. The text is for comparing, and is not CEL.
func Canonical(rule string) string {
	if t := parse(rule, variable(selfName), variable(oldSelfName)); t != nil {
		return t.text
	}
	return "unparsed " + rule
}

// ComparesChanged reports whether a rule compares whole lists, maps or objects that the new schema may set apart or
// make equal.
func ComparesChanged(rule apiextensionsv1.ValidationRule, before, after *apiextensionsv1.JSONSchemaProps) bool {
	t, _ := newProver(&schema{}).rule(rule, variable(selfName).at(before, after), variable(oldSelfName).at(before, after))
	return t == nil || comparesReshaped(t)
}

// Holds reports whether it is proved that a rule of the new schema passes every value that the old schema stores, and
// every update that the old schema allows. Both schemas describe the place of the rule. A root must be marked as an
// embedded resource, since it has the same implicit fields.
func Holds(rule apiextensionsv1.ValidationRule, before, after *apiextensionsv1.JSONSchemaProps) bool {
	if before == nil || after == nil {
		return false
	}
	// A new default gives an old value to updates that had none, and that no old rule has judged.
	if isTransition(rule) && before.Default == nil && after.Default != nil {
		return false
	}
	p := newProver(before)
	t, runs := p.rule(rule, variable(selfName).at(before, after), variable(oldSelfName).at(before, after))
	if t == nil {
		return false
	}
	result, _ := p.solve(all(runs, not(p.is(t, true))))
	return result == impossible
}
