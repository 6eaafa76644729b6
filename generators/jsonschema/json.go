package jsonschema

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
)

// node is a JSON value whose keys keep their order. The zero node is {}, the schema of any value.
type node struct {
	raw     model.Value
	items   []node
	members []member
}

type member struct {
	key   string
	value node
}

func quote(text string) string { return string(schema.StringValue(text)) }

func raw(value model.Value) node { return node{raw: value} }

func str(text string) node { return raw(schema.StringValue(text)) }

func list(items ...node) node { return node{items: append([]node{}, items...)} }

func object(key string, value node) node { return node{members: []member{{key, value}}} }

func listOf[T any](items []T, convert func(T) node) node {
	return node{items: lists.Map(items, convert)}
}

func stringList(texts []string) node { return listOf(texts, str) }

func (n *node) add(key string, value node) { n.members = append(n.members, member{key, value}) }

// addValue skips a value that is not set.
func (n *node) addValue(key string, value model.Value) {
	if value != "" {
		n.add(key, raw(value))
	}
}

// find returns the value of a key, or nil.
func (n *node) find(key string) *node {
	if i := slices.IndexFunc(n.members, func(m member) bool { return m.key == key }); i >= 0 {
		return &n.members[i].value
	}
	return nil
}

// text spells the value as it stands at a depth of indentation.
func (n node) text(depth int) string {
	var text strings.Builder
	n.write(&text, depth)
	return text.String()
}

// maxLineWidth is the width up to which a value stays on one line.
const maxLineWidth = 80

// width is the length of the value on one line. It stops counting past maxLineWidth.
func (n node) width(used int) int {
	if n.raw != "" {
		return used + len(n.raw)
	}
	used += len("{}")
	for i := 0; i < len(n.items) && used <= maxLineWidth; i++ {
		used = n.items[i].width(used + len(", "))
	}
	for i := 0; i < len(n.members) && used <= maxLineWidth; i++ {
		used = n.members[i].value.width(used + len(n.members[i].key) + len(`"": , `))
	}
	return used
}

func (n node) write(text *strings.Builder, depth int) {
	if n.raw != "" {
		text.WriteString(string(n.raw))
		return
	}
	open, closing, first, last := "{", "}", " ", " "
	if n.items != nil {
		open, closing, first, last = "[", "]", "", ""
	}
	between := ", "
	if n.width(0) > maxLineWidth {
		last = "\n" + strings.Repeat("  ", depth)
		first, between = last+"  ", ","+last+"  "
	}
	text.WriteString(open)
	for _, item := range n.items {
		text.WriteString(first)
		item.write(text, depth+1)
		first = between
	}
	for _, m := range n.members {
		text.WriteString(first + quote(m.key) + ": ")
		m.value.write(text, depth+1)
		first = between
	}
	if len(n.items)+len(n.members) > 0 {
		text.WriteString(last)
	}
	text.WriteString(closing)
}

// also adds a schema that must hold as well.
func (n *node) also(schema node) {
	if all := n.find("allOf"); all != nil {
		all.items = append(all.items, schema)
	} else {
		n.add("allOf", list(schema))
	}
}
