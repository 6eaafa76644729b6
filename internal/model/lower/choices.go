package lower

import (
	"reflect"
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/model"
)

// choices finds the sets of fields that the constraints prove to exclude each other. What it cannot prove it leaves
// out: a missed choice only makes a type less strict, while a wrong one would refuse what the server accepts.
func choices(t *model.Type) []model.Choice {
	if t.Constraints == nil || len(t.Fields) < 2 {
		return nil
	}
	fields := make(map[string]*model.Field, len(t.Fields))
	for _, f := range t.Fields {
		fields[f.Name] = f
	}
	var found []model.Choice
	for _, choice := range claimed(t, t.Constraints) {
		choice.Fields = slices.Sorted(slices.Values(choice.Fields))
		valid := len(choice.Fields) > 1 && len(slices.Compact(slices.Clone(choice.Fields))) == len(choice.Fields)
		for _, name := range choice.Fields {
			f := fields[name]
			valid = valid && f != nil
			choice.Required = choice.Required && valid && f.Default == "" // a default may be the one
		}
		if !valid {
			continue
		}
		if i := slices.IndexFunc(found, func(c model.Choice) bool { return slices.Equal(c.Fields, choice.Fields) }); i >= 0 {
			found[i].Required = found[i].Required || choice.Required
		} else {
			found = append(found, choice)
		}
	}
	return found
}

func claimed(t *model.Type, c *model.Constraints) []model.Choice {
	var all []model.Choice
	if choice, ok := oneOfChoice(c.OneOf); ok {
		all = append(all, choice)
	}
	if c.Not != nil {
		excluded := []*model.Check{c.Not}
		if only(c.Not, model.Check{Constraints: model.Constraints{AnyOf: c.Not.AnyOf}}) {
			excluded = c.Not.AnyOf
		}
		for _, check := range excluded {
			if pair := present(check); len(pair) == 2 {
				all = append(all, model.Choice{Fields: pair})
			}
		}
	}
	if c.MaxProperties == "1" && !t.IsResource {
		choice := model.Choice{Required: c.MinProperties == "1" && !t.Open && t.Elem == nil}
		for _, f := range t.Fields {
			choice.Fields = append(choice.Fields, f.Name)
		}
		all = append(all, choice)
	}
	for _, rule := range c.Rules {
		if choice, ok := ruleChoice(t, rule.Rule); ok {
			all = append(all, choice)
		}
	}
	for _, check := range c.AllOf {
		all = append(all, claimed(t, &check.Constraints)...)
	}
	return all
}

// oneOfChoice reads a oneOf whose branches each require one field. Istio adds a branch for "none of them".
func oneOfChoice(branches []*model.Check) (choice model.Choice, ok bool) {
	var none [][]string
	for _, branch := range branches {
		if names := present(branch); len(names) == 1 {
			choice.Fields = append(choice.Fields, names[0])
		} else if names := absent(branch); names != nil {
			none = append(none, slices.Sorted(slices.Values(names)))
		} else {
			return choice, false
		}
	}
	choice.Required = len(none) == 0
	return choice, choice.Required || len(none) == 1 && slices.Equal(none[0], slices.Sorted(slices.Values(choice.Fields)))
}

// present returns the fields that a check requires, if it tests nothing else.
func present(check *model.Check) []string {
	for _, property := range check.Properties {
		if !only(property, model.Check{}) {
			return nil
		}
	}
	if !only(check, model.Check{Required: check.Required, Properties: check.Properties}) {
		return nil
	}
	return check.Required
}

// absent returns the fields that a check forbids one by one, if it tests nothing else.
func absent(check *model.Check) []string {
	not := check.Not
	if not == nil || !only(check, model.Check{Constraints: model.Constraints{Not: not}}) ||
		!only(not, model.Check{Constraints: model.Constraints{AnyOf: not.AnyOf}}) {
		return nil
	}
	var names []string
	for _, branch := range not.AnyOf {
		required := present(branch)
		if len(required) != 1 {
			return nil
		}
		names = append(names, required[0])
	}
	return names
}

func only(check *model.Check, parts model.Check) bool { return reflect.DeepEqual(*check, parts) }

// ruleChoice reads the rules of kubebuilder's ExactlyOneOf and AtMostOneOf markers: a count of fields, compared with 1.
func ruleChoice(t *model.Type, rule string) (choice model.Choice, ok bool) {
	if strings.Count(rule, "has") < 2 || !strings.HasSuffix(strings.TrimSpace(rule), "1") { // spares parsing most rules
		return choice, false
	}
	parsed := celexpr.Parse(rule)
	operands := celexpr.Call(parsed, operators.Equals)
	choice.Required = operands != nil
	if !choice.Required {
		operands = celexpr.Call(parsed, operators.LessEquals)
	}
	if operands == nil || !celexpr.Is(operands[1], int64(1)) {
		return choice, false
	}
	for _, test := range counted(operands[0]) {
		// has() is false for null, so a nullable field could be written beside another.
		name, isPresence := celexpr.Presence(test)
		if f := t.Field(name); !isPresence || strings.Contains(name, "_") || f == nil || f.Type.Nullable {
			return choice, false
		}
		choice.Fields = append(choice.Fields, name)
	}
	return choice, len(choice.Fields) > 0
}

// counted lists the conditions in (a ? 1 : 0) + (b ? 1 : 0), or in [a, b].filter(x, x == true).size() from older
// releases. It is nil for any other expression.
func counted(e celexpr.Expr) []celexpr.Expr {
	if sum := celexpr.Call(e, operators.Add); sum != nil {
		if left, right := counted(sum[0]), counted(sum[1]); left != nil && right != nil {
			return slices.Concat(left, right)
		}
	}
	if term := celexpr.Call(e, operators.Conditional); term != nil && celexpr.Is(term[1], int64(1)) && celexpr.Is(term[2], int64(0)) {
		return term[:1]
	}
	if size := celexpr.Call(e, "size"); len(size) == 1 {
		if filter := celexpr.Call(size[0], "filter"); len(filter) == 3 && celexpr.IsVariable(filter[1], "x") {
			if test := celexpr.Call(filter[2], operators.Equals); test != nil && celexpr.IsVariable(test[0], "x") && celexpr.Is(test[1], true) {
				return filter[0].AsList().Elements()
			}
		}
	}
	return nil
}
