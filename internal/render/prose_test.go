package render

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var proseCases = []struct{ name, text, markdown, html string }{
	{"wrapped lines join", "This line is long enough to have been wrapped by its\nauthor.\n\nNext.",
		"This line is long enough to have been wrapped by its author.\n\nNext.",
		"<p>This line is long enough to have been wrapped by its author.</p><p>Next.</p>"},
	{"short lines stay apart", "One.\r\nTwo.", "One.<br />Two.", "<p>One.<br>Two.</p>"},
	{"lists nest", "Modes:\n* a\n  1. b\n* c", "Modes:\n\n- a\n    1. b\n- c",
		"<p>Modes:</p><ul><li><p>a</p><ol><li><p>b</p></li></ol></li><li><p>c</p></li></ul>"},
	{"a fence keeps its language", "```yaml\na: <b>\n```", "```yaml\na: <b>\n```", "<pre><code>a: &lt;b&gt;</code></pre>"},
	{"a fence is never run", "````mdx-code-block\n```\n````", "````\n```\n````", "<pre><code>```</code></pre>"},
	{"indented code", "Run:\n\n\tls -l", "Run:\n\n```\nls -l\n```", "<p>Run:</p><pre><code>ls -l</code></pre>"},
	{"a heading is only bold", "# Notes", "**Notes**", "<p><b>Notes</b></p>"},
	{"wildcards stay", `*.a and *.b_c_ match \d`, `\*.a and \*.b_c\_ match \\d`, `<p>*.a and *.b_c_ match \d</p>`},
	{"links", "See [the `x` page](https://example.com/a_(b)) or http://example.com.",
		"See [the x page](https://example.com/a_%28b%29) or [http://example.com](http://example.com).",
		`<p>See <a href="https://example.com/a_%28b%29">the x page</a> or <a href="http://example.com">http://example.com</a>.</p>`},
	{"no script link", "[a](javascript:b)", `\[a\](javascript:b)`, "<p>[a](javascript:b)</p>"},
	{"no image", "![a](https://example.com)", `\![a](https://example.com)`, `<p>!<a href="https://example.com">a</a></p>`},
	{"no statement", "import x from 'y'", "&#105;mport x from 'y'", "<p>import x from &#39;y&#39;</p>"},
	{"code", "`a` and `b|c`", "`a` and <code>b\\|c</code>", "<p><code>a</code> and <code>b|c</code></p>"},
}

func TestProse(t *testing.T) {
	for _, c := range proseCases {
		if got := MarkdownBlocks(ParseProse(c.text)); got != c.markdown {
			t.Errorf("%s: Markdown is\n%s\nwant\n%s", c.name, got, c.markdown)
		}
		if got := HTMLBlocks(ParseProse(c.text)); got != c.html {
			t.Errorf("%s: HTML is\n%s\nwant\n%s", c.name, got, c.html)
		}
	}
}

func TestSummary(t *testing.T) {
	for text, want := range map[string]string{
		"First, e.g. This one. Second.": "First, e.g. This one.",
		"Has `a. B` inside. More.":      "Has <code>a. B</code> inside.",
		"No full stop\n\nMore.":         "No full stop",
		"- a list":                      "",
		strings.Repeat("long ", 200):    "",
	} {
		if got := HTMLSpans(Summary(text)); got != want {
			t.Errorf("the summary of %q is %q, want %q", text, got, want)
		}
	}
}

func TestHugeDescriptionsLoseNothing(t *testing.T) {
	for _, unit := range []string{"- x", "[x", "`x``", "**x", "x\n- ", "1. x\n"} {
		const times = 20_000
		if got := strings.Count(MarkdownBlocks(ParseProse(strings.Repeat(unit, times))), "x"); got != times {
			t.Errorf("%d of %d repeats of %q are left", got, times, unit)
		}
	}
}

func seed(f *testing.F) {
	for _, c := range proseCases {
		f.Add(c.text)
	}
	for _, text := range []string{"<script>alert(1)</script>", "a|b\\|c", "{{ .Name }}", "www.example.com`<b>`", "-\n      x\n\n  `<b>`", "\\`", " a ", "1. a", "&amp;"} {
		f.Add(text)
	}
}

// FuzzMarkdownText checks that text and code come back from a table cell as they went in.
func FuzzMarkdownText(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		for _, escaped := range []string{MarkdownText(text), MarkdownCode(text)} {
			page := asGitHub(t, "| a | b |\n| - | - |\n| "+escaped+" | end |\n")
			if got, want := visible(textOf(page)), visible("ab"+oneLine(text)+"end"); got != want {
				t.Errorf("%q shows as %q, want %q", escaped, got, want)
			}
			holdsOnly(t, page, "table", "thead", "tbody", "tr", "th", "td", "code")
		}
	})
}

// FuzzProse checks that a description shows the same text in every form, and in none holds more than it may.
func FuzzProse(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		prose := ParseProse(text)
		allowed := []string{"p", "br", "a", "b", "strong", "code", "pre", "ul", "ol", "li"}
		page, blocks := parseHTML(t, HTMLBlocks(prose)), asGitHub(t, MarkdownBlocks(prose))
		cell := asGitHub(t, "| | |\n| - | - |\n| "+MarkdownCell(prose)+" | end |\n")
		holdsOnly(t, page, allowed...)
		holdsOnly(t, blocks, allowed...)
		holdsOnly(t, cell, append(allowed, "table", "thead", "tbody", "tr", "th", "td")...)
		if want := visible(textOf(page)); visible(textOf(blocks)) != want || visible(textOf(cell)) != want+"end" {
			t.Errorf("HTML shows %q, Markdown %q and a cell %q", want, textOf(blocks), textOf(cell))
		}
	})
}

func FuzzHTMLText(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		element := parseHTML(t, `<p title="`+HTMLText(text)+`">`+HTMLText(text)+"</p>").FirstChild
		if want := oneLine(text); len(element.Attr) != 1 || element.Attr[0].Val != want || textOf(element) != want {
			t.Errorf("%q came back as %v and %q", text, element.Attr, textOf(element))
		}
	})
}

func asGitHub(t *testing.T, markdown string) *html.Node {
	var page bytes.Buffer
	renderer := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	if err := renderer.Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	return parseHTML(t, page.String())
}

func parseHTML(t *testing.T, text string) *html.Node {
	body := &html.Node{Type: html.ElementNode, Data: "body", DataAtom: atom.Body}
	nodes, err := html.ParseFragment(strings.NewReader(text), body)
	if err != nil {
		t.Fatal(err)
	}
	for _, node := range nodes {
		body.AppendChild(node)
	}
	return body
}

func holdsOnly(t *testing.T, page *html.Node, tags ...string) {
	t.Helper()
	for node := range page.Descendants() {
		if node.Type != html.TextNode && (node.Type != html.ElementNode || !slices.Contains(tags, node.Data)) {
			t.Errorf("the page holds <%s>", node.Data)
		}
		for _, a := range node.Attr {
			if a.Key != "start" && a.Key != "class" && (a.Key != "href" || !strings.HasPrefix(a.Val, "http")) {
				t.Errorf("the page holds %s=%q", a.Key, a.Val)
			}
		}
	}
}

func textOf(page *html.Node) string {
	var text strings.Builder
	for node := range page.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return text.String()
}

func visible(text string) string { return strings.Join(strings.FieldsFunc(text, unicode.IsSpace), "") }
