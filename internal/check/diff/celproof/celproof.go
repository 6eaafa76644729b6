// Package celproof proves from their syntax trees that CEL rules hold.
//
// A rule is first parsed into a term, in which fields are resolved against the schemas. The term is then translated
// into boolean formulas that say when it is true, false or an error. Last, a solver looks for a value that passes the
// old schema and fails the rule. If none can exist, the rule holds.
//
// An expression that the package does not understand becomes a free atom, which the solver may make true or false. That
// can lose a proof, but never gives a wrong one. CEL's cost limits are ignored.
//
// A comment that starts "x says that" describes the formula that x returns.
package celproof

import apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

type (
	schema         = apiextensionsv1.JSONSchemaProps
	validationRule = apiextensionsv1.ValidationRule
)

// Canonical returns a text for comparing rules, which is not CEL. Two rules get the same text if they differ only in
// spacing, quotes, parentheses, the names of loop variables, or an order of operands that cannot matter.
func Canonical(rule string) string {
	if t := parse(rule, variable(selfName), variable(oldSelfName)); t != nil {
		return t.text
	}
	return "unparsed " + rule
}

// ComparesChanged reports whether a rule compares whole lists, maps or objects, and the new schema may change the
// result. For example, two objects that differ in one field become equal when that field is pruned.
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
	// With a new default, an update that used to have no oldSelf now has one. No old rule has checked such an update.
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
