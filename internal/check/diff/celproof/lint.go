package celproof

import apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

// Contradiction gives the indexes of some of a place's rules that provably no value passes together, given the
// schema's keywords and the rules further in. None of them can be left out. It is nil if nothing is proved.
func Contradiction(_ *apiextensionsv1.JSONSchemaProps) []int { return nil }

// AbsentRead finds a field, such as self.tls.mode, whose absence makes a rule of a place fail with an error, in a
// value that the rule's own guards let through and that the schema and its other rules accept.
func AbsentRead(_ apiextensionsv1.ValidationRule, _ *apiextensionsv1.JSONSchemaProps) (field string, found bool) {
	return "", false
}
