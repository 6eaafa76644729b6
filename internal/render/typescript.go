package render

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// TSString quotes text as a TypeScript string literal.
func TSString(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case r == '\n':
			quoted.WriteString(`\n`)
		case r == '\t':
			quoted.WriteString(`\t`)
		case (r < ' ' || r >= 0x7f) && isInvisible(r):
			fmt.Fprintf(&quoted, `\u%04x`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}

func isTSIdentifier(name string) bool {
	isOther := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$'
	}
	return name != "" && !unicode.IsDigit(rune(name[0])) && !strings.ContainsFunc(name, isOther)
}

// TSKey spells a property name, quoted only if it must be.
func TSKey(name string) string {
	if isTSIdentifier(name) {
		return name
	}
	return TSString(name)
}

// startsTag finds an @ that JSDoc or the compiler would take for a tag or directive, as in "@deprecated" or "{@link".
var startsTag = regexp.MustCompile(`(^|[\s{*/])@`)

// TSCommentText makes one line safe inside /** */: it can neither end the comment nor start a tag.
func TSCommentText(line string) string {
	if !isPlainASCII(line) || strings.Contains(line, "\n") {
		line = strings.Map(regularSpace, line)
	}
	if strings.Contains(line, "@") {
		// stripInternal looks for this text anywhere in a comment, even after a backslash. Editors show the entity as @.
		line = strings.ReplaceAll(line, "@internal", "&#64;internal")
		line = startsTag.ReplaceAllString(line, `$1\@`)
	}
	return strings.ReplaceAll(line, "*/", `*\/`)
}

// regularSpace replaces the blanks that ESLint's no-irregular-whitespace refuses in a comment.
func regularSpace(r rune) rune {
	if r != '\t' && unicode.IsSpace(r) || r == '\u180e' || r == '\u200b' || r == '\ufeff' {
		return ' '
	}
	return r
}

const tsCommentWidth = 120

// TSComment makes a JSDoc comment, with its line end, of a description and of tags that are already safe.
// It is empty if they are.
func TSComment(indent, description string, tags ...string) string {
	var lines []string
	for _, line := range Lines(description) {
		for _, part := range Wrap(line, tsCommentWidth) {
			lines = append(lines, TSCommentText(part))
		}
	}
	lines = append(lines, tags...)
	switch len(lines) {
	case 0:
		return ""
	case 1:
		return indent + "/** " + lines[0] + " */\n"
	}
	var comment strings.Builder
	comment.Grow(len(description) + (len(lines)+2)*len(indent+" * \n"))
	comment.WriteString(indent + "/**\n")
	for _, line := range lines {
		comment.WriteString(indent)
		comment.WriteString(" *")
		if line != "" {
			comment.WriteByte(' ')
		}
		comment.WriteString(line)
		comment.WriteByte('\n')
	}
	comment.WriteString(indent + " */\n")
	return comment.String()
}
