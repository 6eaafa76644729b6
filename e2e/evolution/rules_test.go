package evolution

import (
	"fmt"
	"strconv"
	"strings"
)

var hasRules = has(validations)

var ruleEdits = []edit{
	{"rule on a value", always, func(g generator, s object) { addRule(s, g.condition("self", s)) }},
	{"rule on fields", hasFields, func(g generator, s object) { addRule(s, g.formula(s)) }},
	{"rule on a new field", hasFields, func(g generator, s object) {
		name := g.addField(s)
		field, other := "self."+name, g.condition("self", s)
		addRule(s, pick(g, "!has("+field+") || "+other, "has("+field+") || "+other, "has("+field+") ? "+other+" : true",
			"!has("+field+") || "+g.condition(field, at(s, "properties", name)), g.condition(field, at(s, "properties", name)),
			"has("+field+") == has(oldSelf."+name+")"))
	}},
	{"rule weakened", hasRules, rewriteRule(func(g generator, s object, rule string) string { return "(" + rule + ") || " + g.condition("self", s) })},
	{"rule strengthened", hasRules, rewriteRule(func(g generator, s object, rule string) string { return "(" + rule + ") && " + g.condition("self", s) })},
	{"rule's operator", hasRules, rewriteRule(func(g generator, _ object, rule string) string { return g.rewrite(rule, operatorEdits) })},
	{"rule respelt", hasRules, rewriteRule(func(g generator, _ object, rule string) string {
		return fmt.Sprintf(pick(g, "( %s )", "!(!(%s))", "(%s) ? true : false", "true &&\n(%s)", "(%s) == true"), rule)
	})},
	{"rules reordered", hasRules, func(g generator, s object) {
		reorder(g, s)
		at(list(s[validations])[0])["message"] = fmt.Sprint("message ", g.Int())
	}},
	{"rules joined", func(s object) bool { return len(list(s[validations])) > 1 }, func(g generator, s object) {
		rules := list(s[validations])
		s[validations] = rules[2:]
		addRule(s, fmt.Sprintf("(%s) %s (%s)", at(rules[0])["rule"], pick(g, "&&", "&&", "||"), at(rules[1])["rule"]))
	}},
	{"bound to rule", func(s object) bool { return has("maximum")(s) || has("minLength")(s) || has("required")(s) }, generator.boundToRule},
	{"transition rule", always, func(g generator, s object) { addRule(s, g.transition(s)) }},
	{"optionalOldSelf", always, func(g generator, s object) {
		rule := pick(g, "oldSelf.hasValue() || ", "!oldSelf.hasValue() || ", "oldSelf.hasValue() && self == oldSelf.value() || ") + g.condition("self", s)
		addRule(s, rule)["optionalOldSelf"] = true
	}},
}

var operatorEdits = []replacement{
	{"<=", "<"}, {">=", ">"}, {" < ", " <= "}, {" > ", " >= "}, {"==", "!="}, {"==", ">="}, {"&&", "||"}, {"||", "&&"}, {"!has", "has"},
	{".all(", ".exists("}, {".exists(", ".exists_one("}, {"1", "2"}, {"3", "4"}, {"startsWith", "contains"},
}

func addRule(s object, source string) object {
	rule := object{"rule": source}
	s[validations] = append(list(s[validations]), rule)
	return rule
}

func rewriteRule(rewrite func(g generator, s object, rule string) string) func(generator, object) {
	return func(g generator, s object) {
		rule := at(pick(g, list(s[validations])...))
		rule["rule"] = rewrite(g, s, text(rule["rule"]))
	}
}

func (g generator) formula(s object) string {
	return fmt.Sprintf(pick(g, "(%s) || (%s)", "!(%s) || (%s)", "(%s) && (%s)", "(%s) != (%s)", "(%s) ? (%s) : true"), g.condition("self", s), g.condition("self", s))
}

// condition is a test of the value that the expression gives. It may read a field that is not there.
func (g generator) condition(value string, s object) string {
	comparison := fmt.Sprint(pick(g, " < ", " <= ", " > ", " >= ", " != "), pick(g, 0, 1, 3, 10))
	switch {
	case hasFields(s):
		name := pick(g, fields(s)...)
		field := value + "." + name
		inner := g.condition(field, at(s, "properties", name))
		return pick(g, "has("+field+")", "!has("+field+")", inner, "(!has("+field+") || "+inner+")", "(!has("+field+") || "+inner+")")
	case is("integer")(s):
		return value + pick(g, comparison, comparison, " % 2 == 0", " + 1"+comparison, " in [1, 2, 3]")
	case is("number")(s):
		return value + comparison + pick(g, ".0", ".5")
	case is("boolean")(s):
		return pick(g, value, "!"+value, value+" in [true, false]")
	case is("string")(s):
		literal := strconv.Quote(text(g.sample(s)))
		return value + pick(g, ".size()"+comparison, " != "+literal, " == "+literal, " != ''", " in ['a', "+literal+"]", ".startsWith('a')", ".matches("+strconv.Quote(pick(g, patterns...))+")")
	case is("array")(s) && g.chance(50):
		return value + pick(g, ".all(x, ", ".exists(x, ") + g.condition("x", element(s)) + ")"
	case element(s) != nil:
		return "size(" + value + ")" + comparison
	}
	return "type(" + value + ") " + pick(g, "==", "!=") + " string"
}

func (g generator) transition(s object) string {
	rules := []string{"self == oldSelf", "oldSelf == self", "self == oldSelf || " + g.condition("self", s)}
	if isNumber(s) {
		rules = append(rules, "self >= oldSelf", "self <= oldSelf")
	}
	if hasFields(s) {
		for _, rule := range []string{"!has(oldSelf.F) || has(self.F)", "has(oldSelf.F) == has(self.F)", "!has(oldSelf.F) || !has(self.F) || self.F == oldSelf.F"} {
			rules = append(rules, strings.ReplaceAll(rule, ".F", "."+pick(g, fields(s)...)))
		}
	}
	return pick(g, rules...)
}

// boundToRule says in CEL what a keyword said, or nearly.
func (g generator) boundToRule(s object) {
	switch required := list(s["required"]); {
	case len(required) > 0:
		addRule(s, "has(self."+text(required[0])+")")
		s["required"] = required[1:]
	case s["maximum"] != nil:
		addRule(s, fmt.Sprint(pick(g, "self <= ", "self < "), s["maximum"]))
		delete(s, "maximum")
	case s["minLength"] != nil:
		addRule(s, fmt.Sprint(pick(g, "size(self) >= ", "size(self) > "), s["minLength"]))
		delete(s, "minLength")
	}
}
