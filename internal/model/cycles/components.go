package cycles

import "slices"

// Components finds the sets of nodes that all reach each other, each after those that it needs (Tarjan).
func Components[Node comparable](starts []Node, edges func(Node) []Node) [][]Node {
	var components [][]Node
	var open []Node
	place, closed := map[Node]int{}, map[Node]bool{}
	var visit func(Node) int
	visit = func(node Node) int {
		if at, seen := place[node]; seen {
			return at
		}
		at := len(open)
		earliest := at
		place[node], open = at, append(open, node)
		for _, next := range edges(node) {
			if reached := visit(next); !closed[next] {
				earliest = min(earliest, reached)
			}
		}
		if earliest == at {
			components = append(components, slices.Clone(open[at:]))
			for _, member := range open[at:] {
				closed[member] = true
			}
			open = open[:at]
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
