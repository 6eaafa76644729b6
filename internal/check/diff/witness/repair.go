package witness

import "slices"

// attempt is a value on the way to a valid one.
type attempt struct {
	value   any
	faults  []fault
	changes int
}

func (a attempt) distance() int { return 2*len(a.faults) + a.changes }

// acceptAll is the predicate for a repair that has no condition to keep.
func acceptAll(any) bool { return true }

// repair searches for a value close to the given one that the old API accepts, and for which keeps stays true. Each
// step changes only what the first fault mentions, starting from the best variant so far. If it finds none, it returns
// the original value.
func (p *place) repair(value any, b *budget, keeps func(any) bool) (_ any, isValid bool) {
	return p.repairFor(false, value, b, keeps)
}

// validInBoth tries to change a value so that the new API's keywords accept it too. A keyword's error would stop the
// server from running the CEL rules, and would make the example show two changes.
func (p *place) validInBoth(value any, keeps func(any) bool) any {
	value, _ = p.repairFor(true, value, &budget{validInBothSteps}, keeps)
	return value
}

func (p *place) repairFor(both bool, value any, b *budget, keeps func(any) bool) (_ any, isValid bool) {
	open := []attempt{{value, p.faults(value, both, b), 0}}
	if len(open[0].faults) == 0 {
		return value, true
	}
	floor, seen := max(b.steps-repairSteps, 0), map[string]bool{encode(value): true}
	for len(open) > 0 {
		best := 0
		for i := range open {
			if open[i].distance() < open[best].distance() {
				best = i
			}
		}
		from := open[best]
		open = slices.Delete(open, best, best+1)
		first := from.faults[0]
		faulty, found := valueAt(from.value, first.path)
		if !found { // a default put it there
			continue
		}
		for variant := range first.place.variants(faulty, first.clues()) {
			b.steps--
			if b.steps <= floor {
				return value, false
			}
			next := with(from.value, first.path, variant)
			key := encode(next)
			if seen[key] || !keeps(next) {
				continue
			}
			seen[key] = true
			faults := p.faults(next, both, b)
			if len(faults) == 0 {
				return next, true
			}
			open = append(open, attempt{next, faults, from.changes + 1})
			if len(faults) < len(from.faults) && len(faults) > 1 { // with many to go, any progress will do
				break
			}
		}
	}
	return value, false
}

// shrink removes members for as long as a predicate stays true.
func shrink(root *place, value any, b *budget, keeps func(any) bool) any {
	// The items of a long list are alike, so only the last two are tried.
	const maxTried = 24
	var visit func(p *place, at path) bool
	visit = func(p *place, at path) (shrank bool) {
		holder, _ := valueAt(value, at)
		var keys []step
		for key := range members(holder) {
			keys = append(keys, key)
		}
		slices.Reverse(keys) // so that the indexes to come stay right
		if len(keys) > maxTried && len(p.before.Properties) == 0 {
			keys = keys[:2]
		}
		for _, key := range keys {
			if b.spent() {
				return false
			}
			if !p.requires(key.name) {
				b.steps -= wholeSteps
				holder, _ = valueAt(value, at)
				if smaller := with(value, at, without(holder, key)); keeps(smaller) {
					value, shrank = smaller, true
					continue
				}
			}
			if inner := p.member(key.name); inner != nil && visit(inner, append(slices.Clip(at), key)) {
				shrank = true
			}
		}
		return shrank
	}
	for shrank := true; shrank; {
		shrank = visit(root, nil)
	}
	return value
}
