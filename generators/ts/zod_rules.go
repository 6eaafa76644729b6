package ts

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/logic"
	"github.com/crd2x/crd2x/internal/render"
)

// checkedRules leaves out the rules that every object passes.
func checkedRules(t *model.Type) []logic.Rule {
	return slices.DeleteFunc(logic.Rules(t), func(rule logic.Rule) bool { return rule.Written.Op == logic.True })
}

// ruleList spells rules as a list, of which each line starts with indent.
func ruleList(rules []logic.Rule, indent string) string {
	lines := []string{"["}
	for _, rule := range rules {
		fields := rule.Written.Fields()
		parameter := "field"
		if len(fields) == 0 {
			parameter = ""
		}
		// The server says the same of a rule that has no message.
		message := cmp.Or(strings.TrimSpace(rule.Message), "failed rule: "+strings.TrimSpace(rule.Rule.Rule))
		lines = append(lines, "  {",
			"    reads: ["+strings.Join(quoted(fields), ", ")+"],",
			"    holds: ("+parameter+") => "+condition(rule.Written)+",",
			"    message: "+render.TSString(message)+",")
		if path := fieldPath(rule.FieldPath); len(path) > 0 {
			lines = append(lines, "    path: ["+strings.Join(quoted(path), ", ")+"],")
		}
		lines = append(lines, "  },")
	}
	return strings.Join(append(lines, "]"), "\n"+indent)
}

var (
	fieldPathStep = regexp.MustCompile(`\['((?:\\.|[^'\\])*)'\]|\.([^.\[]+)`)
	unescapeStep  = strings.NewReplacer(`\'`, `'`, `\\`, `\`)
)

// fieldPath splits a rule's fieldPath, such as .ports['a.b'].
func fieldPath(text string) []string {
	var path []string
	for _, step := range fieldPathStep.FindAllStringSubmatch(text, -1) {
		path = append(path, unescapeStep.Replace(step[1])+step[2])
	}
	return path
}

// condition spells a formula as an expression, in which field gives a field's value.
func condition(f logic.Formula) string {
	switch f.Op {
	case logic.Has:
		return fieldValue(f.Field) + " != null"
	case logic.In:
		return comparisons(f, " === ", " || ")
	case logic.Not:
		return negation(f.Operands[0])
	case logic.And:
		return strings.Join(operandsOf(f), " && ")
	case logic.Or:
		return strings.Join(operandsOf(f), " || ")
	case logic.Count:
		count := "[" + strings.Join(operandsOf(f), ", ") + "].filter(Boolean).length"
		switch {
		case f.Min == f.Max:
			return fmt.Sprintf("%s === %d", count, f.Min)
		case f.Min == 0:
			return fmt.Sprintf("%s <= %d", count, f.Max)
		case f.Max == len(f.Operands):
			return fmt.Sprintf("%s >= %d", count, f.Min)
		}
		return fmt.Sprintf("%[1]s >= %[2]d && %[1]s <= %[3]d", count, f.Min, f.Max)
	}
	return string(f.Op) // true or false
}

func negation(f logic.Formula) string {
	switch f.Op {
	case logic.Has:
		return fieldValue(f.Field) + " == null"
	case logic.In:
		return comparisons(f, " !== ", " && ")
	}
	return "!(" + condition(f) + ")"
}

func comparisons(f logic.Formula, operator, joiner string) string {
	tests := lists.Map(f.Values, func(value model.Value) string { return fieldValue(f.Field) + operator + jsValue(value) })
	if len(tests) == 1 {
		return tests[0]
	}
	return "(" + strings.Join(tests, joiner) + ")"
}

func operandsOf(f logic.Formula) []string {
	texts := make([]string, len(f.Operands))
	for i, operand := range f.Operands {
		texts[i] = condition(operand)
		if f.Op != logic.Count && (operand.Op == logic.And || operand.Op == logic.Or) {
			texts[i] = "(" + texts[i] + ")"
		}
	}
	return texts
}

// fieldValue reads a field through a function call. The compiler would narrow the type of a property after one test,
// and refuse a later test of it as pointless.
func fieldValue(name string) string { return "field(" + render.TSString(name) + ")" }

// enforces reports whether a rule refuses all that a choice does, so that only the rule's own message need be shown.
func enforces(rule logic.Rule, t *model.Type, choice model.Choice) bool {
	if slices.ContainsFunc(choice.Fields, func(name string) bool { return t.Field(name) == nil || t.Field(name).Type.AcceptsNull() }) {
		return false
	}
	refuses := func(fields []string, areSet bool) bool {
		return rule.Written.Substitute(func(test logic.Formula) logic.Formula {
			if test.Op == logic.Has && slices.Contains(fields, test.Field) {
				return logic.Constant(areSet)
			}
			return test
		}).Op == logic.False
	}
	for i, first := range choice.Fields {
		for _, second := range choice.Fields[:i] {
			if !refuses([]string{first, second}, true) {
				return false
			}
		}
	}
	return !choice.Required || refuses(choice.Fields, false)
}
