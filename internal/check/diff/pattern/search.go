package pattern

import (
	"encoding/binary"
	"slices"
)

const (
	// maxNodes and mostWork bound the memory and the time of one search.
	maxNodes = 200_000
	maxWork  = 10_000_000
	// maxSamples is how many samples a search collects. After the first, it visits only spareNodes more nodes.
	maxSamples = 8
	spareNodes = 500
)

// search walks the product of some automata breadth first, so it reaches each state by a shortest string.
type search struct {
	set Strings
	// automata has one for each of the set's patterns, followed by one for each pattern that must not match.
	automata []*automaton
	alphabet []rune
	nodes    []node
	seen     map[string]bool
	samples  []string
}

// node is a string, and the state in which it leaves each automaton.
type node struct {
	states []int
	length int64
	parent int
	last   rune
}

func newSearch(set Strings, excluded []string) (*search, error) {
	s := &search{set: set, seen: map[string]bool{}}
	for _, pattern := range slices.Concat(set.Patterns, excluded) {
		a, err := newAutomaton(pattern)
		if err != nil {
			return nil, err
		}
		s.automata = append(s.automata, a)
	}
	s.alphabet = alphabetOf(s.automata)
	return s, nil
}

func (s *search) run() (samples []string, decided bool) {
	states := slices.Repeat([]int{start}, len(s.automata))
	s.reach(node{states: states})
	spare := spareNodes
	for at := 0; at < len(s.nodes) && len(s.samples) < maxSamples && spare > 0; at++ {
		from := s.nodes[at]
		if s.set.MaxLength != nil && from.length >= *s.set.MaxLength {
			break
		}
		if s.spent() {
			return s.samples, len(s.samples) > 0
		}
		if len(s.samples) > 0 {
			spare--
		}
		for letter, r := range s.alphabet {
			for i, a := range s.automata {
				states[i] = a.step(from.states[i], s.alphabet, letter)
			}
			s.reach(node{states: states, length: from.length + 1, parent: at, last: r})
		}
	}
	return s.samples, true
}

func (s *search) spent() bool {
	return len(s.nodes) > maxNodes || slices.ContainsFunc(s.automata, func(a *automaton) bool { return a.work > maxWork })
}

// reach records a string as a sample if it is one. It also queues the string to be extended, unless an earlier string
// reached the same states.
func (s *search) reach(n node) {
	wanted := n.length >= s.set.MinLength
	key := binary.AppendVarint(make([]byte, 0, 32), min(n.length, s.set.MinLength))
	for i, state := range n.states {
		mustMatch := i < len(s.set.Patterns)
		if mustMatch && state == failed || !mustMatch && state == matched {
			return
		}
		wanted = wanted && s.automata[i].states[state].accepts == mustMatch
		key = binary.AppendVarint(key, int64(state))
	}
	if wanted && len(s.samples) < maxSamples {
		s.samples = append(s.samples, s.textOf(n))
	}
	if !s.seen[string(key)] {
		s.seen[string(key)] = true
		n.states = slices.Clone(n.states)
		s.nodes = append(s.nodes, n)
	}
}

func (s *search) textOf(n node) string {
	text := make([]rune, n.length)
	for ; n.length > 0; n = s.nodes[n.parent] {
		text[n.length-1] = n.last
	}
	return string(text)
}
