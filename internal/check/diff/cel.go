package diff

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/utils/ptr"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check/diff/celproof"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

const rulesKeyword = "x-kubernetes-validations"

type celRule = apiextensionsv1.ValidationRule

// shift is a change to what CEL sees of a value: its type, its default, or how it is compared.
type shift struct {
	at *node
	// isReported means that the change is not safe in itself.
	isReported bool
	// isNewField means that an old rule cannot name the value, and sees it only as a part of a whole.
	isNewField bool
}

func (n *node) shift(isReported bool) {
	n.shifts = append(n.shifts, shift{at: n, isReported: isReported})
}

func (n *node) shiftAsNewField() { n.shifts = append(n.shifts, shift{at: n, isNewField: true}) }

// compareRules judges the rules at a value, given the shifts at it and below it.
func (n *node) compareRules(shifts []shift) {
	was, now := n.before.XValidations, n.after.XValidations
	for i, rule := range now {
		keyword := rulesKeyword + "." + strconv.Itoa(i)
		goals := []witness.Goal{{Fields: n.fields(), Keyword: rulesKeyword, Rule: &rule}}
		if hasRule(was, rule) {
			seen := n.shiftsSeenBy(rule, shifts)
			if len(seen) > 0 && !n.holds(rule) {
				c := n.report(keyword, "rule-affected", "the rule %s reads a value whose type, nullability or default has changed", quoteRule(rule)).mayBreak(goals, n.failed(rule)...)
				c.needsProof = !slices.ContainsFunc(seen, func(s shift) bool { return !s.isReported })
			}
			continue
		}
		switch {
		case n.holds(rule):
			n.report(keyword, "validation-implied", "the rule %s is new, and no old object can fail it", quoteRule(rule))
		case hasRule([]celRule{{Rule: "self == oldSelf"}, {Rule: "oldSelf == self"}}, rule):
			n.report(keyword, "transition-rule-added", "the value is now immutable").mayBreak(goals, n.failed(rule)...)
		case isTransition(rule):
			n.report(keyword, "transition-rule-added", "the rule %s is new", quoteRule(rule)).mayBreak(goals, n.failed(rule)...)
		default:
			n.report(keyword, "rule-added", "the rule %s is new", quoteRule(rule)).mayBreak(goals, n.failed(rule)...)
		}
	}
	for i, rule := range was {
		if !hasRule(now, rule) {
			n.reportGone(rulesKeyword+"."+strconv.Itoa(i), "validation-loosened", "the rule %s is removed", quoteRule(rule))
		}
	}
}

func hasRule(rules []celRule, rule celRule) bool {
	among := func(spell func(string) string) bool {
		text := spell(rule.Rule)
		return slices.ContainsFunc(rules, func(other celRule) bool {
			return ptr.Deref(other.OptionalOldSelf, false) == ptr.Deref(rule.OptionalOldSelf, false) && spell(other.Rule) == text
		})
	}
	return among(strings.TrimSpace) || len(rules) > 0 && among(celproof.Canonical)
}

func quoteRule(rule celRule) string { return "`" + strings.Join(strings.Fields(rule.Rule), " ") + "`" }

// failed returns the audiences that a failing rule hurts. A rule with oldSelf is never ratcheted.
func (n *node) failed(rule celRule) []Audience {
	if isTransition(rule) {
		return []Audience{StoredObjects}
	}
	return n.refused()
}

// celWords finds a rule's strings and comments, and its names with the dot before them.
var celWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)//[^\n]*|[rR](?:""".*?"""|'''.*?'''|"[^"]*"|'[^']*')|""".*?"""|'''.*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:\.\??\s*)?\w+`)
})

func isTransition(rule celRule) bool {
	return slices.Contains(celWords().FindAllString(rule.Rule, -1), "oldSelf")
}

// shiftsSeenBy picks the shifts on which a rule at this value may depend.
func (n *node) shiftsSeenBy(rule celRule, shifts []shift) []shift {
	if len(shifts) == 0 {
		return nil
	}
	if before, after := n.celSchemas(); celproof.ComparesChanged(rule, before, after) {
		return shifts
	}
	return slices.DeleteFunc(slices.Clone(shifts), func(s shift) bool { return s.isNewField || !n.mayName(rule, s.at) })
}

// mayName reports whether a rule at this value may name one at or below it.
func (n *node) mayName(rule celRule, at *node) bool {
	for ; at != n; at = at.parent {
		if at.name != api.Element {
			escaped, _ := apiservercel.Escape(at.name)
			return strings.Contains(rule.Rule, at.name) || escaped != "" && strings.Contains(rule.Rule, escaped)
		}
	}
	return true
}

// holds asks for a proof at the rule's own place, and then at each place above whose old rules may have said the same.
func (n *node) holds(rule celRule) bool {
	if n.holdsHere(rule) {
		return true
	}
	for at := n; at.parent != nil && at.parent.hasOldRules(); at = at.parent {
		var ok bool
		rule.Rule, ok = at.liftRule(rule)
		if !ok {
			return false
		}
		if len(at.parent.before.XValidations) > 0 && at.parent.holdsHere(rule) {
			return true
		}
	}
	return false
}

func (n *node) holdsHere(rule celRule) bool {
	before, after := n.celSchemas()
	return celproof.Holds(rule, before, after)
}

// celSchemas marks the root as a resource, which a proof cannot tell by itself.
func (n *node) celSchemas() (before, after *props) {
	if n.parent != nil {
		return n.before, n.after
	}
	before, after = new(*n.before), new(*n.after)
	before.XEmbeddedResource, after.XEmbeddedResource = true, true
	return before, after
}

func (n *node) hasOldRules() bool {
	return n != nil && (len(n.before.XValidations) > 0 || n.parent.hasOldRules())
}

// liftRule spells a rule so that it says the same at the parent.
func (n *node) liftRule(rule celRule) (lifted string, ok bool) {
	rename := func(self, oldSelf string) string {
		return celWords().ReplaceAllStringFunc(rule.Rule, func(word string) string {
			switch {
			case word == "self":
				return self
			case word == "oldSelf":
				return oldSelf
			case strings.HasPrefix(word, "//"):
				return ""
			}
			return word
		})
	}
	name, isNameable := apiservercel.Escape(n.name)
	switch {
	case n.before.Nullable, n.after == nil, ptr.Deref(rule.OptionalOldSelf, false):
		return "", false
	case n.isItem && !isTransition(rule):
		item := "item" + strconv.Itoa(len(n.fields()))
		return fmt.Sprintf("self.all(%s, %s)", item, rename(item, "")), !strings.Contains(rule.Rule, item)
	case isTransition(rule):
		return fmt.Sprintf("!has(self.%s) || !has(oldSelf.%[1]s) || (%s)", name, rename("self."+name, "oldSelf."+name)), isNameable
	}
	return fmt.Sprintf("!has(self.%s) || (%s)", name, rename("self."+name, "")), isNameable
}

// rulesImply reports whether old CEL rules already said what a keyword does.
func (n *node) rulesImply(d demand) bool {
	if n.after == nil || !n.hasOldRules() {
		return false
	}
	rule := n.demandRule(d)
	// The keyword itself must not count as known.
	unchanged := *n
	unchanged.after = n.before
	return rule != "" && n.countGains(gainsDefault) == 0 && unchanged.holds(celRule{Rule: rule})
}

// demandRule spells a demand in CEL. It is "" where CEL would not say exactly the same.
func (n *node) demandRule(d demand) string {
	was := n.before
	isText := was.Type == "string" && checkedFormat(was) == "" // CEL sees some formats as times or bytes
	operator := map[string]string{"min": ">=", "max": "<="}[d.keyword[:3]]
	switch {
	case was.Type == "integer" && (d.keyword == "minimum" || d.keyword == "maximum"):
		bounds := integerSpan(d.alone())
		return "self " + operator + " " + jsonText(map[string]float64{"minimum": bounds.low, "maximum": bounds.high}[d.keyword])
	case isText && strings.HasSuffix(d.keyword, "Length"), was.Type == "array" && operator != "" && strings.HasSuffix(d.keyword, "Items"),
		was.AdditionalProperties != nil && strings.HasSuffix(d.keyword, "Properties"):
		return "size(self) " + operator + " " + d.text
	case isText && d.keyword == "pattern":
		return "self.matches(" + strconv.Quote(d.text) + ")"
	case (isText || was.Type == "integer") && d.keyword == "enum":
		return "self in [" + d.text + "]"
	case was.Type == "object" && (d.keyword == "required" || d.isComposite()):
		rule, _ := n.presenceRule(d.alone())
		return rule
	}
	return ""
}

// presenceRule spells a check that asks only which fields are present.
func (n *node) presenceRule(check *props) (rule string, ok bool) {
	terms := []string{}
	ok = evaluate(check, func(string) truth { return yes }) != maybe && len(check.Properties) == 0 &&
		len(check.Enum) == 0 && check.MinProperties == nil && check.MaxProperties == nil
	for _, name := range check.Required {
		escaped, isNameable := apiservercel.Escape(name)
		field, isDeclared := n.before.Properties[name]
		terms, ok = append(terms, "has(self."+escaped+")"), ok && isNameable && isDeclared && !field.Nullable
	}
	join := func(branches []props, each, between, whole string) {
		var parts []string
		for i := range branches {
			part, isSpelt := n.presenceRule(&branches[i])
			parts, ok = append(parts, fmt.Sprintf(each, part)), ok && isSpelt
		}
		if len(parts) > 0 {
			terms = append(terms, fmt.Sprintf(whole, strings.Join(parts, between)))
		}
	}
	join(check.AllOf, "(%s)", " && ", "%s")
	join(check.AnyOf, "(%s)", " || ", "(%s)")
	join(check.OneOf, "(%s ? 1 : 0)", " + ", "%s == 1")
	if check.Not != nil {
		join([]props{*check.Not}, "%s", "", "!(%s)")
	}
	if !ok || len(terms) == 0 {
		return "", false
	}
	return strings.Join(terms, " && "), true
}
