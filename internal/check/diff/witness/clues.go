package witness

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/apiserver/example"
)

// clues are the field names, constants and sizes that some keywords and rules mention. The search tries those first.
type clues struct {
	example.Mentions
	// anyField means that every field of the object is worth varying. deep means the same for nested objects.
	anyField, deep bool
	values         []any
	formats        []string
	// sizes are bounds on the length of a string, list or map.
	sizes []int64
}

func (c *clues) names(key string) bool { return c.anyField || slices.Contains(c.Names, key) }

// inner are the clues for the fields of an object.
func (c *clues) inner() *clues {
	inner := *c
	inner.anyField = c.deep
	return &inner
}

func (c *clues) readRule(rule string) {
	m := example.MentionsIn(rule)
	c.Names, c.Texts = append(c.Names, m.Names...), append(c.Texts, m.Texts...)
	c.Patterns, c.Numbers = append(c.Patterns, m.Patterns...), append(c.Numbers, m.Numbers...)
	for _, n := range m.Numbers {
		if n >= 0 && n <= longestString {
			c.sizes = append(c.sizes, int64(n))
		}
	}
}

// readKeywords reads all of a schema but its rules and its members.
func (c *clues) readKeywords(p *props) {
	c.anyField = c.anyField || p.MinProperties != nil || p.MaxProperties != nil
	c.Names = slices.Concat(c.Names, p.Required, p.XListMapKeys)
	for _, value := range p.Enum {
		c.values = append(c.values, decode(value.Raw))
	}
	for _, bound := range []*float64{p.Minimum, p.Maximum, p.MultipleOf} {
		if bound != nil {
			c.Numbers = append(c.Numbers, *bound)
		}
	}
	for _, bound := range []*int64{p.MinLength, p.MaxLength, p.MinItems, p.MaxItems, p.MinProperties, p.MaxProperties} {
		if bound != nil {
			c.sizes = append(c.sizes, *bound)
		}
	}
	if p.Pattern != "" {
		c.Patterns = append(c.Patterns, p.Pattern)
	}
	if p.Format != "" {
		c.formats = append(c.formats, p.Format)
	}
	for _, branch := range slices.Concat(p.AllOf, p.AnyOf, p.OneOf) {
		c.readBranch(&branch)
	}
	if p.Not != nil {
		c.readBranch(p.Not)
	}
}

func (c *clues) readBranch(p *props) {
	c.readKeywords(p)
	for _, name := range sortedKeys(p.Properties) {
		c.Names = append(c.Names, name)
		c.readBranch(new(p.Properties[name]))
	}
	if p.Items != nil && p.Items.Schema != nil {
		c.readBranch(p.Items.Schema)
	}
}

// clues are those of the place itself in both APIs.
func (p *place) clues() *clues {
	if p.ownClues == nil {
		p.ownClues = &clues{}
		for _, s := range p.sides() {
			p.ownClues.readKeywords(&s.props)
			for _, rule := range s.XValidations {
				p.ownClues.readRule(rule.Rule)
			}
		}
	}
	return p.ownClues
}

// clues are those of the rule that failed, where its message tells which one did.
func (f fault) clues() *clues {
	var c *clues
	for _, rule := range f.place.before.XValidations {
		if !strings.HasSuffix(f.detail, messageSuffix(&rule)) {
			continue
		}
		if c == nil {
			c = &clues{}
		}
		c.readRule(rule.Rule)
	}
	if c == nil {
		return f.place.clues()
	}
	return c
}
