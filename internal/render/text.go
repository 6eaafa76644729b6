package render

import (
	"strings"
	"unicode"
)

// Lines cuts text from an input at every line break that some language honours, and blanks the characters that
// compilers refuse or that could reorder what a reviewer sees. The lines have no trailing space, and the text no
// blank lines at either end.
func Lines(text string) []string {
	if !isPlainASCII(text) {
		text = strings.Map(sanitizeRune, strings.ReplaceAll(text, "\r\n", "\n"))
	}
	text = strings.TrimSpace(text)
	if text == "" {
		return nil
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	return lines
}

// isPlainASCII is true of most descriptions, and far quicker than a look at each rune.
func isPlainASCII(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c < ' ' || c > '~') && c != '\n' && c != '\t' {
			return false
		}
	}
	return true
}

func sanitizeRune(r rune) rune {
	switch {
	case r == '\n' || r == '\t':
		return r
	case r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029':
		return '\n'
	case isInvisible(r):
		return ' '
	}
	return r
}

func isInvisible(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff' || r == '\ufffe' || r == '\uffff' || r == '\u2028' || r == '\u2029'
}

// Wrap breaks a line at spaces so that it fits width where it can. Continuations keep its indentation.
func Wrap(line string, width int) []string {
	if len(line) <= width {
		return []string{line}
	}
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	line = line[len(indent):]
	indent = indent[:min(len(indent), width/2)]
	room := max(width-len(indent), 1)
	var lines []string
	for len(line) > room {
		cut := strings.LastIndexByte(line[:room+1], ' ')
		if cut <= 0 {
			cut = strings.IndexByte(line, ' ')
			if cut < 0 {
				break
			}
		}
		lines, line = append(lines, indent+strings.TrimRight(line[:cut], " ")), strings.TrimLeft(line[cut:], " ")
	}
	if line != "" {
		lines = append(lines, indent+line)
	}
	return lines
}
