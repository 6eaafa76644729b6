package mark

import (
	"slices"
	"strings"
	"unicode"
)

// Licence is the text of a header file. The file may be plain text, or comments in Go's, YAML's or HTML's syntax:
// the same file then serves every language.
type Licence struct {
	lines []string
	// comments is the file as it stands, if it is all comments and has a /* */ among them. Languages with // keep that.
	comments string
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
	if licence, ok := parseComments(text); ok {
		return licence
	}
	if inner, ok := strings.CutPrefix(text, markup.Open); ok && strings.HasSuffix(inner, markup.Close) && strings.Count(inner, markup.Close) == 1 {
		text = strings.TrimSuffix(inner, markup.Close)
	}
	return Licence{lines: strings.Split(withoutPrefix(text, "//", "#"), "\n")}
}

// parseComments reads a text that is only /* */ and // comments, each on lines of its own. ok is false for any other
// text, and for one without a /* */ comment.
func parseComments(text string) (licence Licence, ok bool) {
	var plain, kept []string
	for rest := text; rest != ""; {
		line, after, _ := strings.Cut(rest, "\n")
		switch {
		case strings.HasPrefix(line, "/*"):
			inner, following, closed := strings.Cut(rest[2:], "*/")
			line, after, _ = strings.Cut(following, "\n")
			if !closed || strings.TrimSpace(line) != "" {
				return licence, false
			}
			plain = append(plain, withoutPrefix(strings.TrimLeft(inner, "*!"), "*"))
			kept = append(kept, "/*"+inner+"*/\n")
			ok = true
		case strings.HasPrefix(line, "//"):
			line = withoutPrefix(line, "//")
			plain, kept = append(plain, line), append(kept, slashes.line(line))
		case strings.TrimSpace(line) == "":
			plain, kept = append(plain, ""), append(kept, "\n")
		default:
			return licence, false
		}
		rest = after
	}
	return Licence{lines: strings.Split(strings.Join(plain, "\n"), "\n"), comments: strings.Join(kept, "")}, ok
}

// withoutPrefix removes the first of the prefixes that every line starts with.
func withoutPrefix(text string, prefixes ...string) string {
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
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (l Licence) in(syntax Syntax) string {
	if l.comments != "" && syntax == slashes {
		return l.comments
	}
	var comment strings.Builder
	for _, line := range l.lines {
		comment.WriteString(syntax.line(strings.TrimRight(line, " \t")))
	}
	return comment.String()
}
