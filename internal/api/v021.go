package api

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// asV021 undoes what controller-gen has changed since v0.21, in one schema.
func asV021(props *apiextensionsv1.JSONSchemaProps, at site) {
	for name, property := range at.properties() {
		if property.Go != nil && property.Go.OptionalByOmitZero && !slices.Contains(props.Required, name) {
			props.Required = slices.Sorted(slices.Values(slices.Concat(props.Required, []string{name})))
		}
	}
	props.XValidations = slices.Clone(props.XValidations)
	for i, rule := range props.XValidations {
		props.XValidations[i].Rule = ruleAsV021(rule)
	}
}

// ruleAsV021 is the rule of a OneOf marker as v0.21 wrote it. Any other rule stays as it is.
func ruleAsV021(rule apiextensionsv1.ValidationRule) string {
	count, rest, _ := strings.Cut(rule.Message, " one of the fields in [")
	list, _, _ := strings.Cut(rest, "]")
	var tests []string
	for field := range strings.FieldsSeq(list) {
		tests = append(tests, "has(self."+field+")")
	}
	comparison := map[string]string{"exactly": " == 1", "at most": " <= 1", "at least": " >= 1"}[count]
	current := "(" + strings.Join(tests, "?1:0)+(") + "?1:0)" + comparison
	if count == "at least" {
		current = strings.Join(tests, "||")
	}
	if comparison == "" || rule.Rule != current {
		return rule.Rule
	}
	return "[" + strings.Join(tests, ",") + "].filter(x,x==true).size()" + comparison
}
