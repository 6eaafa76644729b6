package golang

import (
	"bytes"
	"go/ast"
	"go/token"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

// ignoreMarker replaces a comment that switches warnings off. It looks like a marker, so descriptions leave it out.
const ignoreMarker = "//+" + diag.IgnoreWord

// takeIgnores finds the comments of a file that switch warnings off, and keeps them out of its descriptions.
func takeIgnores(fset *token.FileSet, file *ast.File, text []byte) (ignores []diag.Ignore) {
	if !bytes.Contains(text, []byte(diag.IgnoreWord)) {
		return nil
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			ignores = append(ignores, takeFromComment(comment, fset.PositionFor(comment.Pos(), false))...)
		}
	}
	lines, spans := strings.Split(string(text), "\n"), declarationSpans(fset, file)
	for i := range ignores {
		covered := coveredSpan(ignores[i].Pos, lines, spans)
		for line := covered.first; line <= covered.last; line++ {
			ignores[i].Lines = append(ignores[i].Lines, line)
		}
	}
	return ignores
}

func takeFromComment(comment *ast.Comment, at token.Position) (ignores []diag.Ignore) {
	body := comment.Text[2:]
	if isBlock(comment) {
		body = strings.TrimSuffix(body, "*/")
	}
	var kept []string
	for i, line := range strings.Split(body, "\n") {
		if ignore, ok := diag.ParseIgnore(strings.TrimLeft(line, " \t*")); ok {
			ignore.Pos = diag.Pos{File: diag.Path(at.Filename), Line: at.Line + i, Col: at.Column}
			ignores = append(ignores, ignore)
		} else {
			kept = append(kept, line)
		}
	}
	switch {
	case len(kept) == 0:
		comment.Text = ignoreMarker
	case len(ignores) > 0:
		comment.Text = "/*" + strings.Join(kept, "\n") + "*/"
	}
	return ignores
}

func isBlock(comment *ast.Comment) bool { return comment.Text[1] == '*' }

// span is a range of lines, with both ends.
type span struct{ first, last int }

// declarationSpans has, for each type and field, the lines from its first comment to its name.
func declarationSpans(fset *token.FileSet, file *ast.File) (spans []span) {
	for node, start := range commentStarts(file) {
		spans = append(spans, span{fset.PositionFor(start, false).Line, fset.PositionFor(node.Pos(), false).Line})
	}
	return spans
}

// coveredSpan returns the lines that an ignore comment applies to: the declaration that it belongs to. Outside a
// declaration, a comment on a line of its own reaches to the next line that is neither blank nor another ignore
// comment.
func coveredSpan(comment diag.Pos, lines []string, spans []span) span {
	covered := span{comment.Line, comment.Line}
	if line := lines[comment.Line-1]; strings.TrimSpace(line[:min(comment.Col-1, len(line))]) == "" {
		for covered.last < len(lines) && isBlankOrIgnore(lines[covered.last-1]) {
			covered.last++
		}
	}
	for _, s := range spans {
		if s.first <= comment.Line && comment.Line <= s.last {
			covered = span{min(covered.first, s.first), max(covered.last, s.last)}
		}
	}
	return covered
}

func isBlankOrIgnore(line string) bool {
	text := strings.Trim(line, " \t\r/*")
	_, isIgnore := diag.ParseIgnore(text)
	return isIgnore || text == ""
}
