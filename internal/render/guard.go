package render

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"
)

// The limits of one execution. They count work, not time, so that every machine gives the same verdict.
const (
	maxDepth = 1000
	// maxSteps counts blocks called and turns of loops, for each generated file.
	maxSteps = 2_000_000
	maxText  = 128 << 20
	maxFiles = 100_000
)

var errTooMuchText = fmt.Errorf("the text passes the limit of %d MiB: this looks endless", maxText>>20)

// guard makes a tree report to a tracker each time it starts, ends, or takes a turn of a loop. text/template has no
// such hooks, and on its own would recurse 100,000 deep, loop without end, and not say what it was rendering.
func guard(tree *parse.Tree) {
	report := func(function string, pos parse.Pos) parse.Node {
		command := &parse.CommandNode{NodeType: parse.NodeCommand, Pos: pos,
			Args: []parse.Node{parse.NewIdentifier(function).SetPos(pos), &parse.DotNode{NodeType: parse.NodeDot, Pos: pos}}}
		return &parse.ActionNode{NodeType: parse.NodeAction, Pos: pos, Pipe: &parse.PipeNode{NodeType: parse.NodePipe, Pos: pos, Cmds: []*parse.CommandNode{command}}}
	}
	walk(tree.Root, func(node parse.Node) {
		list, ok := node.(*parse.ListNode)
		if !ok {
			return
		}
		var nodes []parse.Node
		for _, child := range list.Nodes {
			switch child := child.(type) {
			case *parse.RangeNode:
				child.List.Nodes = slices.Insert(child.List.Nodes, 0, report("_turn", child.Pos))
				nodes = append(nodes, report("_enter", child.Pos), child, report("_leave", child.Pos))
			case *parse.TemplateNode:
				nodes = append(nodes, report("_call", child.Pos), child, report("_return", child.Pos))
			default:
				nodes = append(nodes, child)
			}
		}
		list.Nodes = nodes
	})
	tree.Root.Nodes = slices.Insert(tree.Root.Nodes, 0, report("_turn", tree.Root.Pos))
}

// tracker follows one execution of guarded trees.
type tracker struct {
	// dots has the data of each block and loop that is under way.
	dots         []reflect.Value
	depth, steps int
	// textSize is the size of the text so far.
	textSize int
}

func (t *tracker) functions() template.FuncMap {
	return template.FuncMap{
		"_enter":  func(dot reflect.Value) string { t.dots = append(t.dots, dot); return "" },
		"_leave":  func(reflect.Value) string { t.dots = t.dots[:len(t.dots)-1]; return "" },
		"_call":   func(dot reflect.Value) (string, error) { return "", t.call(dot) },
		"_return": func(reflect.Value) string { t.leaveCall(); return "" },
		"_turn":   func(dot reflect.Value) (string, error) { return "", t.turn(dot) },
	}
}

func (t *tracker) turn(dot reflect.Value) error {
	t.dots[len(t.dots)-1] = dot
	t.steps++
	if t.steps > maxSteps {
		return fmt.Errorf("one file takes more than %d turns of loops and calls of blocks: this looks endless", maxSteps)
	}
	if t.textSize > maxText {
		return errTooMuchText
	}
	return nil
}

var errTooDeep = fmt.Errorf("blocks call each other more than %d deep: this looks like endless recursion", maxDepth)

func (t *tracker) call(dot reflect.Value) error {
	t.dots, t.depth = append(t.dots, dot), t.depth+1
	if t.depth > maxDepth {
		return errTooDeep
	}
	return nil
}

func (t *tracker) leaveCall() { t.dots, t.depth = t.dots[:len(t.dots)-1], t.depth-1 }

// trail names what was being rendered, from the outside in: a package, a type, a field.
func (t *tracker) trail(subject string) string {
	names := []string{subject}
	for _, dot := range t.dots {
		if name := nameOf(dot); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	const head, tail = 4, 3
	if len(names) > head+tail {
		names = slices.Replace(names, head, len(names)-tail, "...")
	}
	return strings.TrimPrefix(strings.Join(names, " > "), " > ")
}

func nameOf(data reflect.Value) string {
	for data.Kind() == reflect.Pointer || data.Kind() == reflect.Interface {
		data = data.Elem()
	}
	if data.Kind() != reflect.Struct {
		return ""
	}
	keys := []string{"Name", "Key"}
	if _, ok := data.Type().FieldByName("APIVersion"); ok { // a resource or a package
		keys = []string{"Kind", "Path", "Name"}
	}
	for _, key := range keys {
		if field, ok := data.Type().FieldByName(key); ok && field.Type.Kind() == reflect.String {
			if value, err := data.FieldByIndexErr(field.Index); err == nil {
				return value.String()
			}
		}
	}
	return ""
}
