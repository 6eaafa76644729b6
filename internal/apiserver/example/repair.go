package example

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/model"
)

// The search for a value that passes keeps the best few variants at each step.
const (
	searchSteps = 8
	searchWidth = 10
)

// repair returns the nearest value that has no problems of its own, or else the best that it found.
func (b *builder) repair(n *node) *node {
	// One rule mentions few fields, so repairing each by itself is quick. The last search handles rules that depend on
	// each other.
	for _, c := range n.shape.constraints {
		for _, rule := range c.Rules {
			if b.effort > 0 && slices.Contains(n.problems, problemOf(rule)) {
				n = b.search(n, cluesIn(&model.Constraints{Rules: []model.Rule{rule}}), n.faults-1)
			}
		}
	}
	if len(n.problems) == 0 || b.effort <= 0 {
		return n
	}
	return b.search(n, n.shape.clues(), n.faults-len(n.problems))
}

// search looks for a variant with no more faults than goal, and returns the best that it saw.
func (b *builder) search(n *node, clues clues, goal int) *node {
	floor := max(b.effort-searchEffort, 0)
	best, beam, seen := n, []*node{n}, map[string]bool{}
	for range searchSteps {
		var next []*node
		for _, start := range beam {
			b.vary(start, clues, func(variant *node) bool {
				if variant.faults < best.faults {
					best = variant
				}
				b.effort -= 2 * variant.size / bytesPerEffort
				if key := (Manifest{Lines: variant.memberLines("")}).YAML(); !seen[key] {
					seen[key] = true
					next = append(next, variant)
				}
				return best.faults > goal && b.effort > floor
			})
			if best.faults <= goal || b.effort <= floor {
				return best
			}
		}
		slices.SortStableFunc(next, func(x, y *node) int { return cmp.Compare(x.faults, y.faults) })
		beam = next[:min(len(next), searchWidth)]
	}
	return best
}

// vary yields each value that is one change away from n, touching only what the clues name. It returns false once
// yield has.
func (b *builder) vary(n *node, clues clues, yield func(*node) bool) bool {
	if n.literal != "" {
		for _, v := range b.candidates(n.place, clues) {
			if b.effort <= 0 {
				return false
			}
			if variant := b.literal(n.place, v); v != n.literal && variant.faults == 0 && !yield(variant) {
				return false
			}
		}
		return true
	}
	for _, at := range b.addableMembers(n, clues) {
		if !yield(b.with(n, b.build(at))) {
			return false
		}
	}
	for i, member := range n.members {
		if member.field != nil && !clues.names[member.key] && !clues.anyField {
			continue
		}
		removable := member.field == nil || !member.field.MustWrite()
		if removable && !yield(b.compose(n.place, slices.Delete(slices.Clone(n.members), i, i+1))) {
			return false
		}
		if !b.vary(member, clues, func(variant *node) bool {
			members := slices.Clone(n.members)
			members[i] = variant
			return yield(b.compose(n.place, members))
		}) {
			return false
		}
	}
	return true
}

// addableMembers lists the members that could be added to a list, map or object.
func (b *builder) addableMembers(n *node, clues clues) []place {
	if n.shape.Kind == model.Array {
		return []place{b.elementPlace(n.place, len(n.members))}
	}
	taken := make(map[string]bool, len(n.members))
	for _, member := range n.members {
		taken[member.key] = true
	}
	var keys []string
	for _, f := range n.shape.Fields {
		if clues.names[f.Name] || clues.anyField {
			keys = append(keys, f.Name)
		}
	}
	if len(n.shape.Fields) == 0 {
		keys = slices.Concat(clues.texts, []string{"key" + strconv.Itoa(len(n.members)+1), "8080", "example.com/key"}, slices.Sorted(maps.Keys(clues.names)))
	}
	var places []place
	for _, key := range keys {
		if at, known := b.memberPlace(n.place, key); known && !taken[key] && key != "" {
			places = append(places, at)
		}
	}
	return places
}
