package lint

import (
	"fmt"
	"strings"
	"testing"
)

// object is a spec with some properties, and more keywords, in YAML's flow style.
func object(properties, keywords string) Example {
	return Example{Schema: "type: object\nproperties: {" + properties + "}\n" + keywords}
}

func withRules(properties, keywords string, rules ...string) Example {
	for i, rule := range rules {
		rules[i] = fmt.Sprintf("{rule: %q}", rule)
	}
	return object(properties, "x-kubernetes-validations: ["+strings.Join(rules, ", ")+"]\n"+keywords)
}

// twoVersions stores v1. Each version is given as the schema of its spec.
func twoVersions(v1, v2, conversion string) Example {
	const version = "  - {name: %s, served: true, storage: %t, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, %s}}}}}\n"
	head, _, _ := strings.Cut(exampleCRDHead, "  - name: v1")
	return Example{CRD: head + fmt.Sprintf(version, "v1", true, v1) + fmt.Sprintf(version, "v2", false, v2) + conversion}
}

func TestRulesOnSchemas(t *testing.T) {
	const (
		versions, bounds, keywords, defaults = "version-without-conversion", "bound-beyond-format", "contradictory-keywords", "contradictory-default"
		rules, absent                        = "contradictory-rules", "cel-missing-has"

		numbers = "a: {type: integer}, b: {type: integer}"
		list    = "l: {type: array, maxItems: 9, items: {type: object, properties: {" + numbers + "}}}"

		a, open = "properties: {a: {type: string}}", "x-kubernetes-preserve-unknown-fields: true"
		webhook = "  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://example.com'}}}\n"
		either  = "oneOf: [{required: [a]}, {required: [b]}]"
	)
	withMessage := func(rule, message string) Example {
		return object(numbers, fmt.Sprintf("x-kubernetes-validations: [{rule: %q, messageExpression: %q}]", rule, message))
	}
	hub, functions := versionConversionRule().Bad, versionConversionRule().Bad
	hub.Go += "\nfunc (*Widget) Hub() {}\n"
	functions.OtherGo += "\nfunc Convert_v2_Widget_To_v1_Widget() {}\n"
	runExamples(t, []exampleCase{
		{versions, "a field that is not stored", twoVersions(a, "properties: {a: {type: string}, b: {type: string}}", ""), 1},
		{versions, "a field that an update erases", twoVersions("properties: {a: {type: string}, b: {type: string}}", a, ""), 1},
		{versions, "another type", twoVersions(a, "properties: {a: {type: integer}}", ""), 2},
		{versions, "required in one", twoVersions(a, a+", required: [a]", ""), 1},
		{versions, "required with a default", twoVersions(a, "properties: {a: {type: string, default: x}}, required: [a]", ""), 0},
		{versions, "both keep the unknown", twoVersions(open, a+", "+open, ""), 0},
		{versions, "another description", twoVersions(a, a+", description: New.", ""), 0},
		{versions, "a webhook", twoVersions(a, "properties: {b: {type: string}}", webhook), 0},
		{versions, "a hub", hub, 0},
		{versions, "conversion functions", functions, 0},

		{bounds, "the limits of int32", object("a: {type: integer, format: int32, minimum: -2147483648, maximum: 2147483647}", ""), 0},
		{bounds, "just beyond", object("a: {type: integer, format: int32, minimum: -2147483649, maximum: 2147483648}", ""), 2},
		{bounds, "the largest int64 is no float", object("a: {type: integer, maximum: 9223372036854775807}", ""), 1},
		{bounds, "a fraction", object("a: {type: integer, minimum: 0.5}", ""), 1},
		{bounds, "a format that the server drops", object("a: {type: integer, format: uint32, maximum: 5000000000}", ""), 0},
		{bounds, "an enum value", object("a: {type: integer, format: int32, enum: [1, 4294967295]}", ""), 1},

		{keywords, "one value", object("a: {type: integer, minimum: 1, maximum: 1}", ""), 0},
		{keywords, "no whole number", object("a: {type: integer, minimum: 1, maximum: 2, exclusiveMinimum: true, exclusiveMaximum: true}", ""), 1},
		{keywords, "lengths", object("a: {type: string, minLength: 3, maxLength: 2}", ""), 1},
		{keywords, "a long pattern", object("a: {type: string, pattern: '^[a-z]{8}$', maxLength: 4}", ""), 1},
		{keywords, "an enum value against the pattern", object("a: {type: string, pattern: '^[a-z]+$', enum: [low, High, Top]}", ""), 1},
		{keywords, "required and undeclared", object("a: {type: string}", "required: [b]"), 1},
		{keywords, "required and preserved", object("a: {type: string}", "required: [b]\n"+open), 0},
		{keywords, "required and forbidden", object("a: {type: string}", "required: [a]\nnot: {required: [a]}"), 1},
		{keywords, "both branches required", object("a: {type: string}, b: {type: string}", "required: [a, b]\n"+either), 1},

		{defaults, "crossed defaults", withRules("a: {type: integer, default: 5}, b: {type: integer, default: 3}", "", "self.a <= self.b"), 1},
		{defaults, "ordered defaults", withRules("a: {type: integer, default: 3}, b: {type: integer, default: 5}", "", "self.a <= self.b"), 0},
		{defaults, "a default that asks for a field", withRules("a: {type: string, default: x}, b: {type: string}", "", "self.a == 'x' ? has(self.b) : !has(self.b)"), 0},
		{defaults, "an empty default that is refused on purpose", withRules("name: {type: string, default: ''}", "", "self.name != ''"), 0},
		{defaults, "a default in a oneOf", object("a: {type: string, default: x}, b: {type: string}", either), 1},
		{defaults, "a default that grows too large", object("a: {type: string, default: x}, b: {type: string}", "default: {b: z}\nmaxProperties: 1"), 1},

		{defaults, "a default in an exactly-one rule", withRules("a: {type: string, default: x}, b: {type: string}", "", "has(self.a) != has(self.b)"), 1},
		{defaults, "a default in an at-most-one count", withRules("a: {type: string, default: x}, b: {type: string}", "", "[has(self.a), has(self.b)].filter(x, x).size() <= 1"), 1},

		{rules, "a rule against a keyword", withRules("a: {type: integer, maximum: 5}", "required: [a]", "self.a > 5"), 1},
		{rules, "a retired field", object("a: {type: string, x-kubernetes-validations: [{rule: 'false'}]}", ""), 0},

		{absent, "required", withRules(numbers, "required: [a, b]", "self.a <= self.b"), 0},
		{absent, "defaulted", withRules("a: {type: integer, default: 1}", "", "self.a < 9"), 0},
		{absent, "a guard that comes last", withRules(numbers, "", "self.a < 9 || !has(self.a)"), 0},
		{absent, "a guard of another field", withRules(numbers, "", "!has(self.b) || self.a < 9"), 1},
		{absent, "optional syntax", withRules(numbers, "", "self.?a.orValue(0) < 9"), 0},
		{absent, "a sibling rule demands it", withRules(numbers, "", "has(self.a)", "self.a < 9"), 0},
		{absent, "two rules with the same fault", withRules(numbers, "", "self.a < 9", "self.a > 1"), 2},
		{absent, "a rule further out demands it", withRules("o: {type: object, properties: {"+numbers+"}, x-kubernetes-validations: [{rule: 'self.a < 9'}]}", "", "!has(self.o) || has(self.o.a)"), 0},
		{absent, "oldSelf", withRules(numbers, "", "!has(self.a) || self.a >= oldSelf.a"), 1},
		{absent, "an item", withRules(list, "", "!has(self.l) || self.l.all(x, x.a < 9)"), 1},
		{absent, "false anyway", withRules(list, "", "!has(self.l) || self.l.all(x, has(x.b) || x.a == 9)"), 1},
		{absent, "a message", withMessage("self.?a.orValue(0) < 9", "string(self.b)"), 1},
		{absent, "a message that shows only with the field", withMessage("!has(self.a) || self.a < 9", "string(self.a)"), 0},

		{"max-length", "a dependency's strings", specWith("Selector metav1.LabelSelector `json:\"selector\"`"), 0},
		{"max-length", "items", specWith("Hosts []string `json:\"hosts\"`"), 1},
		{"list-type", "nested metadata", specWith("Metadata metav1.ObjectMeta `json:\"metadata\"`"), 0},
	})
}
