package witness

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/crd2x/crd2x/internal/api"
)

// validValue returns a small value that the old API accepts, or its best attempt at one. Different ordinals give
// different values where possible, for lists whose items must be unique.
func (p *place) validValue(ordinal int) any {
	if p.isScalar() {
		return p.scalar(ordinal)
	}
	value, known := p.validValues[ordinal]
	if !known {
		// Ordinals run into the thousands, so only the first few are worth a long search.
		const firstFew = 8
		value, _ = p.repair(p.skeleton(ordinal), &budget{repairSteps / (1 + ordinal/firstFew)}, acceptAll)
		if ordinal < firstFew {
			value = p.validInBoth(value, acceptAll)
		}
		if p.validValues == nil {
			p.validValues = map[int]any{}
		}
		p.validValues[ordinal] = value
	}
	return value
}

// skeleton returns a list or object with only the members that it must have. That includes fields that only the new API
// requires, so that an example shows one change at a time.
func (p *place) skeleton(ordinal int) any {
	if p.isList() {
		return p.sized(int(min(ptr.Deref(p.before.MinItems, 0), maxMembers)), ordinal)
	}
	object := map[string]any{}
	for _, s := range p.sides() {
		for _, name := range s.Required {
			if inner := p.member(name); inner != nil && s.Properties[name].Default == nil {
				object[name] = inner.validValue(ordinal)
			}
		}
	}
	for _, name := range p.keys {
		if inner := p.member(name); inner != nil && ordinal > 0 {
			object[name] = inner.validValue(ordinal)
		}
	}
	return p.filled(object, int(min(ptr.Deref(p.before.MinProperties, 0), maxMembers)))
}

// sized returns a list or an object with size members, or as near to that as its schema allows.
func (p *place) sized(size, ordinal int) any {
	if !p.isList() {
		object, _ := p.skeleton(ordinal).(map[string]any)
		return p.filled(object, size)
	}
	list := []any{}
	for item := p.member(api.Element); item != nil && len(list) < size; {
		list = append(list, item.validValue(ordinal+len(list)))
	}
	return list
}

// fullest returns a value in which each list that the clues name has its maximum length, to break rules that add up
// sizes. room limits the total number of items.
func (p *place) fullest(c *clues, ordinal, room int) any {
	value := p.validValue(ordinal)
	if item := p.member(api.Element); p.isList() && item != nil && p.before.MaxItems != nil {
		list := make([]any, max(min(*p.before.MaxItems, int64(room)), 0))
		for i := range list {
			list[i] = item.fullest(c, i, room/len(list))
		}
		return list
	}
	for _, name := range sortedKeys(p.before.Properties) {
		if inner := p.member(name); slices.Contains(c.Names, name) && !inner.isScalar() {
			value = with(value, path{{name: name}}, inner.fullest(c, ordinal, room))
		}
	}
	return value
}

// filled adds members to a new object until it has a size.
func (p *place) filled(object map[string]any, size int) map[string]any {
	if len(object) >= size {
		return object
	}
	for _, name := range sortedKeys(p.before.Properties) {
		if _, taken := object[name]; !taken && len(object) < size {
			object[name] = p.member(name).validValue(0)
		}
	}
	for i, inner := 0, p.member(api.Element); inner != nil && len(object) < size; i++ {
		object[mapKey(i)] = inner.validValue(0)
	}
	return object
}

func mapKey(i int) string {
	if i == 0 {
		return "key"
	}
	return "key" + strconv.Itoa(i+1)
}

// freeKeys returns keys to try in a map, or in an object that preserves unknown fields.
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

// initialValues are the values that a new member may start with.
func (p *place) initialValues(c *clues, ordinal int) []any {
	switch {
	case p.isScalar():
		return append([]any{p.validValue(ordinal)}, p.choices(c, fewChoices)...)
	case p.isList() || len(p.before.Properties) == 0:
		return []any{p.validValue(ordinal), p.sized(1, ordinal)}
	}
	return []any{p.validValue(ordinal)}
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
		const maxVaried = 8
		varied, innerClues := 0, c
		if len(p.before.Properties) > 0 {
			innerClues = c.inner()
		}
		for key, member := range members(value) {
			inner, isField := p.member(key.name), p.declares(key.name)
			if !isField {
				varied++
			}
			if inner == nil || isField && !c.names(key.name) || varied > maxVaried {
				continue
			}
			if !p.requires(key.name) && !yield(without(value, key)) {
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

// requires reports whether the old API refuses an object that lacks a key.
func (p *place) requires(key string) bool {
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
		if inner != nil && !each(inner.initialValues(c, key.index), func(member any) bool { return yield(with(value, path{key}, member)) }) {
			return false
		}
	}
	return true
}
