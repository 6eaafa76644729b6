package witness

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
)

// search is the work on one goal.
type search struct {
	*Searcher
	Goal
	budget
	// places has the root and a place for each of the goal's fields. The last is the target.
	places []*place
	target *place
	clues  *clues
	// keyword or rule is the compiled constraint that must refuse the value. Both are nil if the goal needs a whole
	// manifest.
	keyword *apiserver.Part
	rule    *rule

	attempts, proofs int
	best             *finding
}

// newSearch returns nil if the goal cannot be met.
func newSearch(searcher *Searcher, goal Goal) *search {
	s := &search{Searcher: searcher, Goal: goal, budget: budget{searchSteps}, target: searcher.root, places: []*place{searcher.root}}
	for _, name := range goal.Fields {
		s.target = s.target.member(name)
		if s.target == nil {
			return nil
		}
		s.places = append(s.places, s.target)
	}
	if !s.prepareGoal() {
		return nil
	}
	return s
}

func (s *search) run() *Proof {
	if s.rule == nil || s.rule.judgesNew() {
		s.tryValues()
	}
	if s.best == nil && s.rule != nil && s.rule.UsesOldSelf {
		s.budget, s.attempts = budget{searchSteps}, 0
		s.tryChanges()
	}
	if s.best == nil {
		return nil
	}
	return s.proofOf(s.minimize(s.best))
}

func (s *search) isOver() bool {
	return s.spent() || s.attempts >= maxAttempts || s.best != nil && (s.best.others == 0 || s.proofs >= maxProofs)
}

func (s *search) keepIfBest(f *finding) {
	if f == nil {
		return
	}
	s.proofs++
	if s.best == nil || f.others < s.best.others {
		s.best = f
	}
}

func (s *search) tryValues() {
	for value := range s.values() {
		harms := s.violates
		if s.needsWholeManifest() {
			pinned := value
			harms = func(other any) bool { return contains(other, pinned) }
		}
		if value, isValid := s.validNear(value, harms); isValid {
			s.attempts++
			if s.rule != nil {
				value = s.target.validInBoth(value, harms)
			}
			if manifest, at, found := s.wrap(value, nil, nil, harms); found {
				s.keepIfBest(s.confirm(manifest, nil, at))
				if s.best == nil && s.Keyword == "default" { // a default may fail a rule that runs only on updates
					s.keepIfBest(s.confirm(manifest, manifest, at))
				}
			}
		}
		if s.isOver() {
			return
		}
	}
}

// validNear returns a value close to the given one that the old API accepts and for which harms is true.
func (s *search) validNear(value any, harms func(any) bool) (_ any, isValid bool) {
	if isScalar(value) {
		return value, s.target.acceptsScalar(value) && harms(value)
	}
	if !harms(value) {
		return nil, false
	}
	return s.target.repair(value, &s.budget, harms)
}

// tryChanges searches for a stored value and one that it may no longer be changed into.
func (s *search) tryChanges() {
	const maxChanges = 60
	wider := *s.clues
	wider.anyField, wider.deep = true, true
	for old := range s.values() {
		old, isValid := s.validNear(old, acceptAll)
		if s.isOver() {
			return
		}
		if !isValid || old == nil {
			continue
		}
		tried := 0
		for _, c := range []*clues{s.clues, &wider} {
			for value := range s.target.variants(old, c) {
				s.tryChange(old, value)
				s.tryChange(value, old)
				tried++
				if tried%maxChanges == 0 || s.isOver() {
					break
				}
			}
		}
	}
}

func (s *search) tryChange(old, value any) {
	if s.isOver() {
		return
	}
	old, isValid := s.validNear(old, func(old any) bool { return s.violatesOnUpdate(value, old) })
	if !isValid {
		return
	}
	before := s.target.before
	harms := func(value any) bool {
		return s.violatesOnUpdate(value, old) && len(before.ruleErrors(before.defaulted(value), before.defaulted(old), &s.budget)) == 0
	}
	value, isValid = s.validNear(value, harms)
	if !isValid {
		return
	}
	s.attempts++
	manifest, at, found := s.wrap(old, nil, nil, func(old any) bool { return s.violatesOnUpdate(value, old) })
	if !found {
		return
	}
	old, _ = valueAt(manifest, at)
	if update, at, found := s.wrap(value, manifest, at, harms); found {
		s.keepIfBest(s.confirm(manifest, update, at))
	}
}

// wrap puts a value into a manifest that the old API accepts, and in which harms is still true of it. It builds the
// value's ancestors, or takes them from manifest along the path at if manifest is not nil.
func (s *search) wrap(value, manifest any, at path, harms func(any) bool) (_ any, _ path, found bool) {
	for depth, name := range slices.Backward(s.Fields) {
		p := s.places[depth]
		holder, key := p.skeleton(0), step{name: name}
		if manifest != nil {
			holder, _ = valueAt(manifest, at[:depth])
			key = at[depth]
		} else if name == api.Element && !p.isList() {
			key.name = mapKey(0)
		}
		value, found = p.repair(with(holder, path{key}, value), &s.budget, func(variant any) bool {
			_, found := p.locate(variant, s.Fields[depth:], harms)
			return found
		})
		if !found {
			return nil, nil, false
		}
	}
	at, found = s.root.locate(value, s.Fields, harms)
	return value, at, found
}
