package render

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Prose is a description cut into paragraphs, lists and code. It can hold nothing else, and all its text is plain,
// so no markup of an input survives being written out again.
type Prose []Block

// Block is a paragraph, a list or a block of code.
type Block struct {
	Spans []Span
	// Items are those of a list. Start is the number of the first, or 0 for bullets.
	Items []Prose
	Start int
	// Code holds lines. Language is "" or one of codeLanguages.
	Code     []string
	Language string
}

// codeLanguages leaves out the names, such as mermaid and mdx-code-block, that make a renderer run the block.
var codeLanguages = []string{"bash", "cel", "console", "go", "ini", "json", "promql", "sh", "shell", "text", "toml", "xml", "yaml", "yml"}

// blockParser knows no HTML, headings or quotes: in a comment, a line that starts with <, # or > seldom means one.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewListParser(), 1),
		util.Prioritized(parser.NewListItemParser(), 2),
		util.Prioritized(parser.NewCodeBlockParser(), 3),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 4),
		util.Prioritized(parser.NewParagraphParser(), 5),
	))
})

// ParseProse reads a description as Go comments and CRDs write them: loosely Markdown.
func ParseProse(description string) Prose {
	lines := Lines(description)
	if !slices.ContainsFunc(lines, mayStartBlock) || slices.ContainsFunc(lines, nestsTooDeep) {
		return paragraphs(lines)
	}
	source := []byte(strings.Join(fenceSnippets(lines), "\n") + "\n")
	return blocks(blockParser().Parse(text.NewReader(source)), source)
}

const blockMarkers = " \t-+*0123456789.)"

func mayStartBlock(line string) bool {
	return line != "" && strings.IndexByte(blockMarkers+"`~", line[0]) >= 0
}

// nestsTooDeep guards the parser, whose time grows with the square of a list's depth.
func nestsTooDeep(line string) bool { return len(line)-len(strings.TrimLeft(line, blockMarkers)) > 120 }

func paragraphs(lines []string) Prose {
	var prose Prose
	for len(lines) > 0 {
		end := slices.Index(lines, "")
		if end < 0 {
			end = len(lines)
		}
		prose = append(prose, paragraph(lines[:end])...)
		lines = lines[min(end+1, len(lines)):]
	}
	return prose
}

func blocks(parent ast.Node, source []byte) Prose {
	var prose Prose
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		var lines []string
		for i := range node.Lines().Len() {
			segment := node.Lines().At(i)
			lines = append(lines, strings.TrimRight(string(segment.Value(source)), " \t\n"))
		}
		switch node := node.(type) {
		case *ast.List:
			list := Block{}
			if node.IsOrdered() {
				list.Start = max(node.Start, 1)
			}
			for item := node.FirstChild(); item != nil; item = item.NextSibling() {
				list.Items = append(list.Items, blocks(item, source))
			}
			prose = append(prose, list)
		case *ast.FencedCodeBlock:
			language := strings.ToLower(string(node.Language(source)))
			if !slices.Contains(codeLanguages, language) {
				language = ""
			}
			if len(lines) > 0 {
				prose = append(prose, Block{Code: lines, Language: language})
			}
		case *ast.CodeBlock:
			prose = append(prose, Block{Code: lines})
		default:
			prose = append(prose, paragraph(lines)...)
		}
	}
	return prose
}

// shortLine is a width at which nobody wraps text, so a line that ends before it was ended on purpose.
const shortLine = 48

func paragraph(lines []string) Prose {
	if len(lines) > 1 && !slices.ContainsFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "|") }) {
		return Prose{{Code: lines}} // a table, which only a fixed width keeps legible
	}
	var joined strings.Builder
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if firstWord, _, _ := strings.Cut(line, " "); i > 0 && len(lines[i-1])+len(firstWord) < shortLine {
			joined.WriteByte('\n')
		} else if i > 0 {
			joined.WriteByte(' ')
		}
		joined.WriteString(line)
	}
	content := strings.TrimSpace(joined.String())
	if content == "" {
		return nil
	}
	if title := strings.TrimLeft(content, "#"); len(lines) == 1 && title != content && strings.HasPrefix(title, " ") {
		return Prose{{Spans: []Span{{Text: strings.TrimSpace(title), Strong: true}}}}
	}
	return Prose{{Spans: parseSpans(content)}}
}

// Summary is the first sentence of a description, or nothing if it does not start with one of a fair length.
func Summary(description string) []Span {
	const longest = 400
	prose := ParseProse(strings.ToValidUTF8(description[:min(len(description), 2*longest)], ""))
	if len(prose) == 0 {
		return nil
	}
	spans, length := prose[0].Spans, 0
	for i, span := range spans {
		span.Text = strings.ReplaceAll(span.Text, "\n", " ")
		end := -1
		if !span.Code && span.Link == "" {
			end = sentenceEnd(span.Text)
		}
		if end >= 0 {
			span.Text = span.Text[:end]
		}
		spans[i], length = span, length+len(span.Text)
		if length > longest {
			return nil
		}
		if end >= 0 {
			return spans[:i+1]
		}
	}
	return spans
}

func sentenceEnd(text string) int {
	for i := 0; i+2 < len(text); i++ {
		abbreviated := i >= 2 && text[i-2] == '.' // e.g. and i.e.
		if text[i] == '.' && text[i+1] == ' ' && !abbreviated && (text[i+2] < 'a' || text[i+2] > 'z') {
			return i + 1
		}
	}
	return -1
}
