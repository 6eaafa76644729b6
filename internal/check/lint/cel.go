package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/check/diff/celproof"
)

const validationsKey = "x-kubernetes-validations"

// crewWith is an example with some rules on a spec of two numbers. markers stand at the optional one.
func crewWith(markers string, rules ...string) Example {
	var text strings.Builder
	for _, rule := range rules {
		fmt.Fprintf(&text, "// +kubebuilder:validation:XValidation:rule=%q\n", rule)
	}
	return Example{Go: text.String() + "type WidgetSpec struct {\n\tMinCrew int32 `json:\"minCrew\"`\n" + markers + "\tMaxCrew *int32 `json:\"maxCrew,omitempty\"`\n}\n"}
}

func celMissingHasRule() Rule {
	return Rule{
		ID: "cel-missing-has", Set: Production,
		Reason: "A CEL rule that reads a field which is absent ends in the error \"no such key\", and the server refuses the object although the field is optional. " +
			"A messageExpression that does so is not shown. A test that the absent field would fail anyway, such as self.mode == 'TLS', is left alone.",
		Bad: crewWith("", "self.minCrew <= self.maxCrew"), Good: crewWith("", "!has(self.maxCrew) || self.minCrew <= self.maxCrew"),
		Check: eachSchema(func(n *schemaNode) (findings []Finding) {
			for i := range n.XValidations {
				findings = append(findings, absentRead(n, i)...)
			}
			return findings
		}),
	}
}

func absentRead(n *schemaNode, index int) []Finding {
	rule := n.XValidations[index]
	if field, found := celproof.AbsentRead(rule, n.JSONSchemaProps); found {
		if isOnlyDemanded(rule.Rule, field) {
			return nil
		}
		message := fmt.Sprintf("a rule of %s reads the optional %s without has(), so an object that lacks it is refused with \"no such key\"", n.title(), field)
		remedy := fmt.Sprintf("test has(%s) first, or %s", field, n.crd.spell("mark the field +required or give it a +default", "make the field required or give it a default"))
		return n.report(message, remedy, validationsKey, strconv.Itoa(index), "rule")
	}
	if rule.MessageExpression == "" {
		return nil
	}
	// The server works out the message only where the rule is false, and so does this rule.
	rule.Rule = fmt.Sprintf("(%s\n) ? true : size(%s\n) >= 0", rule.Rule, rule.MessageExpression)
	schema := *n.JSONSchemaProps
	schema.XValidations = slices.Clone(n.XValidations)
	schema.XValidations[index] = rule
	if field, found := celproof.AbsentRead(rule, &schema); found {
		message := fmt.Sprintf("a messageExpression of %s reads the optional %s without has(), so it is not shown for an object that lacks it", n.title(), field)
		return n.report(message, fmt.Sprintf("test has(%s) first, or leave the field out of the message", field), validationsKey, strconv.Itoa(index), "messageExpression")
	}
	return nil
}

func contradictoryRulesRule() Rule {
	return Rule{
		ID: "contradictory-rules", Set: Production,
		Reason: "The server takes CEL rules that no value can pass together, or along with the schema's keywords, and then refuses every object that has the value.",
		Bad:    crewWith("", "self.minCrew > 10", "self.minCrew < 5"), Good: crewWith("", "self.minCrew > 5", "self.minCrew < 10"),
		Check: eachSchema(func(n *schemaNode) []Finding {
			if len(n.XValidations) == 0 || n.isForbidden() {
				return nil
			}
			indexes := celproof.Contradiction(withoutDefaults(n.JSONSchemaProps))
			if len(indexes) == 0 {
				return nil
			}
			why := "its schema rules out " + quoteRules(n.XValidations, indexes)
			if len(indexes) > 1 {
				why = "the rules " + quoteRules(n.XValidations, indexes) + " cannot hold together"
			}
			return n.impossible(why, "correct or remove a rule", validationsKey, strconv.Itoa(indexes[0]), "rule")
		}),
	}
}

// isForbidden reports whether a rule is plainly false, which is how an author retires a field.
func (n *schemaNode) isForbidden() bool {
	return slices.ContainsFunc(n.XValidations, func(rule apiextensionsv1.ValidationRule) bool { return strings.TrimSpace(rule.Rule) == "false" })
}

func quoteRules(rules apiextensionsv1.ValidationRules, indexes []int) string {
	quoted := make([]string, len(indexes))
	for i, index := range indexes {
		quoted[i] = strconv.Quote(strings.Join(strings.Fields(rules[index].Rule), " "))
	}
	return strings.Join(quoted, " and ")
}
