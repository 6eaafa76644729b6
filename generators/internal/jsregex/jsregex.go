// Package jsregex translates Go's regular expressions, in which Kubernetes' patterns are written, into JavaScript's.
//
// A result matches the same strings under the u flag. It also means the same in Go, since validators such as
// kubeconform run a JSON Schema's patterns there.
package jsregex

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"

	"github.com/crd2x/crd2x/internal/diag"
)

// Translate returns the pattern itself if it means the same in both languages, and else one that does.
func Translate(pattern string) (string, error) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return "", err
	}
	if isPortable(pattern) {
		return pattern, nil
	}
	var p printer
	p.print(tree, edges{start: true, end: true})
	return p.String(), p.err
}

// LeftOut is the warning for a pattern that Translate refused.
func LeftOut(pos diag.Pos, field string, err error) diag.Diagnostic {
	return diag.Warnf(pos, "the pattern of %s is left out: %v", field, err).As("untranslatable-pattern").
		Fix("write it in Go's syntax, with (?m)^ and (?m)$ only at its ends, or leave this check to the server")
}

// Literal spells a translated pattern as a JavaScript literal.
func Literal(source string) string {
	var text strings.Builder
	escaped := false
	for _, r := range source {
		switch {
		case r == '/' && !escaped:
			text.WriteString(`\/`)
		case !unicode.IsPrint(r):
			fmt.Fprintf(&text, `\u{%x}`, r)
		default:
			text.WriteRune(r)
		}
		escaped = r == '\\' && !escaped
	}
	if source == "" {
		return "/(?:)/u"
	}
	return "/" + withoutNeedlessEscapes(text.String()) + "/u"
}

// classOrEscape finds each character class, and the escapes between them, so that \[ starts none.
var (
	classOrEscape = regexp.MustCompile(`\\.|\[(?:\\.|[^\\\]])*\]`)
	classMember   = regexp.MustCompile(`(?s)\\?.`)
)

// withoutNeedlessEscapes drops the backslashes in a class that ESLint reports.
func withoutNeedlessEscapes(source string) string {
	return classOrEscape.ReplaceAllStringFunc(source, func(class string) string {
		if class[0] != '[' {
			return class
		}
		members := classMember.FindAllString(class[1:len(class)-1], -1)
		for i, member := range members {
			isAtEnd := i == 0 || i == 1 && members[0] == "^" || i == len(members)-1
			isPlainInClass := len(member) == 2 && member[0] == '\\' && strings.Contains("/.$*+?[{}|()", member[1:])
			if isPlainInClass || member == `\^` && i > 0 || member == `\-` && isAtEnd {
				members[i] = member[1:]
			}
		}
		return "[" + strings.Join(members, "") + "]"
	})
}
