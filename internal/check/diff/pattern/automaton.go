package pattern

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
)

// automaton is a pattern's deterministic automaton. Its states are made as a search reaches them.
type automaton struct {
	program *syntax.Prog
	states  []state
	numbers map[string]int
	// anchored is true if a match can start only at the start of the string.
	anchored bool
	// seesNeighbours is true if the pattern asks for the ends of words or lines.
	seesNeighbours bool
	// work counts the instructions that were followed.
	work int
	// visited has, for each instruction, the last round that reached it.
	visited []int
	round   int
}

// The states that every automaton has. No character leads out of the first two.
const (
	matched = iota
	failed
	start
)

// edge stands in for the missing character before the start of a string and after its end.
const edge = -1

type state struct {
	// threads are the instructions to go on from. Whether an anchor lets them pass depends on the next character.
	threads  []uint32
	previous rune
	accepts  bool
	// next has the state after each letter of the alphabet, once it is known.
	next []int
}

func newAutomaton(pattern string) (*automaton, error) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	a := &automaton{
		program:  program,
		states:   []state{matched: {accepts: true}, failed: {}},
		numbers:  map[string]int{},
		anchored: program.StartCond()&syntax.EmptyBeginText != 0,
		visited:  make([]int, len(program.Inst)),
		seesNeighbours: slices.ContainsFunc(program.Inst, func(inst syntax.Inst) bool {
			return inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&^(syntax.EmptyBeginText|syntax.EmptyEndText) != 0
		}),
	}
	a.stateFor(nil, edge)
	return a, nil
}

// step gives the state after a letter of the alphabet.
func (a *automaton) step(from int, alphabet []rune, letter int) int {
	if from < start {
		return from
	}
	if a.states[from].next == nil {
		next := make([]int, len(alphabet))
		for i, r := range alphabet {
			next[i] = a.after(a.states[from], r)
		}
		a.states[from].next = next
	}
	return a.states[from].next[letter]
}

func (a *automaton) after(from state, r rune) int {
	threads, found := a.advance(from, r)
	switch {
	case found:
		return matched
	case len(threads) == 0 && a.anchored:
		return failed
	case a.seesNeighbours && r == '\n':
		return a.stateFor(threads, '\n')
	case a.seesNeighbours && syntax.IsWordChar(r):
		return a.stateFor(threads, 'a')
	}
	return a.stateFor(threads, ' ')
}

// stateFor finds or makes a state.
func (a *automaton) stateFor(threads []uint32, previous rune) int {
	slices.Sort(threads)
	threads = slices.Compact(threads)
	key := binary.AppendVarint(nil, int64(previous))
	for _, thread := range threads {
		key = binary.AppendUvarint(key, uint64(thread))
	}
	number, ok := a.numbers[string(key)]
	if !ok {
		made := state{threads: threads, previous: previous}
		_, made.accepts = a.advance(made, edge)
		number = len(a.states)
		a.numbers[string(key)] = number
		a.states = append(a.states, made)
	}
	return number
}

// advance gives the threads that survive a character, or finds that a match ends before it.
func (a *automaton) advance(from state, r rune) (threads []uint32, found bool) {
	a.round++
	anchors := syntax.EmptyOpContext(from.previous, r)
	pending := append(slices.Clone(from.threads), uint32(a.program.Start))
	for len(pending) > 0 {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if a.visited[at] == a.round {
			continue
		}
		a.visited[at] = a.round
		a.work++
		switch inst := &a.program.Inst[at]; inst.Op {
		case syntax.InstMatch:
			return nil, true
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstNop, syntax.InstCapture:
			pending = append(pending, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^anchors == 0 {
				pending = append(pending, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if inst.MatchRune(r) {
				threads = append(threads, inst.Out)
			}
		case syntax.InstFail:
		}
	}
	return threads, false
}
