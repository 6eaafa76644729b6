package witness

import (
	"math/rand/v2"

	"github.com/crd2x/crd2x/internal/api"
)

// dice make values at random, for the rules that only several changes at once can break. They are seeded.
type dice struct {
	*rand.Rand
	clues   *clues
	choices map[*place][]any
	// left is how many more members the present value may get.
	left int
}

func newDice(c *clues) *dice {
	return &dice{Rand: rand.New(rand.NewPCG(1, 2)), clues: c, choices: map[*place][]any{}} //nolint:gosec // it must repeat itself
}

func (d *dice) roll(p *place) any {
	d.left = 60
	return d.value(p, 0)
}

func (d *dice) value(p *place, ordinal int) any {
	if d.left--; d.left < 0 {
		return p.plain(ordinal)
	}
	switch {
	case p.isScalar():
		return d.scalar(p, ordinal)
	case p.isList():
		list, item := []any{}, p.member(api.Element)
		size := min(max([]int64{0, 1, 1, 1, 2, 2, 2, 3}[d.IntN(8)], bound(p.before.MinItems, 0)), bound(p.before.MaxItems, mostMembers), mostMembers)
		for i := 0; item != nil && i < int(size); i++ {
			if i > 0 && d.IntN(3) == 0 {
				list = append(list, list[0])
			} else {
				list = append(list, d.value(item, i*d.IntN(2)))
			}
		}
		return list
	}
	value := p.skeleton(ordinal)
	for _, name := range d.clues.Names {
		if _, declared := p.before.Properties[name]; declared && (p.needs(name) || d.IntN(3) > 0) {
			value = with(value, path{{name: name}}, d.value(p.member(name), ordinal))
		}
	}
	if keys := p.freeKeys(d.clues, ordinal); len(keys) > 0 {
		for range d.IntN(3) {
			value = with(value, path{{name: keys[d.IntN(len(keys))]}}, d.value(p.member(api.Element), ordinal))
		}
	}
	return value
}

func (d *dice) scalar(p *place, ordinal int) any {
	choices, known := d.choices[p]
	if !known {
		choices = p.choices(d.clues, 100)
		d.choices[p] = choices
	}
	if len(choices) == 0 || d.IntN(5) == 0 {
		return p.plain(ordinal)
	}
	if d.IntN(3) > 0 { // the constants come first
		choices = choices[:min(len(choices), max(len(d.clues.Texts)+len(d.clues.values), 3))]
	}
	return choices[d.IntN(len(choices))]
}
