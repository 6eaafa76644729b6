package yamldoc

import (
	"strconv"

	"github.com/crd2x/crd2x/internal/diag"
)

// Object converts a mapping to what a server decodes from kubectl's JSON: whole numbers are int64, and others float64.
// It fails on a number that JSON cannot hold, such as .inf.
func (n Node) Object() (map[string]any, diag.List) {
	var diags diag.List
	object, _ := n.decode(&diags).(map[string]any)
	return object, diags
}

func (n Node) decode(diags *diag.List) any {
	switch n.Kind() {
	case Mapping:
		object := make(map[string]any, n.Len())
		for entry := range n.Entries() {
			object[entry.Name] = entry.Value.decode(diags)
		}
		return object
	case List:
		items := make([]any, len(n.node.Content))
		for i, item := range n.node.Content {
			items[i] = Node{n.source, item}.decode(diags)
		}
		return items
	case String:
		return n.node.Value
	case Bool:
		return n.IsTrue()
	case Number:
		text, ok := n.number()
		if !ok {
			diags.Add(diag.Errorf(n.Pos(), "this is not a number that JSON can hold").As("invalid-number").Fix("quote it if it is meant as text"))
		}
		if whole, err := strconv.ParseInt(string(text), 10, 64); err == nil {
			return whole
		}
		number, _ := strconv.ParseFloat(string(text), 64)
		return number
	}
	return nil
}
