package render

import (
	"strconv"
	"strings"
)

// Braces are escaped for the sites that pass their pages through a template engine.
var htmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#39;", "{{", "&#123;&#123;", "{%", "&#123;%")

// HTMLText escapes text for an element or a quoted attribute. The result is one line.
func HTMLText(text string) string { return htmlEscaper.Replace(oneLine(text)) }

// HTMLLink escapes an address for a quoted attribute. It is empty if the address is not safe.
func HTMLLink(address string) string {
	if !IsSafeLink(address) {
		return ""
	}
	return escapeLink(address)
}

// HTMLSpans writes spans as inline HTML.
func HTMLSpans(spans []Span) string {
	var line strings.Builder
	for _, span := range spans {
		var text string
		if span.Code {
			text = "<code>" + HTMLText(span.Text) + "</code>"
		} else {
			text = htmlLines(strings.Split(span.Text, "\n"), "<br>")
		}
		if link := HTMLLink(span.Link); link != "" {
			text = `<a href="` + link + `">` + text + "</a>"
		} else if span.Strong {
			text = "<b>" + text + "</b>"
		}
		line.WriteString(text)
	}
	return line.String()
}

// HTMLBlocks writes prose as HTML.
func HTMLBlocks(prose Prose) string {
	var page strings.Builder
	for _, block := range prose {
		switch {
		case block.Items != nil:
			open, end := listTags(block)
			page.WriteString(open)
			for _, item := range block.Items {
				page.WriteString("<li>" + HTMLBlocks(item) + "</li>")
			}
			page.WriteString(end)
		case block.Code != nil:
			page.WriteString("<pre><code>" + htmlLines(block.Code, "\n") + "</code></pre>")
		default:
			page.WriteString("<p>" + HTMLSpans(block.Spans) + "</p>")
		}
	}
	return page.String()
}

func htmlLines(lines []string, separator string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = HTMLText(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(escaped, separator)
}

func listTags(list Block) (open, end string) {
	switch list.Start {
	case 0:
		return "<ul>", "</ul>"
	case 1:
		return "<ol>", "</ol>"
	}
	return `<ol start="` + strconv.Itoa(list.Start) + `">`, "</ol>"
}
