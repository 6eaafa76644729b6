package lint

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/check/diff/celproof"
	"github.com/crd2x/crd2x/internal/lists"
)

const validationsKey = "x-kubernetes-validations"

// exampleWithRules is an example with some rules on a spec of two numbers.
func exampleWithRules(rules ...string) Example {
	var text strings.Builder
	for _, rule := range rules {
		fmt.Fprintf(&text, "// +kubebuilder:validation:XValidation:rule=%q\n", rule)
	}
	return Example{Go: text.String() + "type WidgetSpec struct {\n\tMinCrew int32 `json:\"minCrew\"`\n\tMaxCrew *int32 `json:\"maxCrew,omitempty\"`\n}\n"}
}

func celMissingHasRule() Rule {
	return Rule{
		ID: "cel-missing-has", Set: Production,
		Reason: "A CEL rule that reads a field which is absent ends in the error \"no such key\", and the server refuses the object although the field is optional. " +
			"A messageExpression that does so is not shown. Where the rule is meant to demand the field, as in size(self.hosts) > 0, the user gets that error in front of the rule's message.",
		Bad: exampleWithRules("self.minCrew <= self.maxCrew"), Good: exampleWithRules("!has(self.maxCrew) || self.minCrew <= self.maxCrew"),
		Check: absentReads,
	}
}

func absentReads(subject *Subject) []Finding {
	var versions []*schemaTree
	suspects := map[*schemaTree][]suspect{}
	absentFields := oncePerSchema(func(schema *apiextensionsv1.JSONSchemaProps) (fields []string) {
		for _, rule := range schema.XValidations {
			field, _ := celproof.AbsentRead(rule, schema)
			fields = append(fields, field)
		}
		return fields
	})
	findings := eachSchema(func(n *schemaNode) (findings []Finding) {
		if len(n.XValidations) == 0 {
			return nil
		}
		for i, field := range absentFields(n.JSONSchemaProps) {
			if field == "" {
				findings = append(findings, absentInMessage(n, i)...)
			} else {
				versions = append(versions, n.schemaTree)
				suspects[n.schemaTree] = append(suspects[n.schemaTree], suspect{n, i, field})
			}
		}
		return findings
	})(subject)
	for _, version := range slices.Compact(versions) {
		for _, s := range confirmed(suspects[version]) {
			message := fmt.Sprintf("a rule of %s reads the optional %s without has(), so an object that lacks it is refused with \"no such key\"", s.node.title(), s.field)
			remedy := "test for it with has() first, or " + version.crd.forSource("mark the field +required or give it a +default", "make the field required or give it a default")
			if isOnlyDemanded(s.node.XValidations[s.index].Rule, s.field) {
				remedy = "if the rule is meant to demand the field, put has() and && before the test: the same objects are refused, with a plain message"
			}
			findings = append(findings, s.node.report(message, remedy, validationsKey, strconv.Itoa(s.index), "rule")...)
		}
	}
	return findings
}

// oncePerSchema caches a function of a schema, since versions and shared types repeat the same schema. The result is
// not safe for concurrent use.
func oncePerSchema[T any](prove func(*apiextensionsv1.JSONSchemaProps) T) func(*apiextensionsv1.JSONSchemaProps) T {
	answers := map[[sha256.Size]byte]T{}
	return func(schema *apiextensionsv1.JSONSchemaProps) T {
		encoded, _ := schema.Marshal() // its protobuf form, in which keys are sorted, and which cannot fail
		key := sha256.Sum256(encoded)
		if _, ok := answers[key]; !ok {
			answers[key] = prove(schema)
		}
		return answers[key]
	}
}

func absentInMessage(n *schemaNode, index int) []Finding {
	rule := n.XValidations[index]
	if rule.MessageExpression == "" {
		return nil
	}
	// The server evaluates the message only when the rule is false, so ask about a rule that does the same.
	rule.Rule = fmt.Sprintf("(%s\n) ? true : size(%s\n) >= 0", rule.Rule, rule.MessageExpression)
	schema := *n.JSONSchemaProps
	schema.XValidations = slices.Clone(n.XValidations)
	schema.XValidations[index] = rule
	if field, found := celproof.AbsentRead(rule, &schema); found {
		message := fmt.Sprintf("a messageExpression of %s reads the optional %s without has(), so it is not shown for an object that lacks it", n.title(), field)
		return n.report(message, "test for it with has() first, or leave it out of the message", validationsKey, strconv.Itoa(index), "messageExpression")
	}
	return nil
}

func contradictoryRulesRule() Rule {
	return Rule{
		ID: "contradictory-rules", Set: Production,
		Reason: "The server takes CEL rules that no value can pass together, or along with the schema's keywords, and then refuses every object that has the value.",
		Bad:    exampleWithRules("self.minCrew > 10", "self.minCrew < 5"), Good: exampleWithRules("self.minCrew > 5", "self.minCrew < 10"),
		Check: contradictoryRules,
	}
}

func contradictoryRules(subject *Subject) []Finding {
	contradiction := oncePerSchema(func(schema *apiextensionsv1.JSONSchemaProps) []int {
		return celproof.Contradiction(withoutDefaults(schema))
	})
	return eachSchema(func(n *schemaNode) []Finding {
		if len(n.XValidations) == 0 || n.isForbidden() {
			return nil
		}
		indexes := contradiction(n.forProver())
		if len(indexes) == 0 {
			return nil
		}
		why := "its schema rules out " + quoteRules(n.XValidations, indexes)
		if len(indexes) > 1 {
			why = "the rules " + quoteRules(n.XValidations, indexes) + " cannot hold together"
		}
		return n.reportImpossible(why, "correct or remove a rule", validationsKey, strconv.Itoa(indexes[0]), "rule")
	})(subject)
}

// isForbidden reports whether a rule is plainly false, which is how an author retires a field.
func (n *schemaNode) isForbidden() bool {
	return slices.ContainsFunc(n.XValidations, func(rule apiextensionsv1.ValidationRule) bool { return strings.TrimSpace(rule.Rule) == "false" })
}

func quoteRules(rules apiextensionsv1.ValidationRules, indexes []int) string {
	quote := func(index int) string { return strconv.Quote(strings.Join(strings.Fields(rules[index].Rule), " ")) }
	return strings.Join(lists.Map(indexes, quote), " and ")
}
