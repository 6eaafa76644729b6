package python

import (
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

func (m *module) pattern(pattern string) (a arguments) {
	translated, err := translate(pattern)
	if err != nil {
		m.diags.Add(diag.Warnf(m.current.Pos, "a pattern in %s is left out: %v", m.current.Name, err).As("untranslatable-pattern").
			Fix("write it in Go's syntax, or leave this check to the server"))
		return nil
	}
	a.add("pattern", atom(quotePattern(translated)))
	return a
}

// translate rewrites a pattern of Go's for Rust's regex crate, which pydantic matches with. The two are close, so it
// changes only the tokens that differ, and the pattern in an error is still the author's.
func translate(pattern string) (string, error) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return "", err
	}
	if hasRareSyntax.MatchString(pattern) {
		pattern = tree.String() // Go prints a pattern in a small part of its syntax
	}
	return tokens.ReplaceAllStringFunc(pattern, func(token string) string {
		switch {
		case token[0] == '[':
			return translateClass(token)
		case token[0] == '(':
			return "(" // Rust is stricter about the names of groups
		case isSurrogate(token):
			return noCharacter
		case token == "{" || token == "}":
			return `\` + token
		case asciiEscapes[token] != "":
			return asciiEscapes[token]
		}
		return withoutNeedlessEscape(token)
	}), nil
}

const (
	escape      = `\\[pPx]\{[^}]*\}|\\x..|\\[pP].|\\.`
	noCharacter = `[^\s\S]`
	namedClass  = `\[:\^?[a-z]+:\]`
)

var (
	// hasRareSyntax finds quoted text, octal escapes, a range that may end in [, flags other than a single i, m or s, and Unicode classes
	// other than categories.
	hasRareSyntax = regexp.MustCompile(`\\[Q0-7]|-\[:|\(\?([^:imsP<]|[ims][^:)]|[ims]\)[*+?{])|\\[pP](\{([^LMNPSZ]|.[^}][^}]|.[^}a-z])|[^{LMNPSZ])`)
	// isSurrogate finds the code points that are no characters. Go lets a pattern name them, and Rust does not.
	isSurrogate = regexp.MustCompile(`^(?i)\\x\{0*d[89a-f]..\}$`).MatchString

	tokens = regexp.MustCompile(`(?s)` + escape + `|\[\^?\]?(?:` + namedClass + `|` + escape + `|[^\]])*\]|\{(?:0|[1-9]\d*)(?:,(?:0|[1-9]\d*)?)?\}|[{}]|\(\?P?<\w+>`)
	// classMembers finds a set, or a character and the end of its range.
	classMembers = regexp.MustCompile(`(?s)(` + namedClass + `|\\[dDsSwW]|\\[pP](?:\{[^}]*\}|.))|(` + escape + `|.)(?:-(` + escape + `|.))?`)
)

// asciiEscapes spells out the escapes that match only ASCII in Go, but all of Unicode in Rust.
var asciiEscapes = map[string]string{
	`\d`: `[0-9]`, `\w`: `[0-9A-Za-z_]`, `\s`: `[\t\n\f\r ]`, `\b`: `(?-u:\b)`,
	`\D`: `[^0-9]`, `\W`: `[^0-9A-Za-z_]`, `\S`: `[^\t\n\f\r ]`, `\B`: `(?-u:\B)`,
}

// withoutNeedlessEscape unescapes \< and \>, which are plain characters in Go but word boundaries in Rust.
func withoutNeedlessEscape(token string) string {
	if token == `\<` || token == `\>` {
		return token[1:]
	}
	return token
}

// translateClass escapes what Rust takes for a nested class, or for the operators &&, ~~ and --.
func translateClass(class string) string {
	open := "["
	if strings.HasPrefix(class, "[^") {
		open = "[^"
	}
	var text strings.Builder
	character := func(c string, mayBeDash bool) {
		isDoubled := (c == "&" || c == "~") && strings.HasSuffix(text.String(), c)
		if c == "[" || c == "]" || c == "-" && !mayBeDash || isDoubled {
			text.WriteByte('\\')
		}
		text.WriteString(withoutNeedlessEscape(c))
	}
	members := classMembers.FindAllStringSubmatch(class[len(open):len(class)-1], -1)
	for i, member := range members {
		switch set, first, last := member[1], member[2], member[3]; {
		case set == `\d` || set == `\w` || set == `\s`:
			text.WriteString(strings.Trim(asciiEscapes[set], "[]"))
		case asciiEscapes[set] != "":
			text.WriteString(asciiEscapes[set])
		case set != "":
			text.WriteString(set)
		case isSurrogate(first) && (last == "" || isSurrogate(last)):
			text.WriteString(noCharacter)
		case last == "":
			character(first, i == 0 || i == len(members)-1)
		default:
			if isSurrogate(first) {
				first = `\x{e000}`
			} else if isSurrogate(last) {
				last = `\x{d7ff}`
			}
			character(first, false)
			text.WriteByte('-')
			character(last, false)
		}
	}
	return open + text.String() + "]"
}
