package diff

import (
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

// celChange is a change in how CEL sees a value: its type, its default, or how it is compared. It can make a rule fail
// whose text is unchanged. For example, `!has(self.mode)` starts to fail when mode gets a default.
type celChange struct {
	at *node
	// isReported means that the change is already reported as unsafe for a reason of its own.
	isReported bool
	// isNewField means that no old rule can name the value. A rule sees it only by comparing whole objects.
	isNewField bool
}

func (n *node) noteCELChange(isReported bool) {
	n.celChanges = append(n.celChanges, celChange{at: n, isReported: isReported})
}

func (n *node) noteNewFieldForCEL() {
	n.celChanges = append(n.celChanges, celChange{at: n, isNewField: true})
}

// compareRules compares the CEL rules of a value. celChanges are those at the value and below it.
func (n *node) compareRules(celChanges []celChange) {
	was, now := n.before.XValidations, n.after.XValidations
	for i, rule := range now {
		keyword := rulesKeyword + "." + strconv.Itoa(i)
		goals := []witness.Goal{{Fields: n.fields(), Keyword: rulesKeyword, Rule: &rule}}
		if hasRule(was, rule) {
			seen := n.celChangesSeenBy(rule, celChanges)
			if len(seen) > 0 && !n.holds(rule) {
				c := n.report(keyword, "rule-affected", "the rule %s reads a value whose type, nullability or default has changed", quoteRule(rule)).mayBreak(goals, n.hurtByRule(rule)...)
				c.needsProof = !slices.ContainsFunc(seen, func(s celChange) bool { return !s.isReported })
			}
			continue
		}
		switch {
		case n.holds(rule):
			n.report(keyword, "validation-implied", "the rule %s is new, and no old object can fail it", quoteRule(rule))
		case hasRule([]celRule{{Rule: "self == oldSelf"}, {Rule: "oldSelf == self"}}, rule):
			n.report(keyword, "transition-rule-added", "the value is now immutable").mayBreak(goals, n.hurtByRule(rule)...)
		case isTransition(rule):
			n.report(keyword, "transition-rule-added", "the rule %s is new", quoteRule(rule)).mayBreak(goals, n.hurtByRule(rule)...)
		default:
			n.report(keyword, "rule-added", "the rule %s is new", quoteRule(rule)).mayBreak(goals, n.hurtByRule(rule)...)
		}
	}
	for i, rule := range was {
		if !hasRule(now, rule) {
			n.reportGone(rulesKeyword+"."+strconv.Itoa(i), "validation-loosened", "the rule %s is removed", quoteRule(rule))
		}
	}
}

// hasRule reports whether rules include one that equals rule, ignoring spacing and other matters of form.
func hasRule(rules []celRule, rule celRule) bool {
	among := func(normalize func(string) string) bool {
		text := normalize(rule.Rule)
		return slices.ContainsFunc(rules, func(other celRule) bool {
			return ptr.Deref(other.OptionalOldSelf, false) == ptr.Deref(rule.OptionalOldSelf, false) && normalize(other.Rule) == text
		})
	}
	return among(strings.TrimSpace) || len(rules) > 0 && among(celproof.Canonical)
}

func quoteRule(rule celRule) string { return "`" + strings.Join(strings.Fields(rule.Rule), " ") + "`" }

// hurtByRule returns the audiences that are hurt when a rule fails. The server never ratchets a rule that uses oldSelf.
func (n *node) hurtByRule(rule celRule) []Audience {
	if isTransition(rule) {
		return []Audience{StoredObjects}
	}
	return n.hurtByRefusal()
}

// celWords matches the comments, string literals and names in a rule. A match includes the dot before a field name, so
// that the field in `x.self` is not taken for the variable self.
var celWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)//[^\n]*|[rR](?:""".*?"""|'''.*?'''|"[^"]*"|'[^']*')|""".*?"""|'''.*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:\.\??\s*)?\w+`)
})

func isTransition(rule celRule) bool {
	return slices.Contains(celWords().FindAllString(rule.Rule, -1), "oldSelf")
}

// celChangesSeenBy returns the changes that may alter the result of a rule at this value.
func (n *node) celChangesSeenBy(rule celRule, celChanges []celChange) []celChange {
	if len(celChanges) == 0 {
		return nil
	}
	if before, after := n.celSchemas(); celproof.ComparesChanged(rule, before, after) {
		return celChanges
	}
	return slices.DeleteFunc(slices.Clone(celChanges), func(s celChange) bool { return s.isNewField || !n.mayName(rule, s.at) })
}

// mayName reports whether a rule at this value may read the value at, which is this one or lies below it. It only
// searches the rule's text for the name of the nearest field.
func (n *node) mayName(rule celRule, at *node) bool {
	for ; at != n; at = at.parent {
		if at.name != api.Element {
			escaped, _ := apiservercel.Escape(at.name)
			return strings.Contains(rule.Rule, at.name) || escaped != "" && strings.Contains(rule.Rule, escaped)
		}
	}
	return true
}
