package celproof

import "math"

// step says that low < high if it is strict, and otherwise that low <= high.
type step struct {
	low, high *term
	strict    bool
	causes    causes
}

// floor is the best known lower bound of a value.
type floor struct {
	value  float64
	strict bool
	causes causes
}

func (f floor) exceeds(other floor) bool {
	return f.value > other.value || f.value == other.value && f.strict && !other.strict
}

// orderConflict finds comparisons that cannot all be true.
func orderConflict(beliefs []belief) *causes {
	var steps []step
	for _, b := range beliefs {
		if b.less != nil && b.value {
			steps = append(steps, step{b.less.left, b.less.right, true, b.causes})
		} else if b.less != nil {
			steps = append(steps, step{b.less.right, b.less.left, false, b.causes})
		}
	}
	for _, s := range steps {
		if !s.strict {
			continue
		}
		if why, found := findChain(steps, s.high.text, s.low.text, map[string]bool{}); found {
			return new(why.and(s.causes))
		}
	}
	return boundConflict(steps)
}

// findChain looks for steps that show from <= to, and returns their causes.
func findChain(steps []step, from, to string, seen map[string]bool) (why causes, found bool) {
	if from == to || seen[from] {
		return why, from == to
	}
	seen[from] = true
	for _, s := range steps {
		if s.low.text != from {
			continue
		}
		if why, found := findChain(steps, s.high.text, to, seen); found {
			return why.and(s.causes), true
		}
	}
	return why, false
}

// boundConflict finds a contradiction such as 5 < x, x <= y and y < 3, by propagating lower bounds along the steps. It
// ends because the caller has ruled out cycles with a strict step.
func boundConflict(steps []step) *causes {
	floors := map[string]floor{}
	for raised := true; raised; {
		raised = false
		for _, s := range steps {
			bound, known := floors[s.low.text]
			if value, ok := s.low.number(); ok {
				bound, known = floor{value: value}, true
			}
			if !known {
				continue
			}
			bound.strict, bound.causes = bound.strict || s.strict, bound.causes.and(s.causes)
			if value, ok := s.high.number(); ok {
				if bound.exceeds(floor{value: value}) {
					return new(bound.causes)
				}
				continue
			}
			if s.high.kind == kindInt && (bound.strict || bound.value != math.Floor(bound.value)) {
				bound.value, bound.strict = math.Floor(bound.value)+1, false
			}
			if old, ok := floors[s.high.text]; !ok || bound.exceeds(old) {
				floors[s.high.text] = bound
				raised = true
			}
		}
	}
	return nil
}
