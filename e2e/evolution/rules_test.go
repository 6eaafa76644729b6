package evolution

import (
	"fmt"
	"strconv"
	"strings"
)

var hasRules = has(validations)

var ruleEdits = []edit{
	{"rule on a value", always, func(d generator, s object) { addRule(s, d.condition("self", s)) }},
	{"rule on fields", hasFields, func(d generator, s object) { addRule(s, d.formula(s)) }},
	{"rule on a new field", hasFields, func(d generator, s object) {
		name := d.addField(s)
		field, other := "self."+name, d.condition("self", s)
		addRule(s, pick(d, "!has("+field+") || "+other, "has("+field+") || "+other, "has("+field+") ? "+other+" : true",
			"!has("+field+") || "+d.condition(field, at(s, "properties", name)), d.condition(field, at(s, "properties", name)),
			"has("+field+") == has(oldSelf."+name+")"))
	}},
	{"rule weakened", hasRules, rewriteRule(func(d generator, s object, rule string) string { return "(" + rule + ") || " + d.condition("self", s) })},
	{"rule strengthened", hasRules, rewriteRule(func(d generator, s object, rule string) string { return "(" + rule + ") && " + d.condition("self", s) })},
	{"rule's operator", hasRules, rewriteRule(func(d generator, _ object, rule string) string { return d.rewrite(rule, operatorEdits) })},
	{"rule respelt", hasRules, rewriteRule(func(d generator, _ object, rule string) string {
		return fmt.Sprintf(pick(d, "( %s )", "!(!(%s))", "(%s) ? true : false", "true &&\n(%s)", "(%s) == true"), rule)
	})},
	{"rules reordered", hasRules, func(d generator, s object) {
		reorder(d, s)
		at(list(s[validations])[0])["message"] = fmt.Sprint("message ", d.Int())
	}},
	{"rules joined", func(s object) bool { return len(list(s[validations])) > 1 }, func(d generator, s object) {
		rules := list(s[validations])
		s[validations] = rules[2:]
		addRule(s, fmt.Sprintf("(%s) %s (%s)", at(rules[0])["rule"], pick(d, "&&", "&&", "||"), at(rules[1])["rule"]))
	}},
	{"bound to rule", func(s object) bool { return has("maximum")(s) || has("minLength")(s) || has("required")(s) }, generator.boundToRule},
	{"transition rule", always, func(d generator, s object) { addRule(s, d.transition(s)) }},
	{"optionalOldSelf", always, func(d generator, s object) {
		rule := pick(d, "oldSelf.hasValue() || ", "!oldSelf.hasValue() || ", "oldSelf.hasValue() && self == oldSelf.value() || ") + d.condition("self", s)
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

func rewriteRule(rewrite func(d generator, s object, rule string) string) func(generator, object) {
	return func(d generator, s object) {
		rule := at(pick(d, list(s[validations])...))
		rule["rule"] = rewrite(d, s, text(rule["rule"]))
	}
}

func (d generator) formula(s object) string {
	return fmt.Sprintf(pick(d, "(%s) || (%s)", "!(%s) || (%s)", "(%s) && (%s)", "(%s) != (%s)", "(%s) ? (%s) : true"), d.condition("self", s), d.condition("self", s))
}

// condition is a test of the value that the expression gives. It may read a field that is not there.
func (d generator) condition(value string, s object) string {
	comparison := fmt.Sprint(pick(d, " < ", " <= ", " > ", " >= ", " != "), pick(d, 0, 1, 3, 10))
	switch {
	case hasFields(s):
		name := pick(d, fields(s)...)
		field := value + "." + name
		inner := d.condition(field, at(s, "properties", name))
		return pick(d, "has("+field+")", "!has("+field+")", inner, "(!has("+field+") || "+inner+")", "(!has("+field+") || "+inner+")")
	case is("integer")(s):
		return value + pick(d, comparison, comparison, " % 2 == 0", " + 1"+comparison, " in [1, 2, 3]")
	case is("number")(s):
		return value + comparison + pick(d, ".0", ".5")
	case is("boolean")(s):
		return pick(d, value, "!"+value, value+" in [true, false]")
	case is("string")(s):
		literal := strconv.Quote(text(d.sample(s)))
		return value + pick(d, ".size()"+comparison, " != "+literal, " == "+literal, " != ''", " in ['a', "+literal+"]", ".startsWith('a')", ".matches("+strconv.Quote(pick(d, patterns...))+")")
	case is("array")(s) && d.chance(50):
		return value + pick(d, ".all(x, ", ".exists(x, ") + d.condition("x", element(s)) + ")"
	case element(s) != nil:
		return "size(" + value + ")" + comparison
	}
	return "type(" + value + ") " + pick(d, "==", "!=") + " string"
}

func (d generator) transition(s object) string {
	rules := []string{"self == oldSelf", "oldSelf == self", "self == oldSelf || " + d.condition("self", s)}
	if isNumber(s) {
		rules = append(rules, "self >= oldSelf", "self <= oldSelf")
	}
	if hasFields(s) {
		for _, rule := range []string{"!has(oldSelf.F) || has(self.F)", "has(oldSelf.F) == has(self.F)", "!has(oldSelf.F) || !has(self.F) || self.F == oldSelf.F"} {
			rules = append(rules, strings.ReplaceAll(rule, ".F", "."+pick(d, fields(s)...)))
		}
	}
	return pick(d, rules...)
}

// boundToRule says in CEL what a keyword said, or nearly.
func (d generator) boundToRule(s object) {
	switch required := list(s["required"]); {
	case len(required) > 0:
		addRule(s, "has(self."+text(required[0])+")")
		s["required"] = required[1:]
	case s["maximum"] != nil:
		addRule(s, fmt.Sprint(pick(d, "self <= ", "self < "), s["maximum"]))
		delete(s, "maximum")
	case s["minLength"] != nil:
		addRule(s, fmt.Sprint(pick(d, "size(self) >= ", "size(self) > "), s["minLength"]))
		delete(s, "minLength")
	}
}
