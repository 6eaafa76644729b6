package python

import (
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
)

// lineWidth and indentation are those of Python's usual formatters.
const (
	lineWidth   = 88
	indentation = "    "
)

// code is an expression that can be broken into lines: open, then its items, then close.
type code struct {
	open, close string
	items       []code
	// isUnion joins the items with | and not with commas.
	isUnion bool
	isTuple bool
}

func atom(text string) code { return code{open: text} }

func call(name string, arguments ...code) code {
	return code{open: name + "(", items: arguments, close: ")"}
}

func subscript(name string, items ...code) code {
	return code{open: name + "[", items: items, close: "]"}
}

func list(items ...code) code { return subscript("", items...) }

func tuple(items ...code) code {
	c := code{open: "(", items: items, close: ")", isTuple: true}
	if len(items) == 1 {
		c.close = ",)"
	}
	return c
}

// prefixed makes a keyword argument, or an entry of a dict.
func prefixed(prefix string, value code) code {
	value.open = prefix + value.open
	return value
}

// union joins the distinct members, with None last.
func union(members ...code) code {
	var flat []code
	seen := map[string]bool{}
	for _, member := range members {
		parts := []code{member}
		if member.isUnion {
			parts = member.items
		}
		for _, part := range parts {
			if text := part.String(); !seen[text] {
				seen[text] = true
				if text != "None" {
					flat = append(flat, part)
				}
			}
		}
	}
	if seen["None"] {
		flat = append(flat, atom("None"))
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return code{items: flat, isUnion: true}
}

// String is the expression on one line.
func (c code) String() string {
	texts := lists.Map(c.items, code.String)
	if c.isUnion {
		return strings.Join(texts, " | ")
	}
	return c.open + strings.Join(texts, ", ") + c.close
}

// lines spells the expression at an indent, and breaks it into lines if it is too long. used is the width of the other
// text on its line.
func (c code) lines(indent string, used int) string {
	flat := c.String()
	if len(c.items) == 0 || len(indent)+used+len(flat) <= lineWidth {
		return flat
	}
	inner := indent + indentation
	if c.isUnion {
		return "(\n" + inner + c.bare(inner, 0) + "\n" + indent + ")"
	}
	if c.isTuple { // a tuple has an item on each line
		c.close = ")"
	} else if items := flat[len(c.open) : len(flat)-len(c.close)]; len(inner)+len(items) <= lineWidth {
		return c.open + "\n" + inner + items + "\n" + indent + c.close
	}
	comma := ","
	if len(c.items) == 1 && c.close == "]" { // in a subscript it would make a tuple
		comma = ""
	}
	var text strings.Builder
	for _, item := range c.items {
		text.WriteString(inner + item.bare(inner, len(comma)) + comma + "\n")
	}
	return c.open + "\n" + text.String() + indent + c.close
}

// bare is like lines, for an expression that already stands in brackets.
func (c code) bare(indent string, used int) string {
	if !c.isUnion {
		return c.lines(indent, used)
	}
	if flat := c.String(); len(indent)+used+len(flat) <= lineWidth {
		return flat
	}
	texts := make([]string, len(c.items))
	for i, item := range c.items {
		texts[i] = item.lines(indent, min(i, 1)*len("| "))
	}
	return strings.Join(texts, "\n"+indent+"| ")
}

func dict(entries ...code) code { return code{open: "{", items: entries, close: "}"} }

func entry(key string, value code) code { return prefixed(quote(key)+": ", value) }
