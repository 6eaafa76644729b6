package render

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// quoters make a string literal of any text, by language.
var quoters = map[string]func(string) string{
	"c":      cLike{invisible: octalBytes, escaped: "?"}.quote, // ?? starts a trigraph
	"csharp": TSString,
	"go":     strconv.Quote,
	"java":   cLike{invisible: javaEscape}.quote,
	"json":   TSString,
	"kotlin": cLike{invisible: escapeAs(`\u%04x`), escaped: "$"}.quote,
	"python": TSString,
	"ruby":   cLike{invisible: escapeAs(`\u%04x`), escaped: "#"}.quote,
	"rust":   cLike{invisible: escapeAs(`\u{%x}`)}.quote,
	"shell":  func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" },
	"swift":  cLike{invisible: escapeAs(`\u{%x}`)}.quote,
	"ts":     TSString,
	"yaml":   TSString,
}

func quote(language, text string) (string, error) {
	if quoter := quoters[language]; quoter != nil {
		return limited(quoter(text))
	}
	return "", fmt.Errorf("there is no language %q: the languages are %s, and json suits most others", language, strings.Join(slices.Sorted(maps.Keys(quoters)), ", "))
}

// cLike is a language whose strings have double quotes and backslashes.
type cLike struct {
	invisible func(rune) string
	// escaped holds further characters that need a backslash.
	escaped string
}

func (l cLike) quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\' || strings.ContainsRune(l.escaped, r):
			quoted.WriteString(`\` + string(r))
		case r == '\n':
			quoted.WriteString(`\n`)
		case r == '\t':
			quoted.WriteString(`\t`)
		case isInvisible(r):
			quoted.WriteString(l.invisible(r))
		default:
			quoted.WriteRune(r)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}

func escapeAs(format string) func(rune) string {
	return func(r rune) string { return fmt.Sprintf(format, r) }
}

func octalBytes(r rune) (text string) {
	for _, b := range []byte(string(r)) {
		text += fmt.Sprintf(`\%03o`, b)
	}
	return text
}

// javaEscape avoids \u for ASCII. Java decodes \u before it parses, so \u000a would end the line inside the literal.
func javaEscape(r rune) string {
	if r < 0x80 {
		return octalBytes(r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}

var unicodeEscape = regexp.MustCompile(`\\+u`)

// lineComment starts each line with prefix and ends it, so that no text gets out of the comment. It is "" for no text.
func lineComment(prefix, text string) (string, error) {
	var lines strings.Builder
	opener := strings.TrimSpace(prefix)
	inBlock, afterSlashes := strings.HasPrefix(opener, "*"), strings.HasPrefix(opener, "//")
	for _, line := range Lines(text) {
		if (inBlock || afterSlashes) && strings.Contains(line, `\u`) { // Java decodes \u even in a comment, unless the backslash is doubled
			line = unicodeEscape.ReplaceAllStringFunc(line, func(escape string) string { return strings.Repeat(`\`, (len(escape)-1)%2) + escape })
		}
		line = prefix + line
		switch {
		case inBlock: // some languages nest comments
			line = strings.ReplaceAll(strings.ReplaceAll(line, "*/", "* /"), "/*", "/ *")
		case afterSlashes && strings.HasSuffix(line, `\`): // C would join the next line to it
			line += " //"
		}
		lines.WriteString(strings.TrimRight(line, " \t") + "\n")
		if lines.Len() > maxText {
			return "", errTooMuchText
		}
	}
	return lines.String(), nil
}
