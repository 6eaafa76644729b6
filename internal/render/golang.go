package render

import (
	"strings"
)

// goCommentText makes one line inert with a backslash, as Markdown would.
func goCommentText(line string) string {
	text := strings.TrimLeft(line, " \t")
	for _, live := range []string{"+", "---", "TODO", "nolint", "Code generated "} {
		if strings.HasPrefix(text, live) {
			return line[:len(line)-len(text)] + `\` + text
		}
	}
	return line
}

// GoComment makes // lines, each with its line end, of a description. It is empty if the description is.
// No line is a marker or a directive. With no indent it is a doc comment, and is laid out as gofmt would have it.
func GoComment(indent, description string) string {
	var text strings.Builder
	for _, line := range Lines(description) {
		if text.WriteString(indent + "//"); line != "" {
			text.WriteString(" " + goCommentText(line))
		}
		text.WriteByte('\n')
	}
	return text.String()
}
