package example

import (
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/model"
)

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
