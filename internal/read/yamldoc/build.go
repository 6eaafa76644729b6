package yamldoc

import (
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// These methods derive one document from another, so that its positions lead back there. They change no node, and
// all the nodes of one call must come from the same document.

// Literal makes a value at n's position, from text that must be valid JSON.
func (n Node) Literal(text schema.Value) Node {
	scanner := jsonScanner{text: []byte(text)}
	var place func(*yaml.Node)
	place = func(node *yaml.Node) {
		node.Line, node.Column = n.node.Line, n.node.Column
		for _, child := range node.Content {
			place(child)
		}
	}
	root := scanner.value()
	place(root)
	return Node{n.source, root}
}

// Key is the key of a mapping's entry. It is the mapping itself if there is no such entry.
func (n Node) Key(name string) Node {
	if key := n.child(name).Key; key.node != nil {
		return key
	}
	return n
}

// Pick returns a mapping with only some of n's entries, and none that is null.
func (n Node) Pick(names ...string) Node {
	picked := n.Literal("{}")
	for entry := range n.Entries() {
		if slices.Contains(names, entry.Name) && !entry.Value.IsNull() {
			picked.node.Content = append(picked.node.Content, entry.Key.node, entry.Value.node)
		}
	}
	return picked
}

// With returns a mapping in which a key has a value. A new key takes the value's position. Null changes nothing.
func (n Node) With(name string, value Node) Node {
	if value.IsNull() {
		return n
	}
	key := n.child(name).Key
	if key.node == nil {
		key = value.Literal(schema.StringValue(name))
	}
	return n.Overlay(Node{n.source, &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key.node, value.node}}})
}

// Overlay returns a mapping with the entries of n and of top. Where both have a key, top wins.
func (n Node) Overlay(top Node) Node {
	both := n.Literal("{}")
	replaced := map[string]bool{}
	for entry := range top.Entries() {
		replaced[entry.Name] = true
	}
	for entry := range n.Entries() {
		if !replaced[entry.Name] {
			both.node.Content = append(both.node.Content, entry.Key.node, entry.Value.node)
		}
	}
	for entry := range top.Entries() {
		both.node.Content = append(both.node.Content, entry.Key.node, entry.Value.node)
	}
	return both
}

// ListOf makes a list at n's position.
func (n Node) ListOf(items ...Node) Node {
	list := n.Literal("[]")
	for _, item := range items {
		list.node.Content = append(list.node.Content, item.node)
	}
	return list
}
