package witness

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
)

// plain is a small value that the old API takes, if a repair finds one. Ordinals tell the items of a list apart.
func (p *place) plain(ordinal int) any {
	if p.isScalar() {
		return p.scalar(ordinal)
	}
	value, known := p.plains[ordinal]
	if !known {
		// Ordinals run into the thousands, so only the first is worth a long search.
		value, _ = p.repair(p.skeleton(ordinal), &budget{repairSteps / (1 + ordinal/8)}, anything)
		if p.plains == nil {
			p.plains = map[int]any{}
		}
		p.plains[ordinal] = value
	}
	return value
}

// skeleton has the members that must be there. They include what only the new API requires, so that a proof shows one
// change at a time.
func (p *place) skeleton(ordinal int) any {
	if p.isList() {
		return p.sized(int(min(bound(p.before.MinItems, 0), mostMembers)), ordinal)
	}
	object := map[string]any{}
	for _, s := range p.sides() {
		for _, name := range s.Required {
			if inner := p.member(name); inner != nil && s.Properties[name].Default == nil {
				object[name] = inner.plain(ordinal)
			}
		}
	}
	for _, name := range p.keys {
		if inner := p.member(name); inner != nil && ordinal > 0 {
			object[name] = inner.plain(ordinal)
		}
	}
	return p.filled(object, int(min(bound(p.before.MinProperties, 0), mostMembers)))
}

// sized is a list or an object with a number of members, as far as it can have them.
func (p *place) sized(size, ordinal int) any {
	if !p.isList() {
		object, _ := p.skeleton(ordinal).(map[string]any)
		return p.filled(object, size)
	}
	list := []any{}
	for item := p.member(api.Element); item != nil && len(list) < size; {
		list = append(list, item.plain(ordinal+len(list)))
	}
	return list
}

// filled adds members to a new object until it has a size.
func (p *place) filled(object map[string]any, size int) map[string]any {
	if len(object) >= size {
		return object
	}
	for _, name := range sortedKeys(p.before.Properties) {
		if _, taken := object[name]; !taken && len(object) < size {
			object[name] = p.member(name).plain(0)
		}
	}
	for i, inner := 0, p.member(api.Element); inner != nil && len(object) < size; i++ {
		object[mapKey(i)] = inner.plain(0)
	}
	return object
}

func mapKey(i int) string {
	if i == 0 {
		return "key"
	}
	return "key" + strconv.Itoa(i+1)
}

// freeKeys are keys that an object does not declare and yet may have.
func (p *place) freeKeys(c *clues, size int) []string {
	if p.member(api.Element) == nil {
		return nil
	}
	keys := slices.Concat([]string{mapKey(size)}, c.Texts, c.Names, []string{"example.com/key", "8080", "Not a key!", ""})
	for _, n := range around(c.sizes, 1024) {
		keys = append(keys, strings.Repeat("a", n), strings.Repeat("a", n)+"/a")
	}
	for _, expression := range c.Patterns {
		keys = append(keys, p.maker.Matching(expression, 1, 256, 0))
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == api.Element || p.declares(key) })
}

// fewChoices is how many values of a scalar are tried besides those that the clues name.
const fewChoices = 4

// openings are the values that a new member may start with.
func (p *place) openings(c *clues, ordinal int) []any {
	switch {
	case p.isScalar():
		return append([]any{p.plain(ordinal)}, p.choices(c, fewChoices)...)
	case p.isList() || len(p.before.Properties) == 0:
		return []any{p.plain(ordinal), p.sized(1, ordinal)}
	}
	return []any{p.plain(ordinal)}
}

// variants yields each value that is one change away, touching only what the clues name.
func (p *place) variants(value any, c *clues) iter.Seq[any] {
	return func(yield func(any) bool) {
		if isScalar(value) {
			each(p.choices(c, 8*fewChoices), yield)
			return
		}
		if !p.additions(value, c, yield) {
			return
		}
		const mostVaried = 8
		varied, innerClues := 0, c
		if len(p.before.Properties) > 0 {
			innerClues = c.inner()
		}
		for key, member := range members(value) {
			inner, isField := p.member(key.name), p.declares(key.name)
			if !isField {
				varied++
			}
			if inner == nil || isField && !c.names(key.name) || varied > mostVaried {
				continue
			}
			if !p.needs(key.name) && !yield(without(value, key)) {
				return
			}
			for variant := range inner.variants(member, innerClues) {
				if !yield(with(value, path{key}, variant)) {
					return
				}
			}
			if !isField && key.name != api.Element {
				for _, name := range p.freeKeys(c, 0) {
					if !yield(with(without(value, key), path{{name: name}}, member)) {
						return
					}
				}
			}
		}
	}
}

// needs reports whether the old API refuses an object that lacks a key.
func (p *place) needs(key string) bool {
	return slices.Contains(p.before.Required, key) && p.before.Properties[key].Default == nil
}

// additions yields a list or an object with one more member.
func (p *place) additions(value any, c *clues, yield func(any) bool) bool {
	var vacant []step
	switch value := value.(type) {
	case []any:
		vacant = []step{{api.Element, len(value)}}
	case map[string]any:
		names := slices.DeleteFunc(sortedKeys(p.before.Properties), func(name string) bool { return !c.names(name) })
		for _, name := range append(names, p.freeKeys(c, len(value))...) {
			if _, taken := value[name]; !taken {
				vacant = append(vacant, step{name: name})
			}
		}
	}
	for _, key := range vacant {
		inner := p.member(key.name)
		if inner != nil && !each(inner.openings(c, key.index), func(member any) bool { return yield(with(value, path{key}, member)) }) {
			return false
		}
	}
	return true
}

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
