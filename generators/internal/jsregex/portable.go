package jsregex

import (
	"regexp"
	"slices"
	"strings"
)

const special = `^$\.*+?()[]{}|`

// repeat matches a count such as {2,5} in the form that both languages read alike. Go takes {01} for plain text.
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
