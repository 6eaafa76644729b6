package render

import (
	"fmt"
	"go/doc/comment"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// goCommentText keeps tools from acting on a line of a description. A marker, a build constraint or a directive gets a
// backslash before it. A line that starts with --- or TODO gets a space, since controller-gen would drop it.
func goCommentText(line string) string {
	if strings.HasPrefix(line, "---") || strings.HasPrefix(line, "TODO") {
		return " " + line
	}
	text := strings.TrimLeftFunc(line, func(r rune) bool { return r == '/' || unicode.IsSpace(r) })
	for _, live := range []string{"+", "go:", "nolint"} {
		if strings.HasPrefix(text, live) {
			return line[:len(line)-len(text)] + `\` + text
		}
	}
	return line
}

// GoComment makes // lines, each with its line end, of a description. No line is a marker or a directive.
// It is empty if the description is.
func GoComment(indent, description string) string {
	var text strings.Builder
	for _, line := range Lines(description) {
		text.WriteString(indent)
		text.WriteString(goCommentLine(goCommentText(line)))
	}
	return text.String()
}

func goCommentLine(text string) string {
	if text == "" || text[0] == '\t' {
		return "//" + text + "\n"
	}
	return "// " + text + "\n"
}

// GofmtRewrites reports whether gofmt might change these // lines if they stood unindented before a declaration.
// There it lays out lists and headings anew, and turns two apostrophes into a curly quote, in a CEL rule as well.
func GofmtRewrites(lines string) bool {
	const longestToTry = 64 << 10
	if len(lines) > longestToTry {
		return true
	}
	var text, rewritten strings.Builder
	for line := range strings.Lines(lines) {
		text.WriteString(strings.TrimPrefix(strings.TrimPrefix(line, "//"), " "))
	}
	for line := range strings.Lines(string(new(comment.Printer).Comment(new(comment.Parser).Parse(text.String())))) {
		rewritten.WriteString(goCommentLine(strings.TrimSuffix(line, "\n")))
	}
	return rewritten.String() != lines
}

// GoMarkerString quotes text as the argument of a marker: in backticks where that spares escapes.
func GoMarkerString(text string) string {
	isPlain := strconv.CanBackquote(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
	if isPlain && strings.ContainsAny(text, `"\`) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// GoMarkerJSON makes compact JSON safe in a marker, by escaping what cannot be seen or would end the line.
func GoMarkerJSON(compact string) string {
	var text strings.Builder
	for _, r := range compact {
		if strconv.IsPrint(r) {
			text.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&text, `\u%04x`, unit)
		}
	}
	return text.String()
}
