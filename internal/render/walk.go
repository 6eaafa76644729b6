package render

import "text/template/parse"

// eachCall visits each template and include in a tree. callee is "" where the name is computed.
func eachCall(tree *parse.Tree, visit func(node parse.Node, callee string)) {
	walk(tree.Root, func(node parse.Node) {
		switch node := node.(type) {
		case *parse.TemplateNode:
			visit(node, node.Name)
		case *parse.CommandNode:
			if function, ok := node.Args[0].(*parse.IdentifierNode); ok && function.Ident == "include" && len(node.Args) > 1 {
				callee := ""
				if literal, ok := node.Args[1].(*parse.StringNode); ok {
					callee = literal.Text
				}
				visit(node, callee)
			}
		}
	})
}

// walk visits what is inside a node, and then the node, so that visit may add to it.
func walk(node parse.Node, visit func(parse.Node)) {
	var inner []parse.Node
	branch := func(b *parse.BranchNode) {
		inner = []parse.Node{b.Pipe, b.List}
		if b.ElseList != nil {
			inner = append(inner, b.ElseList)
		}
	}
	switch node := node.(type) {
	case *parse.ListNode:
		inner = node.Nodes
	case *parse.ActionNode:
		inner = []parse.Node{node.Pipe}
	case *parse.IfNode:
		branch(&node.BranchNode)
	case *parse.RangeNode:
		branch(&node.BranchNode)
	case *parse.WithNode:
		branch(&node.BranchNode)
	case *parse.TemplateNode:
		if node.Pipe != nil {
			inner = []parse.Node{node.Pipe}
		}
	case *parse.PipeNode:
		for _, command := range node.Cmds {
			inner = append(inner, command)
		}
	case *parse.CommandNode:
		inner = node.Args
	case *parse.ChainNode:
		inner = []parse.Node{node.Node}
	}
	for _, child := range inner {
		walk(child, visit)
	}
	visit(node)
}
