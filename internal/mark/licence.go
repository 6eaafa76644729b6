package mark

import (
	"slices"
	"strings"
	"unicode"
)

// Licence is the text of a header file. The file may be plain text, or one comment in Go's or YAML's syntax:
// the same file then serves every language.
type Licence struct {
	lines []string
	// block is the file as it stands, if it is one /* */ comment. Languages with // keep that.
	block string
}

// ParseLicence reads a header file that is already UTF-8 with LF line ends.
func ParseLicence(text string) Licence {
	text = strings.Map(func(r rune) rune {
		if r == '\u2028' || r == '\u2029' || r == '\ufeff' || unicode.IsControl(r) && r != '\n' && r != '\t' {
			return ' '
		}
		return r
	}, text)
	text = strings.Trim(strings.TrimRight(text, " \t\n"), "\n")
	if text == "" {
		return Licence{}
	}
	var licence Licence
	prefixes := []string{"//", "#"}
	if inner, ok := strings.CutPrefix(text, "/*"); ok && len(inner) >= 2 && strings.Index(inner, "*/") == len(inner)-2 {
		licence.block, text, prefixes = text, strings.TrimLeft(inner[:len(inner)-2], "*"), []string{"*"}
	}
	lines := strings.Split(text, "\n")
	for _, prefix := range prefixes {
		lacksPrefix := func(line string) bool {
			return strings.TrimSpace(line) != "" && !strings.HasPrefix(strings.TrimSpace(line), prefix)
		}
		if !slices.ContainsFunc(lines, lacksPrefix) {
			for i, line := range lines {
				lines[i] = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), prefix), " ")
			}
			break
		}
	}
	licence.lines = strings.Split(strings.TrimSpace(strings.Join(lines, "\n")), "\n")
	return licence
}

func (l Licence) in(syntax Syntax) string {
	if l.block != "" && syntax == slashes {
		return l.block + "\n"
	}
	var comment strings.Builder
	for _, line := range l.lines {
		comment.WriteString(syntax.line(strings.TrimRight(line, " \t")))
	}
	return comment.String()
}
