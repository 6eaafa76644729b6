package render

import (
	"fmt"
	"regexp"
	"strings"
)

// Span is a run of plain text with one look. A line break in it is kept, except in code.
type Span struct {
	Text         string
	Code, Strong bool
	// Link is an address. One that IsSafeLink refuses is never written.
	Link string
}

// IsSafeLink reports whether an address is relative, or one of the web or of mail.
func IsSafeLink(address string) bool {
	end := strings.IndexAny(address, ":/?#")
	if end < 0 || address[end] != ':' {
		return address != ""
	}
	scheme := strings.ToLower(address[:end])
	return scheme == "https" || scheme == "http" || scheme == "mailto"
}

// escapeLink leaves only characters that mean nothing in an attribute, a Markdown link or a table.
func escapeLink(address string) string {
	var escaped strings.Builder
	for _, c := range []byte(address) {
		switch {
		case c == '&':
			escaped.WriteString("&amp;")
		case isAlphanumeric(c) || strings.IndexByte("-._~:/?#@!$+,;=%", c) >= 0:
			escaped.WriteByte(c)
		default:
			fmt.Fprintf(&escaped, "%%%02X", c)
		}
	}
	return escaped.String()
}

func isAlphanumeric(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9'
}

// oneLine is text for a place that has no line breaks. Unlike Lines it keeps spaces at the ends.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if (r < ' ' || r >= 0x7f) && isInvisible(r) {
			return ' '
		}
		return r
	}, text)
}

// A description's links must be absolute: a relative one was written for some other site, and would be dead here.
var (
	namedLink = regexp.MustCompile(`^\[([^\[\]]+)\]\((https?://(?:[^\s()<>]|\([^\s()<>]*\))+)\)`)
	bareLink  = regexp.MustCompile(`^https?://[a-zA-Z0-9](?:[^\s<>(){}\[\]"'|\\*` + "`" + `]|\([\w-]*\))*`)
	strong    = regexp.MustCompile(`^\*\*(\pL[^*` + "`" + `\n]*[^*\s` + "`" + `])\*\*`)
)

// longestSpan bounds how far the end of a span is looked for, which keeps the time linear.
const longestSpan = 1000

// parseSpans finds code, links and bold text. A single * or _ and a backslash stay as they are: in an API's docs they
// are far more often a wildcard, a name or a pattern than Markdown.
func parseSpans(text string) []Span {
	var spans []Span
	plain := 0
	for at := 0; at < len(text); {
		span, length := spanAt(text[at:min(at+longestSpan, len(text))])
		if span.Text != "" {
			if plain < at {
				spans = append(spans, Span{Text: text[plain:at]})
			}
			spans, plain = append(spans, span), at+length
		}
		at += length
	}
	if plain < len(text) {
		spans = append(spans, Span{Text: text[plain:]})
	}
	return spans
}

// spanAt reads the span that text starts with. If there is none, length is how much to pass over.
func spanAt(text string) (span Span, length int) {
	switch {
	case text[0] == '`':
		return codeSpan(text)
	case text[0] == '[':
		if parts := namedLink.FindStringSubmatch(text); parts != nil {
			label := strings.ReplaceAll(parts[1], "`", "")
			return Span{Text: label, Code: parts[1] == "`"+label+"`", Link: parts[2]}, len(parts[0])
		}
	case strings.HasPrefix(text, "<http"):
		if address := bareLink.FindString(text[1:]); address != "" && strings.HasPrefix(text[1+len(address):], ">") {
			return Span{Text: address, Link: address}, len(address) + 2
		}
	case strings.HasPrefix(text, "http"):
		if address := strings.TrimRight(bareLink.FindString(text), ".,;:!?"); address != "" {
			return Span{Text: address, Link: address}, len(address)
		}
	case strings.HasPrefix(text, "**"):
		if parts := strong.FindStringSubmatch(text); parts != nil {
			return Span{Text: parts[1], Strong: true}, len(parts[0])
		}
	}
	return Span{}, 1
}

func codeSpan(text string) (span Span, length int) {
	fence := backticksAt(text)
	for at := fence; at < len(text); {
		run := backticksAt(text[at:])
		if run == fence {
			return Span{Text: strings.TrimSpace(text[fence:at]), Code: true}, at + run
		}
		at += max(run, 1)
	}
	return Span{}, fence
}

func backticksAt(text string) int { return len(text) - len(strings.TrimLeft(text, "`")) }
