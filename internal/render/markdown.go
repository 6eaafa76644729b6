package render

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The Markdown here keeps to what GitHub, Python-Markdown (MkDocs) and MDX all read alike.

// MarkdownText escapes text for a paragraph, a heading or a table cell. The result is one line.
func MarkdownText(text string) string { return guardLineStart(escapeMarkdown(oneLine(text))) }

func escapeMarkdown(text string) string {
	var escaped strings.Builder
	escaped.Grow(len(text))
	for i := range len(text) {
		c, last := text[i], i == len(text)-1
		switch {
		case isAlphanumeric(c) || c == ' ':
			escaped.WriteByte(c)
		case c == '<':
			escaped.WriteString("&lt;")
		case c == '>':
			escaped.WriteString("&gt;")
		case c == '&':
			escaped.WriteString("&amp;")
		// Python-Markdown takes no backslash before these. An address must not become a link by itself: it would swallow escapes.
		case c == '~' || c == '$' || c == ':' && strings.HasPrefix(text[i+1:], "//"):
			fmt.Fprintf(&escaped, "&#%d;", c)
		case strings.IndexByte("\\`*{}[]|", c) >= 0,
			c == '_' && (i == 0 || last || !isAlphanumeric(text[i-1]) || !isAlphanumeric(text[i+1])),
			c == '.' && i >= 3 && strings.EqualFold(text[i-3:i], "www"),
			last && (c == '!' || c == '#'): // they would make an image of a link that follows, or close a heading
			escaped.WriteByte('\\')
			escaped.WriteByte(c)
		default:
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

var startsBlock = regexp.MustCompile(`^(?:[-+=#: ]|!!!|\?\?\?|\d+[.)](?: |$)|(?:import|export)\b)`)

// guardLineStart keeps a line from being read as a list, a heading, an admonition or a statement of MDX.
func guardLineStart(line string) string {
	if line == "" || line[0] >= 'A' && line[0] <= 'Z' || !startsBlock.MatchString(line) {
		return line
	}
	return "&#" + strconv.Itoa(int(line[0])) + ";" + line[1:]
}

// unsafeInBackticks finds what the renderers disagree on, and what a site's template engine or HTML pass would act on.
var unsafeInBackticks = regexp.MustCompile(`\||\{[{%#]|(?:^|[^P?])<[a-zA-Z/!?]|^ | $|\\$|` + "\\\\`|``")

// MarkdownCode shows text as code, in a paragraph or a table cell.
func MarkdownCode(text string) string {
	text = oneLine(text)
	switch {
	case text == "":
		return ""
	case strings.ContainsAny(text, "|{< \\`") && unsafeInBackticks.MatchString(text):
		return "<code>" + escapeMarkdown(text) + "</code>"
	case strings.Contains(text, "`"):
		return "`` " + text + " ``"
	}
	return "`" + text + "`"
}

// MarkdownSpans writes spans as one line.
func MarkdownSpans(spans []Span) string {
	var line strings.Builder
	for i, span := range spans {
		var text string
		if span.Code {
			text = MarkdownCode(span.Text)
		} else {
			parts := strings.Split(span.Text, "\n")
			for i, part := range parts {
				parts[i] = escapeMarkdown(oneLine(part))
			}
			text = strings.Join(parts, "<br />")
		}
		switch {
		case IsSafeLink(span.Link):
			// No renderer makes a link inside a link, so an address may read as itself here.
			if !span.Code {
				text = strings.ReplaceAll(text, "&#58;//", "://")
			}
			text = "[" + text + "](" + escapeLink(span.Link) + ")"
		case span.Strong && standsAlone(spans, i):
			text = "**" + text + "**"
		case span.Strong:
			text = "<b>" + text + "</b>"
		case span.Code && strings.HasSuffix(line.String(), "`"): // the backticks would run together
			text = "<code>" + escapeMarkdown(oneLine(span.Text)) + "</code>"
		}
		line.WriteString(text)
	}
	return guardLineStart(line.String())
}

// standsAlone reports whether asterisks around a span are sure to be read as emphasis.
func standsAlone(spans []Span, i int) bool {
	return (i == 0 || strings.HasSuffix(spans[i-1].Text, " ")) && (i == len(spans)-1 || strings.HasPrefix(spans[i+1].Text, " "))
}

// MarkdownCell writes prose as one line, for a table cell. Lists and code need HTML there.
func MarkdownCell(prose Prose) string {
	var cell strings.Builder
	for i, block := range prose {
		switch {
		case block.Items != nil:
			open, end := listTags(block)
			cell.WriteString(open)
			for _, item := range block.Items {
				cell.WriteString("<li>" + MarkdownCell(item) + "</li>")
			}
			cell.WriteString(end)
		case block.Code != nil:
			lines := make([]string, len(block.Code))
			for i, line := range block.Code {
				lines[i] = escapeMarkdown(strings.ReplaceAll(line, "\t", "    "))
			}
			cell.WriteString("<pre>" + strings.Join(lines, "<br />") + "</pre>")
		case i > 0 && prose[i-1].Spans != nil:
			cell.WriteString("<br /><br />" + MarkdownSpans(block.Spans))
		default:
			cell.WriteString(MarkdownSpans(block.Spans))
		}
	}
	return cell.String()
}

// MarkdownBlocks writes prose as blocks with blank lines between them, and no line end after the last.
func MarkdownBlocks(prose Prose) string {
	parts := make([]string, len(prose))
	for i, block := range prose {
		switch {
		case block.Items != nil:
			parts[i] = strings.Join(markdownList(block, ""), "\n")
		case block.Code != nil:
			parts[i] = MarkdownFence(block.Language, strings.Join(block.Code, "\n"))
		default:
			parts[i] = MarkdownSpans(block.Spans)
		}
	}
	return strings.Join(parts, "\n\n")
}

// markdownList writes each item on one line, followed by its nested list if it ends in one. The renderers disagree on
// anything more complex.
func markdownList(list Block, indent string) []string {
	var lines []string
	for i, item := range list.Items {
		marker := "- "
		if list.Start > 0 {
			marker = strconv.Itoa(list.Start+i) + ". "
		}
		var inner []string
		if last := len(item) - 1; last > 0 && item[last].Items != nil && item[last].Start <= 1 && len(marker) <= 4 {
			item, inner = item[:last], markdownList(item[last], indent+"    ")
		}
		if len(item) == 0 || item[0].Spans == nil {
			marker += "&nbsp;" // after a tag at its start, the rest of the line would be raw HTML
		}
		lines = append(append(lines, indent+marker+MarkdownCell(item)), inner...)
	}
	return lines
}

// MarkdownFence makes a block of code that no line of the code can end.
func MarkdownFence(language, code string) string {
	longest := 2
	for run := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + code + "\n" + fence
}
