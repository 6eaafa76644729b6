package example

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/model"
)

// The search for a value that passes keeps the best few variants at each step.
const (
	searchSteps = 8
	searchWidth = 10
)

// repair returns the nearest value that has no problems of its own, or else the best that it found.
func (b *builder) repair(n *node) *node {
	// One rule mentions few fields, so repairing each by itself is quick. Rules that depend on each other come after.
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
					seen[key], next = true, append(next, variant)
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
	for _, at := range b.vacancies(n, clues) {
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

// vacancies lists the members that could be added to a list, map or object.
func (b *builder) vacancies(n *node, clues clues) []place {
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

// clues are what a type's constraints mention, and so what is worth trying.
type clues struct {
	names map[string]bool
	// anyField means that a bound on the number of keys makes every field matter.
	anyField bool
	texts    []string
	numbers  []float64
	// values, patterns and formats come from allOf, anyOf and oneOf as well.
	values            []model.Value
	patterns, formats []string
}

// clues reads the shape's constraints once.
func (s *shape) clues() clues {
	if s.ownClues == nil {
		s.ownClues = new(cluesIn(s.constraints...))
	}
	return *s.ownClues
}

func cluesIn(all ...*model.Constraints) clues {
	c := clues{names: map[string]bool{}}
	for _, constraints := range all {
		c.read(constraints)
	}
	return c
}

func (c *clues) read(from *model.Constraints) {
	c.anyField = c.anyField || from.MinProperties != "" || from.MaxProperties != ""
	for _, name := range from.ListMapKeys {
		c.names[name] = true
	}
	for _, bound := range []model.Value{from.Minimum, from.Maximum, from.MultipleOf} {
		if bound != "" {
			c.numbers = append(c.numbers, number(bound))
		}
	}
	if from.Pattern != "" {
		c.patterns = append(c.patterns, from.Pattern)
	}
	for _, rule := range from.Rules {
		c.readRule(rule.Rule)
	}
	for _, check := range slices.Concat(from.AllOf, from.AnyOf, from.OneOf, []*model.Check{from.Not}) {
		c.readCheck(check)
	}
}

func (c *clues) readCheck(check *model.Check) {
	if check == nil {
		return
	}
	c.values, c.formats = append(c.values, check.Enum...), append(c.formats, check.Format)
	for _, name := range check.Required {
		c.names[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(check.Properties)) {
		c.names[name] = true
		c.readCheck(check.Properties[name])
	}
	c.readCheck(check.Items)
	c.read(&check.Constraints)
}

func (c *clues) readRule(rule string) {
	isPattern := map[int64]bool{}
	celexpr.Walk(celexpr.Parse(rule), func(e celexpr.Expr) {
		if operands := celexpr.Call(e, "matches"); len(operands) == 2 {
			isPattern[operands[1].ID()] = true
		}
		if operands := celexpr.Call(e, operators.OptSelect); operands != nil {
			name, _ := celexpr.Literal[string](operands[1])
			c.names[celexpr.Key(name)] = true
		}
		if e.Kind() == ast.SelectKind {
			c.names[celexpr.Key(e.AsSelect().FieldName())] = true
		}
		if whole, ok := celexpr.Literal[int64](e); ok {
			c.numbers = append(c.numbers, float64(whole))
		}
		if fraction, ok := celexpr.Literal[float64](e); ok {
			c.numbers = append(c.numbers, fraction)
		}
		if text, ok := celexpr.Literal[string](e); ok && isPattern[e.ID()] {
			c.patterns = append(c.patterns, text)
		} else if ok {
			c.texts = append(c.texts, text)
		}
	})
}
