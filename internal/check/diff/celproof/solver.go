package celproof

import "strconv"

const (
	// maxSteps bounds the time of one question.
	maxSteps = 3_000_000
	// maxItems is how many items the solver may invent for one collection. Rules about pairs of items could otherwise
	// ask for more forever.
	maxItems = 6
	// maxChoices is how deep the search may go.
	maxChoices = 511
)

type outcome int

const (
	impossible outcome = iota
	// possible means that the atoms have values that fit. A real value need not exist, where atoms are free.
	possible
	undecided
)

// causes is a bit set of the search's choices that a belief or a conflict depends on. Choice 0 is the question itself.
type causes [(maxChoices + 1) / 64]uint64

func (c causes) has(choice int) bool { return c[choice/64]>>(choice%64)&1 == 1 }

func (c causes) toggled(choice int) causes {
	c[choice/64] ^= 1 << (choice % 64)
	return c
}

func (c causes) and(other causes) causes {
	for i := range c {
		c[i] |= other[i]
	}
	return c
}

// belief is the value that a formula has in the current branch of the search.
type belief struct {
	*formula
	value  bool
	causes causes
}

// solver is a backtracking search with backjumping: it skips the other case of a choice that had no part in a conflict.
type solver struct {
	*prover
	beliefs []belief
	places  map[*formula]int
	// taken is how many of the prover's facts have been added to beliefs.
	taken    int
	examples map[*formula]string
	steps    int
	conflict *causes
}

// solve looks for values that make a formula true along with the facts.
func (p *prover) solve(question *formula) (outcome, []belief) {
	s := &solver{prover: p, places: map[*formula]int{}, examples: map[*formula]string{}}
	s.believe(question, true, causes{}.toggled(0))
	result, _ := s.search(1)
	return result, s.beliefs
}

func (s *solver) search(choice int) (outcome, causes) {
	open, complete := s.propagate()
	if s.conflict == nil {
		s.conflict = orderConflict(s.beliefs)
	}
	if s.conflict == nil {
		s.conflict = s.stringConflict()
	}
	switch {
	case s.conflict != nil:
		return impossible, *s.conflict
	case open == nil && complete:
		return possible, causes{}
	case open == nil || choice > maxChoices || s.steps > maxSteps:
		return undecided, causes{}
	}
	believed, taken := len(s.beliefs), s.taken
	s.believe(open.formula, open.value, causes{open.causes[0] & 1}.toggled(choice))
	result, why := s.search(choice + 1)
	if result != impossible || !why.has(choice) {
		return result, why
	}
	for _, b := range s.beliefs[believed:] {
		delete(s.places, b.formula)
	}
	s.beliefs, s.taken, s.conflict = s.beliefs[:believed], taken, nil
	s.believe(open.formula, !open.value, why.toggled(choice))
	return s.search(choice)
}

func (s *solver) believe(f *formula, value bool, why causes) {
	if f.form == formNot {
		f, value = f.operands[0], !value
	}
	switch place, known := s.places[f]; {
	case !known:
		s.places[f] = len(s.beliefs)
		s.beliefs = append(s.beliefs, belief{f, value, why})
	case s.beliefs[place].value != value && s.conflict == nil:
		s.conflict = new(why.and(s.beliefs[place].causes))
	}
}

// propagate adds every belief that follows without a choice. It returns the next choice to make, preferring one that
// depends on the question. complete is false if a limit kept it from following something.
func (s *solver) propagate() (open *belief, complete bool) {
	for believed := -1; (believed != len(s.beliefs) || s.taken < len(s.facts)) && s.conflict == nil; {
		if s.steps > maxSteps {
			return nil, false
		}
		believed, open, complete = len(s.beliefs), nil, true
		for ; s.taken < len(s.facts); s.taken++ {
			s.believe(s.facts[s.taken], true, causes{})
		}
		for i := 0; i < len(s.beliefs) && s.conflict == nil; i++ {
			switch b := s.beliefs[i]; b.form {
			case formAtLeast:
				if next := s.count(b); next != nil && (open == nil || next.causes.has(0) && !open.causes.has(0)) {
					open = next
				}
			case formEvery:
				complete = s.quantify(b) && complete
			case formAtom, formNot:
			}
		}
	}
	return open, complete
}

// count propagates a formAtLeast. If all of the undecided operands are needed, it believes them. If only some are, it
// returns one as a choice.
func (s *solver) count(b belief) *belief {
	needed := b.least
	if !b.value {
		needed = len(b.operands) - b.least + 1
	}
	why := b.causes
	var left []*formula
	for _, operand := range b.operands {
		switch value, known, because := s.evaluate(operand); {
		case !known:
			left = append(left, operand)
		case value == b.value:
			needed--
		default:
			why = why.and(because)
		}
	}
	switch {
	case needed <= 0:
	case needed > len(left):
		s.conflict = new(why)
	case needed < len(left):
		return &belief{left[0], b.value, why}
	default:
		for _, operand := range left {
			s.believe(operand, b.value, why)
		}
	}
	return nil
}

func (s *solver) evaluate(f *formula) (value, known bool, why causes) {
	s.steps++
	if place, ok := s.places[f]; ok {
		return s.beliefs[place].value, true, s.beliefs[place].causes
	}
	if f.form == formNot {
		value, known, why = s.evaluate(f.operands[0])
		return !value, known, why
	}
	if f.form != formAtLeast || s.steps > maxSteps {
		return false, false, why
	}
	toPass, toFail := f.least, len(f.operands)-f.least+1
	var passed, failed causes
	for i := 0; i < len(f.operands) && toPass > 0 && toFail > 0; i++ {
		if value, known, because := s.evaluate(f.operands[i]); known && value {
			toPass, passed = toPass-1, passed.and(because)
		} else if known {
			toFail, failed = toFail-1, failed.and(because)
		}
	}
	if toPass <= 0 {
		return true, true, passed
	}
	return false, toFail <= 0, failed
}

// quantify propagates a formEvery. If the formula is true, it applies to each known item. If it is false, quantify
// invents an item that fails it, unless the collection already has maxItems.
func (s *solver) quantify(b belief) (complete bool) {
	name, named := s.examples[b.formula]
	items := 0
	s.steps += len(s.beliefs) / 16
	for i := range s.beliefs {
		if member := &s.beliefs[i]; member.form == formAtom && member.value && member.collection == b.collection {
			if b.value {
				s.believe(b.instance(member.item), true, b.causes.and(member.causes))
			}
			if !named || member.item != name {
				items++
			}
		}
	}
	if b.value {
		return true
	}
	if _, made := s.places[s.member(b.collection, name)]; items >= maxItems && (!named || !made) {
		return false
	}
	if !named {
		name = "#" + strconv.Itoa(len(s.examples))
		s.examples[b.formula] = name
	}
	s.believe(s.member(b.collection, name), true, b.causes)
	s.believe(b.instance(name), false, b.causes)
	return true
}
