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
		pattern = surrogates.Replace(tree.String()) // Go prints a pattern in a small part of its syntax
	}
	return tokens.ReplaceAllStringFunc(pattern, func(token string) string {
		switch {
		case token[0] == '[':
			return translateClass(token)
		case token == "{" || token == "}":
			return `\` + token
		case asciiEscapes[token] != "":
			return asciiEscapes[token]
		}
		return withoutNeedlessEscape(token)
	}), nil
}

const (
	escape     = `\\[pPx]\{[^}]*\}|\\x..|\\[pP].|\\.`
	namedClass = `\[:\^?[a-z]+:\]`
)

var (
	// hasRareSyntax finds quoted text, octal and long hex escapes, named groups, flags other than a leading i, m or s,
	// and Unicode classes other than categories.
	hasRareSyntax = regexp.MustCompile(`\\[Q0-7]|\\x\{|^\(\?[^:ims]|^\(\?[ims]+\)[*+?{]|(?s:.)\(\?[^:]|\\[pP](\{([^LMNPSZ]|.[^}][^}])|[^{LMNPSZ])`)
	surrogates    = strings.NewReplacer(`-\x{dfff}`, `-\x{d7ff}`, `\x{d800}-`, `\x{e000}-`)

	tokens = regexp.MustCompile(`(?s)` + escape + `|\[\^?\]?(?:` + namedClass + `|` + escape + `|[^\]])*\]|\{(?:0|[1-9]\d*)(?:,(?:0|[1-9]\d*)?)?\}|[{}]`)
	// classMembers finds a set, or a character and the end of its range.
	classMembers = regexp.MustCompile(`(?s)(` + namedClass + `|\\[dDsSwW]|\\[pP](?:\{[^}]*\}|.))|(` + escape + `|.)(?:-(` + escape + `|.))?`)
)

// asciiEscapes take in all of Unicode in Rust.
var asciiEscapes = map[string]string{
	`\d`: `[0-9]`, `\w`: `[0-9A-Za-z_]`, `\s`: `[\t\n\f\r ]`, `\b`: `(?-u:\b)`,
	`\D`: `[^0-9]`, `\W`: `[^0-9A-Za-z_]`, `\S`: `[^\t\n\f\r ]`, `\B`: `(?-u:\B)`,
}

// withoutNeedlessEscape keeps \< and \> from being the edges of a word.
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
		case last == "":
			character(first, i == 0 || i == len(members)-1)
		default:
			character(first, false)
			text.WriteByte('-')
			character(last, false)
		}
	}
	return open + text.String() + "]"
}
