package example

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
	"github.com/crd2x/crd2x/internal/yamltext"
)

// Manifest is an example as lines of YAML, in parts so that a page can colour them.
type Manifest struct {
	Lines []Line
	// Incomplete means that the server would refuse it. Comments then say what to fill in.
	Incomplete bool
}

// Line is a line of YAML, which is its parts one after the other. Any of them may be empty.
type Line struct{ Indent, Key, Value, Comment string }

// YAML is the manifest's text, without a line end after the last line.
func (m Manifest) YAML() string {
	lines := lists.Map(m.Lines, func(line Line) string { return line.Indent + line.Key + line.Value + line.Comment })
	return strings.Join(lines, "\n")
}

func (n *node) memberLines(indent string) []Line {
	var lines []Line
	if n.depth == 0 && len(n.problems) > 0 {
		lines = append(lines, Line{Comment: n.comment()})
	}
	for _, member := range n.members {
		head := Line{Indent: indent, Key: yamltext.Block(member.key) + ":", Value: member.inline()}
		if n.shape.Kind == model.Array {
			head.Key = "-"
		}
		if len(member.problems) > 0 {
			head.Comment = " " + member.comment()
		}
		inner := member.memberLines(indent + "  ")
		if n.shape.Kind == model.Array && len(inner) > 0 && head.Comment == "" {
			inner[0].Indent = indent + "- " + inner[0].Indent[len(indent)+2:]
		} else {
			lines = append(lines, head)
		}
		lines = append(lines, inner...)
	}
	return lines
}

func (n *node) comment() string {
	problems := lists.Distinct(slices.Clone(n.problems))
	return "# fill in: " + strings.Join(strings.Fields(strings.Join(render.Lines(strings.Join(problems, "; ")), " ")), " ")
}

// inline is what stands after the key, if the value needs no lines of its own.
func (n *node) inline() string {
	switch {
	case n.literal.IsString():
		return " " + yamltext.Block(n.literal.Text())
	case n.literal != "":
		return " " + strings.Join(render.Lines(string(n.literal)), " ")
	case len(n.members) > 0:
		return ""
	case n.shape.Kind == model.Array:
		return " []"
	}
	return " {}"
}
