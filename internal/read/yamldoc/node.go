package yamldoc

import (
	"encoding/binary"
	"encoding/json"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

type source struct {
	file        string
	linesBefore int
	origin      func(diag.Pos) diag.Pos
}

func (s *source) pos(line, col int) diag.Pos {
	return traced(s.origin, diag.Pos{File: s.file, Line: s.linesBefore + line, Col: col})
}

func traced(origin func(diag.Pos) diag.Pos, pos diag.Pos) diag.Pos {
	if origin == nil {
		return pos
	}
	return origin(pos)
}

// Node is a value in a document. The zero Node is a missing value, which counts as null.
type Node struct {
	source *source
	node   *yaml.Node
}

// Kind is a JSON type, worded for messages.
type Kind string

// The kinds of value.
const (
	Null    Kind = "null"
	Bool    Kind = "true or false"
	Number  Kind = "a number"
	String  Kind = "a string"
	List    Kind = "a list"
	Mapping Kind = "a mapping"
)

// booleans are the words that YAML 1.1, and so kubectl, reads as true and false.
var booleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true, "true": true, "True": true, "TRUE": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false, "false": false, "False": false, "FALSE": false,
}

// Kind is the node's type as kubectl reads it.
func (n Node) Kind() Kind {
	switch {
	case n.node == nil:
		return Null
	case n.node.Kind == yaml.MappingNode:
		return Mapping
	case n.node.Kind == yaml.SequenceNode:
		return List
	}
	switch n.node.Tag {
	case "!!null":
		return Null
	case "!!int", "!!float":
		return Number
	case "!!bool":
		return Bool
	}
	if n.node.Style == 0 && len(n.node.Value) <= len("yes") {
		if _, ok := booleans[n.node.Value]; ok {
			return Bool
		}
	}
	return String
}

// IsNull reports whether the node is null or missing.
func (n Node) IsNull() bool { return n.Kind() == Null }

// Pos is where the node starts.
func (n Node) Pos() diag.Pos {
	if n.node == nil {
		return diag.Pos{}
	}
	return n.source.pos(n.node.Line, n.node.Column)
}

// Text is a scalar as it is written, without quotes. It is "" for null, a list or a mapping.
func (n Node) Text() string {
	if n.IsNull() {
		return ""
	}
	return n.node.Value
}

// IsTrue reports whether the node is the boolean true.
func (n Node) IsTrue() bool { return n.Kind() == Bool && booleans[n.node.Value] }

// key is the JSON key that kubectl makes of a scalar: `on` becomes "true".
func (n Node) key() string {
	if kind := n.Kind(); kind == Bool || kind == Number {
		if value, ok := n.scalar(); ok {
			return string(value)
		}
	}
	return n.node.Value
}

// Entry is one key of a mapping with its value.
type Entry struct {
	Name       string
	Key, Value Node
}

// Entries yields a mapping's entries in source order, and nothing for other nodes.
func (n Node) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if n.Kind() != Mapping {
			return
		}
		for i := 0; i < len(n.node.Content); i += 2 {
			key := Node{n.source, n.node.Content[i]}
			if !yield(Entry{key.key(), key, Node{n.source, n.node.Content[i+1]}}) {
				return
			}
		}
	}
}

// Len counts a mapping's entries or a list's items.
func (n Node) Len() int {
	switch n.Kind() {
	case Mapping:
		return len(n.node.Content) / 2
	case List:
		return len(n.node.Content)
	}
	return 0
}

// AppendKey spells the node for use as a map key. Nodes that give the same key have the same value.
func (n Node) AppendKey(key []byte) []byte {
	key = append(key, n.Kind()...)
	if n.node == nil {
		return key
	}
	key = append(binary.AppendUvarint(key, uint64(len(n.node.Value))), n.node.Value...)
	key = binary.AppendUvarint(key, uint64(len(n.node.Content)))
	for _, child := range n.node.Content {
		key = Node{n.source, child}.AppendKey(key)
	}
	return key
}

// Items lists a list's items, and nothing for other nodes.
func (n Node) Items() []Node {
	if n.Kind() != List {
		return nil
	}
	items := make([]Node, len(n.node.Content))
	for i, item := range n.node.Content {
		items[i] = Node{n.source, item}
	}
	return items
}

// Get follows keys and list indexes. It returns the zero Node where there is no such value.
func (n Node) Get(path ...string) Node {
	for _, step := range path {
		n = n.child(step).Value
	}
	return n
}

// Locate gives the position of the deepest key or item that exists on a path.
func (n Node) Locate(path ...string) diag.Pos {
	pos := n.Pos()
	for _, step := range path {
		entry := n.child(step)
		if entry.Key.node == nil {
			break
		}
		n, pos = entry.Value, entry.Key.Pos()
	}
	return pos
}

func (n Node) child(step string) Entry {
	if n.Kind() == List {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.node.Content) {
			item := Node{n.source, n.node.Content[i]}
			return Entry{step, item, item}
		}
	}
	for entry := range n.Entries() {
		if entry.Name == step {
			return entry
		}
	}
	return Entry{}
}

// JSON converts the node. It fails on a number that JSON cannot hold, such as .inf.
func (n Node) JSON() (schema.Value, diag.List) {
	var text strings.Builder
	var diags diag.List
	n.writeJSON(&text, &diags)
	return schema.Value(text.String()), diags
}

func (n Node) writeJSON(text *strings.Builder, diags *diag.List) {
	switch n.Kind() {
	case Mapping:
		text.WriteByte('{')
		for i, entry := range slices.SortedFunc(n.Entries(), func(a, b Entry) int { return strings.Compare(a.Name, b.Name) }) {
			if i > 0 {
				text.WriteByte(',')
			}
			text.WriteString(string(schema.StringValue(entry.Name)) + ":")
			entry.Value.writeJSON(text, diags)
		}
		text.WriteByte('}')
	case List:
		text.WriteByte('[')
		for i, item := range n.Items() {
			if i > 0 {
				text.WriteByte(',')
			}
			item.writeJSON(text, diags)
		}
		text.WriteByte(']')
	default:
		value, ok := n.scalar()
		if !ok {
			diags.Add(diag.Errorf(n.Pos(), "%s is not a number that JSON can hold", n.Text()).As("invalid-number").Fix("quote it if it is meant as text"))
		}
		text.WriteString(string(value))
	}
}

func (n Node) scalar() (schema.Value, bool) {
	switch n.Kind() {
	case Null:
		return schema.Null, true
	case Bool:
		return schema.Value(strconv.FormatBool(n.IsTrue())), true
	case Number:
		return n.number()
	}
	return schema.StringValue(n.node.Value), true
}

func (n Node) number() (schema.Value, bool) {
	digits := strings.ReplaceAll(n.node.Value, "_", "")
	if i, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return schema.Value(strconv.FormatInt(i, 10)), true
	}
	if u, err := strconv.ParseUint(digits, 0, 64); err == nil {
		return schema.Value(strconv.FormatUint(u, 10)), true
	}
	f, err := strconv.ParseFloat(digits, 64)
	if err != nil || math.IsInf(f, 0) || math.IsNaN(f) {
		return schema.Null, false
	}
	text, err := json.Marshal(f)
	return schema.Value(text), err == nil
}
