package example

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"github.com/crd2x/crd2x/internal/model"
)

// judge records what the server would find wrong with a new node. Its members are judged already.
func (b *builder) judge(n *node) *node {
	s := n.shape
	b.effort -= 1 + len(n.members) + len(s.Fields)/10
	demand := func(met bool, problem string) {
		if !met {
			n.problems = append(n.problems, problem)
		}
	}
	demand(hasKind(n.value, s.Kind), "must be of type "+string(s.Kind))
	demand(hasFormat(n.value, s.format), "must have the format "+s.format)
	if len(s.enum) > 0 && !s.openEnum {
		demand(slices.ContainsFunc(s.enum, func(v model.EnumValue) bool { return v.Value == n.literal }), "must be one of the allowed values")
	}
	if entries, isObject := n.value.(map[string]any); isObject {
		for _, f := range s.Fields {
			if _, set := entries[f.Name]; f.Required && !set {
				demand(false, "needs "+f.Name)
			}
		}
	}
	for _, c := range s.constraints {
		n.problems = append(n.problems, b.violations(n.value, c)...)
		n.problems = append(n.problems, b.brokenRules(n, c.Rules)...)
	}
	n.faults = len(n.problems)
	for _, member := range n.members {
		n.faults += member.faults
	}
	return n
}

func hasKind(value any, kind model.Kind) bool {
	if kind == model.Any || kind == model.Custom {
		return true
	}
	switch value := value.(type) {
	case string:
		return kind == model.String || kind == model.IntOrString
	case bool:
		return kind == model.Boolean
	case json.Number:
		_, err := value.Int64()
		return kind == model.Number || err == nil && (kind == model.Integer || kind == model.IntOrString)
	case []any:
		return kind == model.Array
	case map[string]any:
		return kind == model.Object || kind == model.Map
	}
	return false
}

func hasFormat(value any, format string) bool {
	text, isString := value.(string)
	return !isString || format == "" || !strfmt.Default.ContainsName(format) || strfmt.Default.Validates(format, text)
}

// violations lists the constraints, other than CEL rules, that a value breaks.
func (b *builder) violations(value any, c *model.Constraints) []string {
	var problems []string
	demand := func(met bool, format string, limit model.Value) {
		if !met {
			problems = append(problems, fmt.Sprintf(format, limit))
		}
	}
	size := func(n int, least, most model.Value, unit string) {
		demand(n >= count(least, 0), "needs at least %s "+unit, least)
		demand(n <= count(most, math.MaxInt), "takes at most %s "+unit, most)
	}
	switch value := value.(type) {
	case string:
		size(utf8.RuneCountInString(value), c.MinLength, c.MaxLength, "characters")
		demand(c.Pattern == "" || b.pattern(c.Pattern).matches(value), "must match %s", model.Value(c.Pattern))
	case json.Number:
		n, least, most, step := number(model.Value(value)), number(c.Minimum), number(c.Maximum), number(c.MultipleOf)
		demand(c.Minimum == "" || n > least || n == least && !c.ExclusiveMinimum, "must keep to the minimum of %s", c.Minimum)
		demand(c.Maximum == "" || n < most || n == most && !c.ExclusiveMaximum, "must keep to the maximum of %s", c.Maximum)
		demand(step == 0 || n/step == math.Round(n/step), "must be a multiple of %s", c.MultipleOf)
	case []any:
		size(len(value), c.MinItems, c.MaxItems, "items")
		for range repeats(value, c) {
			problems = append(problems, "needs items that differ")
		}
	case map[string]any:
		size(len(value), c.MinProperties, c.MaxProperties, "keys")
	}
	passed := func(checks ...*model.Check) int {
		return len(slices.DeleteFunc(slices.Clone(checks), func(check *model.Check) bool { return !b.passes(value, check) }))
	}
	for range len(c.AllOf) - passed(c.AllOf...) {
		problems = append(problems, "must meet all of the schema's allOf")
	}
	if len(c.AnyOf) > 0 && passed(c.AnyOf...) == 0 {
		problems = append(problems, "must meet one of the schema's anyOf")
	}
	if len(c.OneOf) > 0 && passed(c.OneOf...) != 1 {
		problems = append(problems, "must meet exactly one of the schema's oneOf")
	}
	if c.Not != nil && b.passes(value, c.Not) {
		problems = append(problems, "must not meet the schema's not")
	}
	return problems
}

func (b *builder) passes(value any, check *model.Check) bool {
	b.effort--
	equal := func(v model.Value) bool { return reflect.DeepEqual(decode(v), value) }
	if check.Type != "" && !hasKind(value, model.Kind(check.Type)) || !hasFormat(value, check.Format) ||
		len(check.Enum) > 0 && !slices.ContainsFunc(check.Enum, equal) {
		return false
	}
	switch value := value.(type) {
	case map[string]any:
		if slices.ContainsFunc(check.Required, func(name string) bool { _, set := value[name]; return !set }) {
			return false
		}
		passed := true // no early return: the effort spent must not depend on the order of a map
		for name, inner := range check.Properties {
			if member, set := value[name]; set && !b.passes(member, inner) {
				passed = false
			}
		}
		if !passed {
			return false
		}
	case []any:
		if check.Items != nil && slices.ContainsFunc(value, func(item any) bool { return !b.passes(item, check.Items) }) {
			return false
		}
	}
	return len(b.violations(value, &check.Constraints)) == 0
}

// repeats counts the items that a list must not have twice.
func repeats(items []any, c *model.Constraints) int {
	if len(items) < 2 || !c.UniqueItems && c.ListType != "set" && c.ListType != "map" {
		return 0
	}
	seen := map[string]bool{}
	for _, item := range items {
		if entries, isObject := item.(map[string]any); isObject && c.ListType == "map" {
			keys := make([]any, len(c.ListMapKeys))
			for i, name := range c.ListMapKeys {
				keys[i] = entries[name]
			}
			item = keys
		}
		seen[fingerprint(item)] = true
	}
	return len(items) - len(seen)
}

func fingerprint(value any) string {
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}

func number(v model.Value) float64 {
	n, _ := strconv.ParseFloat(string(v), 64)
	return n
}

func problemOf(rule model.Rule) string { return cmp.Or(rule.Message, rule.Rule) }

func (b *builder) brokenRules(n *node, rules []model.Rule) []string {
	var problems []string
	var self any
	for _, rule := range rules {
		if !rule.OptionalOldSelf && strings.Contains(rule.Rule, "oldSelf") {
			continue // it judges updates only
		}
		if self == nil {
			self = b.celValue(n.place, n.value)
		}
		if b.effort -= ruleEffort; !b.rules.get(rule.Rule, compile).holds(self) {
			problems = append(problems, problemOf(rule))
		}
	}
	return problems
}
