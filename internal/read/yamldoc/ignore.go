package yamldoc

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/crd2x/crd2x/internal/diag"
)

// Ignores finds the comments that switch warnings off. docs are what Parse gave.
func (c Chunk) Ignores(docs []Node) (ignores []diag.Ignore) {
	if !bytes.Contains(c.Text, []byte(diag.IgnoreWord)) {
		return nil
	}
	lines := strings.Split(string(c.Text), "\n")
	for i, line := range lines {
		word := strings.Index(line, diag.IgnoreWord)
		sign := strings.LastIndex(line[:max(word, 0)], "#")
		if sign < 0 {
			continue
		}
		ignore, ok := diag.ParseIgnore(line[sign+1:])
		if !ok || isInText(docs, i+1, line[sign:word]+diag.IgnoreWord) {
			continue
		}
		ignore.Pos = diag.Pos{File: c.File, Line: c.LinesBefore + i + 1, Col: sign + 1}
		for _, index := range coveredLines(lines, i) {
			covered := traced(c.Origin, diag.Pos{File: c.File, Line: c.LinesBefore + index + 1})
			if c.Origin != nil && ignore.Lines == nil { // the comment stands at or just above its first line
				ignore.Pos = covered
			}
			ignore.Lines = append(ignore.Lines, covered.Line)
		}
		ignores = append(ignores, ignore)
	}
	return ignores
}

// isInText reports whether what looks like a comment is part of a string, such as a description.
func isInText(docs []Node, line int, comment string) bool {
	var last *yaml.Node
	var visit func(*yaml.Node)
	visit = func(node *yaml.Node) {
		if node.Line <= line && (last == nil || node.Line >= last.Line) {
			last = node
		}
		for _, child := range node.Content {
			visit(child)
		}
	}
	for _, doc := range docs {
		visit(doc.node)
	}
	return last != nil && strings.Contains(last.Value, comment)
}

// coveredLines are the first key at or after a comment, and all below that key except the fields of an object.
func coveredLines(lines []string, comment int) (covered []int) {
	const none = -1
	top, skipBelow, isItem := none, none, false
	for i := comment; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i])
		if text == "" || text[0] == '#' || text == "---" {
			continue
		}
		indent, startsItem := strings.Index(lines[i], text), strings.HasPrefix(text, "- ")
		switch {
		case top == none:
			top, isItem = indent, startsItem
		case indent < top || indent == top && (isItem || !startsItem):
			return covered
		case skipBelow != none && indent > skipBelow:
			continue
		case strings.HasPrefix(text, "properties:"):
			skipBelow = indent
		default:
			skipBelow = none
		}
		covered = append(covered, i)
	}
	return covered
}
