package witness

import (
	"math/rand/v2"

	"k8s.io/utils/ptr"

	"github.com/crd2x/crd2x/internal/api"
)

// randomizer makes seeded random values. Some rules break only when several fields change at once.
type randomizer struct {
	*rand.Rand
	clues   *clues
	choices map[*place][]any
	// left is how many more members the present value may get.
	left int
}

func newRandomizer(c *clues) *randomizer {
	return &randomizer{Rand: rand.New(rand.NewPCG(1, 2)), clues: c, choices: map[*place][]any{}} //nolint:gosec // it must repeat itself
}

func (r *randomizer) generate(p *place) any {
	r.left = 60
	return r.value(p, 0)
}

func (r *randomizer) value(p *place, ordinal int) any {
	r.left--
	if r.left < 0 {
		return p.validValue(ordinal)
	}
	switch {
	case p.isScalar():
		return r.scalar(p, ordinal)
	case p.isList():
		list, item := []any{}, p.member(api.Element)
		size := min(max([]int64{0, 1, 1, 1, 2, 2, 2, 3}[r.IntN(8)], ptr.Deref(p.before.MinItems, 0)), ptr.Deref(p.before.MaxItems, maxMembers), maxMembers)
		for i := 0; item != nil && i < int(size); i++ {
			if i > 0 && r.IntN(3) == 0 {
				list = append(list, list[0])
			} else {
				list = append(list, r.value(item, i*r.IntN(2)))
			}
		}
		return list
	}
	value := p.skeleton(ordinal)
	for _, name := range r.clues.Names {
		if _, declared := p.before.Properties[name]; declared && (p.requires(name) || r.IntN(3) > 0) {
			value = with(value, path{{name: name}}, r.value(p.member(name), ordinal))
		}
	}
	if keys := p.freeKeys(r.clues, ordinal); len(keys) > 0 {
		for range r.IntN(3) {
			value = with(value, path{{name: keys[r.IntN(len(keys))]}}, r.value(p.member(api.Element), ordinal))
		}
	}
	return value
}

func (r *randomizer) scalar(p *place, ordinal int) any {
	choices, known := r.choices[p]
	if !known {
		choices = p.choices(r.clues, 100)
		r.choices[p] = choices
	}
	if len(choices) == 0 || r.IntN(5) == 0 {
		return p.validValue(ordinal)
	}
	if r.IntN(3) > 0 { // the constants come first
		choices = choices[:min(len(choices), max(len(r.clues.Texts)+len(r.clues.values), 3))]
	}
	return choices[r.IntN(len(choices))]
}
