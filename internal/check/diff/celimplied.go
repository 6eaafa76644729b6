package diff

import (
	"fmt"
	"strconv"
	"strings"

	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/utils/ptr"

	"github.com/crd2x/crd2x/internal/check/diff/celproof"
)

// holds reports whether it is proved that every old value passes a rule. It tries at this value first and then at each
// ancestor, because the rule may have been moved down from there.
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

// celSchemas returns the schemas to give to celproof. It marks the root as an embedded resource, so that the prover
// knows about apiVersion, kind and metadata.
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

// liftRule rewrites a rule so that it means the same on the parent. For example, `self > 0` on the field size becomes
// `!has(self.size) || (self.size > 0)`.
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

// rulesImply reports whether the old CEL rules already enforced a demand, as when `self <= 10` is replaced by `maximum:
// 10`.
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

// demandRule translates a demand into a CEL rule. It returns "" if no rule would mean exactly the same.
func (n *node) demandRule(d demand) string {
	was := n.before
	isText := was.Type == "string" && checkedFormat(was) == "" // CEL sees some formats as times or bytes
	operator := map[string]string{"min": ">=", "max": "<="}[d.keyword[:3]]
	switch {
	case was.Type == "integer" && (d.keyword == "minimum" || d.keyword == "maximum"):
		bounds := integerSpan(d.asSchema())
		return "self " + operator + " " + jsonText(map[string]float64{"minimum": bounds.low, "maximum": bounds.high}[d.keyword])
	case isText && strings.HasSuffix(d.keyword, "Length"), was.Type == "array" && operator != "" && strings.HasSuffix(d.keyword, "Items"),
		was.AdditionalProperties != nil && strings.HasSuffix(d.keyword, "Properties"):
		return "size(self) " + operator + " " + d.text
	case isText && d.keyword == "pattern":
		return "self.matches(" + strconv.Quote(d.text) + ")"
	case (isText || was.Type == "integer") && d.keyword == "enum":
		return "self in [" + d.text + "]"
	case was.Type == "object" && (d.keyword == "required" || d.isComposite()):
		rule, _ := n.presenceRule(d.asSchema())
		return rule
	}
	return ""
}

// presenceRule translates a schema into CEL, if the schema only asks which fields are present.
func (n *node) presenceRule(check *props) (rule string, ok bool) {
	terms := []string{}
	ok = evaluateByKeys(check, func(string) truth { return yes }) != maybe && len(check.Properties) == 0 &&
		len(check.Enum) == 0 && check.MinProperties == nil && check.MaxProperties == nil
	for _, name := range check.Required {
		escaped, isNameable := apiservercel.Escape(name)
		field, isDeclared := n.before.Properties[name]
		terms = append(terms, "has(self."+escaped+")")
		ok = ok && isNameable && isDeclared && !field.Nullable
	}
	join := func(branches []props, each, between, whole string) {
		var parts []string
		for i := range branches {
			part, isTranslated := n.presenceRule(&branches[i])
			parts = append(parts, fmt.Sprintf(each, part))
			ok = ok && isTranslated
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
