// Package jsregex translates Go's regular expressions, in which Kubernetes' patterns are written, into JavaScript's.
//
// A result matches the same strings under the u flag. It also means the same in Go, since validators such as
// kubeconform run a JSON Schema's patterns there.
package jsregex

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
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

const special = `^$\.*+?()[]{}|`

// repeat is a count as both read it: Go takes {01} for plain text.
var repeat = regexp.MustCompile(`^\{(0|[1-9]\d*)(,(0|[1-9]\d*)?)?\}`)

// isPortable reports whether a valid Go pattern has only syntax that JavaScript reads alike. The dot and \s are not
// among it: they differ on \r and on Unicode spaces.
func isPortable(pattern string) bool {
	afterAssertion := false
	for rest := pattern; rest != ""; {
		length, assertion := 1, false
		switch rest[0] {
		case '.', ']', '}':
			return false
		case '^', '$':
			assertion = true
		case '(':
			if strings.HasPrefix(rest, "(?:") {
				length = len("(?:")
			} else if strings.HasPrefix(rest, "(?") {
				return false
			}
		case '[':
			length = portableClass(rest)
		case '\\':
			assertion = rest[1] == 'b' || rest[1] == 'B'
			if assertion {
				length = 2
			} else {
				length, _ = portableEscape(rest)
			}
		case '{', '*', '+', '?':
			if afterAssertion {
				return false
			}
			if rest[0] == '{' {
				length = len(repeat.FindString(rest))
			}
		}
		if length == 0 {
			return false
		}
		rest, afterAssertion = rest[length:], assertion
	}
	return true
}

// portableEscape measures the escape that text starts with, or gives 0. isSet means that it stands for many characters.
func portableEscape(text string) (length int, isSet bool) {
	switch letter := text[1]; {
	case strings.IndexByte("dDwW", letter) >= 0:
		return 2, true
	case strings.IndexByte(special+"/fnrtv", letter) >= 0:
		return 2, false
	case letter == 'x' && text[2] != '{':
		return len(`\x00`), false
	case (letter == 'p' || letter == 'P') && text[2] == '{':
		if name, _, _ := strings.Cut(text[3:], "}"); slices.Contains(categories, name) {
			return len(`\p{}`) + len(name), true
		}
	}
	return 0, false
}

// portableClass measures the character class that text starts with, or gives 0.
func portableClass(text string) int {
	rest := strings.TrimPrefix(text[1:], "^")
	if rest[0] == ']' {
		return 0
	}
	for rest[0] != ']' {
		length, isSet := 1, false
		switch {
		case strings.HasPrefix(rest, "[:"):
			return 0
		case strings.HasPrefix(rest, `\-`):
			length = 2
		case rest[0] == '\\':
			length, isSet = portableEscape(rest)
		}
		rest = rest[length:]
		if length == 0 || isSet && rest[0] == '-' && rest[1] != ']' {
			return 0
		}
	}
	return len(text) - len(rest) + 1
}
