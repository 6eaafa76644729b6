package celproof

import (
	"maps"
	"math"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/internal/lists"
)

// keywords says that a stored value passes a schema's keywords, without its CEL rules.
//
// choice is true for a branch of allOf, anyOf, oneOf or not. A branch may be negated, so its formula must be exact. For
// the value's own schema a weaker formula will do, and its fields are left to addFacts.
func (p *prover) keywords(t *term, s *schema, choice bool) *formula {
	rest := *s
	parts := slices.Concat(p.bounds(t, &rest), p.enum(t, &rest))
	if t.kind == kindString && isPattern(s.Pattern) && s.Pattern != "" {
		parts = append(parts, p.test(t, stringTest{pattern: &s.Pattern}))
		rest.Pattern = ""
	}
	if t.kind == kindObject && choice {
		parts = append(parts, p.fieldKeywords(t, s)...)
		rest.Required, rest.Properties = nil, nil
	}
	choices := func(list []schema) []*formula {
		return lists.Map(list, func(one schema) *formula { return p.keywords(t, &one, true) })
	}
	parts = append(parts, choices(s.AllOf)...)
	if len(s.AnyOf) > 0 {
		parts = append(parts, some(choices(s.AnyOf)...))
	}
	if options := choices(s.OneOf); len(options) > 0 {
		parts = append(parts, some(options...), not(atLeast(2, options...)))
	}
	if s.Not != nil {
		parts = append(parts, not(p.keywords(t, s.Not, true)))
	}
	rest.AllOf, rest.AnyOf, rest.OneOf, rest.Not = nil, nil, nil, nil
	if choice && !reflect.ValueOf(rest).IsZero() {
		parts = append(parts, &formula{}) // a free atom stands for the keywords that are not understood
	}
	return all(parts...)
}

func (p *prover) fieldKeywords(t *term, s *schema) (parts []*formula) {
	about := func(key string, say func(value *term) *formula) {
		if _, value := property(t, key); value.before != nil && !value.before.Nullable {
			parts = append(parts, say(value))
		} else {
			parts = append(parts, &formula{})
		}
	}
	for _, key := range s.Required {
		about(key, p.present)
	}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		about(key, func(value *term) *formula {
			return implies(p.present(value), p.keywords(value, new(s.Properties[key]), true))
		})
	}
	return parts
}

// bounds returns formulas for the limits that it understands, and clears those limits in s.
func (p *prover) bounds(t *term, s *schema) (parts []*formula) {
	sizes := func(least, most **int64) {
		if *least != nil {
			parts = append(parts, not(p.less(size(t), literal(**least))))
		}
		if *most != nil {
			parts = append(parts, not(p.less(literal(**most), size(t))))
		}
		*least, *most = nil, nil
	}
	usable := func(limit *float64) bool {
		return limit != nil && math.Abs(*limit) < exactLimit && (t.kind == kindDouble || t.kind == kindInt && *limit == math.Trunc(*limit))
	}
	below := func(a, b *term, strictly bool) {
		if strictly {
			parts = append(parts, p.less(a, b))
		} else {
			parts = append(parts, not(p.less(b, a)))
		}
	}
	switch t.kind {
	case kindString:
		sizes(&s.MinLength, &s.MaxLength)
	case kindList:
		sizes(&s.MinItems, &s.MaxItems)
	case kindMap:
		sizes(&s.MinProperties, &s.MaxProperties)
	case kindObject:
		if s.MinProperties != nil || s.MaxProperties != nil {
			parts = p.fieldCount(t, s)
		}
	default:
		if usable(s.Minimum) {
			below(literal(*s.Minimum), t, s.ExclusiveMinimum)
			s.Minimum, s.ExclusiveMinimum = nil, false
		}
		if usable(s.Maximum) {
			below(t, literal(*s.Maximum), s.ExclusiveMaximum)
			s.Maximum, s.ExclusiveMaximum = nil, false
		}
	}
	return parts
}

// fieldCount bounds how many of an object's fields are present, if CEL sees all that the limits count.
func (p *prover) fieldCount(t *term, s *schema) (parts []*formula) {
	var fields []*formula
	for _, key := range slices.Sorted(maps.Keys(t.before.Properties)) {
		_, value := property(t, key)
		if _, mayBeResource := t.before.Properties["metadata"]; mayBeResource || value.before.Nullable {
			return nil
		}
		fields = append(fields, p.present(value))
	}
	if s.MinProperties != nil && !t.preserved && !t.before.XEmbeddedResource && len(fields) > 0 {
		parts = append(parts, atLeast(int(*s.MinProperties), fields...))
	}
	if s.MaxProperties != nil && *s.MaxProperties < int64(len(fields)) {
		parts = append(parts, not(atLeast(int(*s.MaxProperties)+1, fields...)))
	}
	return parts
}

// enum returns a formula for an enum and clears the enum in s, if it understands all of its values.
func (p *prover) enum(t *term, s *schema) []*formula {
	var texts []string
	var others []*formula
	for _, raw := range s.Enum {
		var value any
		if err := json.Unmarshal(raw.Raw, &value); err != nil || !t.kind.isScalar() {
			return nil
		}
		option := constant(value, t.before)
		if option.op != opLiteral {
			return nil
		}
		if text, ok := option.stringLiteral(); ok {
			texts = append(texts, text)
		} else {
			others = append(others, p.is(equal(t, option), true))
		}
	}
	s.Enum = nil
	switch {
	case len(texts) > 0:
		return []*formula{p.test(t, stringTest{values: texts})}
	case len(others) > 0:
		return []*formula{some(others...)}
	}
	return nil
}
