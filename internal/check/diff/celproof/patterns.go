package celproof

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
)

// patternOf returns the regular expression that is equivalent to a call of startsWith, endsWith, contains or matches.
func patternOf(t *term) (pattern string, ok bool) {
	if len(t.args) != 2 || t.args[0].kind != kindString {
		return "", false
	}
	text, ok := t.args[1].stringLiteral()
	switch t.op {
	case "startsWith":
		return "^" + regexp.QuoteMeta(text), ok
	case "endsWith":
		return regexp.QuoteMeta(text) + "$", ok
	case "contains":
		return regexp.QuoteMeta(text), ok
	case "matches":
		return text, ok && isPattern(text)
	}
	return "", false
}

func isPattern(text string) bool {
	_, err := regexp.Compile(text)
	return err == nil
}

// tailOf recognises text.substring(start), with a small constant start.
func tailOf(t *term) (text *term, start int64, ok bool) {
	if t.op != "substring" || len(t.args) != 2 || t.args[0].kind != kindString || t.args[1].op != opLiteral {
		return nil, 0, false
	}
	start, ok = t.args[1].value.(int64)
	return t.args[0], start, ok && start >= 0 && start <= 100
}

// shifted turns a pattern for text.substring(start) into one for text. The pattern must start with ^, and must not
// otherwise depend on the preceding character.
func shifted(pattern string, start int64) (string, bool) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil || tree.Op != syntax.OpConcat || tree.Sub[0].Op != syntax.OpBeginText || slices.ContainsFunc(tree.Sub[1:], looksBehind) {
		return "", false
	}
	tree.Sub = tree.Sub[1:]
	whole := fmt.Sprintf("^(?s:.{%d})(?:%s)", start, tree)
	return whole, isPattern(whole)
}

func looksBehind(tree *syntax.Regexp) bool {
	return slices.Contains([]syntax.Op{syntax.OpBeginText, syntax.OpBeginLine, syntax.OpWordBoundary, syntax.OpNoWordBoundary}, tree.Op) ||
		slices.ContainsFunc(tree.Sub, looksBehind)
}
