// Package effective gathers all that a value must satisfy at one use of a type: the use's own constraints, those of
// the named types that it refers to, and those under allOf.
package effective

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/crd2x/crd2x/internal/model"
)

// Constraints all hold at once. Each bound is the tightest that was given, or "".
// What anyOf, oneOf and not demand is left out, as is what allOf demands of an object's fields or an array's items.
type Constraints struct {
	Format string
	// HasEnum means that only the values in Enum are valid, which may be none. Enum never has null: see Type.AcceptsNull.
	HasEnum bool
	Enum    []model.EnumValue

	Minimum, Maximum                   model.Value
	ExclusiveMinimum, ExclusiveMaximum bool
	MultiplesOf                        []model.Value
	MinLength, MaxLength               model.Value
	// Patterns are in Go's dialect.
	Patterns           []string
	MinItems, MaxItems model.Value
	// UniqueItems is also set for a list of type set.
	UniqueItems bool
	// MinProperties counts the fields that defaults fill in: see Type.FewestWritten.
	MinProperties, MaxProperties model.Value

	ListType    string
	ListMapKeys []string
	MapType     string
	Rules       []model.Rule
}

// Of gathers the constraints of one use of a type.
func Of(t *model.Type) Constraints {
	var all Constraints
	for {
		all.Format = cmp.Or(all.Format, t.Format)
		if !t.OpenEnum {
			all.narrowEnum(t.Enum)
		}
		for _, c := range WithAllOf(t.Constraints) {
			all.add(c)
		}
		if t.Kind != model.Ref {
			return all
		}
		t = t.Decl.Type
	}
}

// WithAllOf lists c, and then the constraints under its allOf, however deep. It is empty for nil.
func WithAllOf(c *model.Constraints) []*model.Constraints {
	if c == nil {
		return nil
	}
	all := []*model.Constraints{c}
	for _, check := range c.AllOf {
		all = append(all, WithAllOf(&check.Constraints)...)
	}
	return all
}

func (all *Constraints) add(c *model.Constraints) {
	tighten(&all.Minimum, &all.ExclusiveMinimum, c.Minimum, c.ExclusiveMinimum, larger)
	tighten(&all.Maximum, &all.ExclusiveMaximum, c.Maximum, c.ExclusiveMaximum, smaller)
	all.MinLength, all.MaxLength = pick(all.MinLength, c.MinLength, larger), pick(all.MaxLength, c.MaxLength, smaller)
	all.MinItems, all.MaxItems = pick(all.MinItems, c.MinItems, larger), pick(all.MaxItems, c.MaxItems, smaller)
	all.MinProperties, all.MaxProperties = pick(all.MinProperties, c.MinProperties, larger), pick(all.MaxProperties, c.MaxProperties, smaller)
	if c.MultipleOf != "" && compare(c.MultipleOf, "0") > 0 {
		all.MultiplesOf = appendNew(all.MultiplesOf, c.MultipleOf)
	}
	if c.Pattern != "" {
		all.Patterns = appendNew(all.Patterns, c.Pattern)
	}
	all.UniqueItems = all.UniqueItems || c.UniqueItems || c.ListType == "set"
	if all.ListType == "" {
		all.ListType, all.ListMapKeys = c.ListType, c.ListMapKeys
	}
	all.MapType = cmp.Or(all.MapType, c.MapType)
	for _, rule := range c.Rules {
		all.Rules = appendNew(all.Rules, rule)
	}
	for _, check := range c.AllOf {
		all.Format = cmp.Or(all.Format, check.Format)
		values := make([]model.EnumValue, len(check.Enum))
		for i, v := range check.Enum {
			values[i].Value = v
		}
		all.narrowEnum(values)
	}
}

func (all *Constraints) narrowEnum(values []model.EnumValue) {
	if len(values) == 0 {
		return
	}
	if !all.HasEnum {
		all.HasEnum, all.Enum = true, slices.Clone(values)
	}
	allowed := make(map[model.Value]bool, len(values))
	for _, v := range values {
		allowed[v.Value] = v.Value != model.Null
	}
	all.Enum = slices.DeleteFunc(all.Enum, func(v model.EnumValue) bool { return !allowed[v.Value] })
}

// The results of compare for which a bound is the tighter one.
const (
	smaller = -1
	larger  = 1
)

func pick(have, other model.Value, tighter int) model.Value {
	if have == "" || other != "" && compare(other, have) == tighter {
		return other
	}
	return have
}

func tighten(bound *model.Value, exclusive *bool, other model.Value, otherExclusive bool, tighter int) {
	switch {
	case other == "":
	case *bound == "" || compare(other, *bound) == tighter:
		*bound, *exclusive = other, otherExclusive
	case compare(other, *bound) == 0:
		*exclusive = *exclusive || otherExclusive
	}
}

// compare orders two numbers. A float64 would make neighbouring int64s equal.
func compare(a, b model.Value) int {
	number := func(v model.Value) *big.Float {
		if n, ok := new(big.Float).SetPrec(128).SetString(string(v)); ok {
			return n
		}
		return new(big.Float)
	}
	return number(a).Cmp(number(b))
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}
