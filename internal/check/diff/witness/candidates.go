package witness

import (
	"iter"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/crd2x/crd2x/internal/api"
)

// values yields the values to try at the target, starting with the small and likely ones. They need not be valid.
func (s *search) values() iter.Seq[any] {
	p := s.target
	return func(yield func(any) bool) {
		for _, value := range s.Values {
			if !yield(decode([]byte(encode(value)))) { // in the server's own number types
				return
			}
		}
		if !yield(p.validValue(0)) {
			return
		}
		if p.before.Nullable && !yield(nil) {
			return
		}
		unknown := map[string]any{"unknown": "example"}
		if p.before.Type == "" && p.before.preserves() && !each([]any{map[string]any{}, []any{}, unknown, []any{unknown}}, yield) {
			return
		}
		if p.isScalar() {
			p.candidates(s.clues)(yield)
		} else {
			s.collections(yield)
		}
	}
}

// collections is the part of values for a target that is a list or an object.
func (s *search) collections(yield func(any) bool) {
	p := s.target
	plain := p.validValue(0)
	if s.Missing != "" && !yield(without(plain, step{name: s.Missing})) {
		return
	}
	if s.needsWholeManifest() && p.isObject() && p.after != nil && p.after.XEmbeddedResource && !yield(without(plain, step{name: "kind"})) {
		return
	}
	item := p.member(api.Element)
	if p.isList() && item != nil {
		first := item.validValue(0)
		plain = p.sized(max(1, int(min(ptr.Deref(p.before.MinItems, 0), maxMembers))), 0)
		if !each([]any{plain, []any{first, first}}, yield) {
			return
		}
	}
	if s.needsWholeManifest() && p.isObject() && item != nil && !yield(with(plain, path{{name: "unknown"}}, item.validValue(0))) {
		return
	}
	if s.needsWholeManifest() && p.before.XEmbeddedResource && !yield(with(plain, path{{name: "metadata"}, {name: "name"}}, "example")) {
		return
	}
	most := min(ptr.Deref(p.before.MaxItems, maxMembers), ptr.Deref(p.before.MaxProperties, maxMembers), maxMembers)
	for _, size := range around(s.clues.sizes, most) {
		s.steps += size * len(s.places) * memberSteps
		if !yield(p.sized(size, 0)) {
			return
		}
	}
	for variant := range p.variants(plain, s.clues) {
		if !yield(variant) {
			return
		}
	}
	if p.isList() && item != nil && !s.duplicateItems(item, yield) {
		return
	}
	const maxItems = 256
	if slices.ContainsFunc(s.clues.sizes, func(size int64) bool { return size > 3 }) && !yield(p.fullest(s.clues, 0, maxItems)) {
		return
	}
	// Also vary the fields that the old rules mention, since those may have to change together.
	wider := *s.clues
	for _, rule := range p.before.XValidations {
		wider.readRule(rule.Rule)
	}
	wider.readKeywords(&p.before.props)
	wider.Names = slices.Compact(slices.Sorted(slices.Values(wider.Names)))
	narrow, wide := newRandomizer(s.clues), newRandomizer(&wider)
	for i := range randomValues {
		d := narrow
		if i%4 == 3 {
			d = wide
		}
		if !yield(d.generate(p)) {
			return
		}
	}
}

// duplicateItems yields lists of two items that are the same or nearly so, since many rules and list types compare items.
func (s *search) duplicateItems(item *place, yield func(any) bool) bool {
	const maxDuplicates = 40
	tried := 0
	for variant := range item.variants(item.validValue(0), s.clues) {
		variant, isValid := item.repair(variant, &s.budget, acceptAll)
		if isValid && !each([][]any{{variant, variant}, {item.validValue(0), variant}}, yield) {
			return false
		}
		tried++
		if tried == maxDuplicates {
			break
		}
	}
	return true
}
