package cycles

import "slices"

// Components finds the strongly connected components with Tarjan's algorithm. Each comes after those that it reaches.
func Components[Node comparable](starts []Node, edges func(Node) []Node) [][]Node {
	var components [][]Node
	var stack []Node
	position, finished := map[Node]int{}, map[Node]bool{}
	var visit func(Node) int
	visit = func(node Node) int {
		if at, seen := position[node]; seen {
			return at
		}
		at := len(stack)
		earliest := at
		position[node] = at
		stack = append(stack, node)
		for _, next := range edges(node) {
			reached := visit(next)
			if !finished[next] {
				earliest = min(earliest, reached)
			}
		}
		if earliest == at {
			components = append(components, slices.Clone(stack[at:]))
			for _, member := range stack[at:] {
				finished[member] = true
			}
			stack = stack[:at]
		}
		return earliest
	}
	for _, start := range starts {
		visit(start)
	}
	return components
}

// Set knows which nodes of a graph reach each other.
type Set[Node comparable] struct{ component map[Node]int }

// Find finds the cycles of any graph.
func Find[Node comparable](nodes []Node, edges func(Node) []Node) Set[Node] {
	s := Set[Node]{component: make(map[Node]int, len(nodes))}
	for i, members := range Components(nodes, edges) {
		for _, member := range members {
			s.component[member] = i + 1
		}
	}
	return s
}

// Closes reports whether an edge closes a cycle: whether to leads back to from, or is from.
func (s Set[Node]) Closes(from, to Node) bool { return s.component[from] == s.component[to] }
