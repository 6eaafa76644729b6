package lower

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
)

// withImplied adds to a schema the required keys and the enum that follow from its allOf, anyOf and oneOf, where types
// can hold them. It adds only what every accepted value meets, and leaves the constraints as they are.
func withImplied(s *schema.Schema) *schema.Schema {
	c := s.Constraints
	if c == nil || s.Ref != "" || len(c.AllOf)+len(c.AnyOf)+len(c.OneOf) == 0 {
		return s
	}
	stricter := *s
	if len(s.Properties) > 0 {
		stricter.Required = lists.Distinct(slices.Concat(s.Required, impliedKeys(c)))
	}
	// The server lets a null pass without trying allOf, anyOf or oneOf, but never past an enum.
	if values, isClosed := impliedValues(c); isClosed && !s.Nullable && !s.OpenEnum {
		stricter.Enum = narrowedEnum(s.Enum, values)
	}
	return &stricter
}

// narrowedEnum keeps an enum that has none of the values, since an empty one would allow all.
func narrowedEnum(enum []model.EnumValue, values []model.Value) (narrowed []model.EnumValue) {
	if len(enum) == 0 {
		for _, value := range values {
			narrowed = append(narrowed, model.EnumValue{Value: value})
		}
		return narrowed
	}
	isAllowed := setOf(values)
	narrowed = slices.DeleteFunc(slices.Clone(enum), func(v model.EnumValue) bool { return !isAllowed[v.Value] })
	if len(narrowed) == 0 {
		return enum
	}
	return narrowed
}

// impliedKeys lists the keys that one branch of allOf requires, or every branch of anyOf or oneOf.
func impliedKeys(c *model.Constraints) (keys []string) {
	of := func(check *model.Check) []string {
		return slices.Concat(check.Required, impliedKeys(&check.Constraints))
	}
	for _, check := range c.AllOf {
		keys = append(keys, of(check)...)
	}
	for _, branches := range [][]*model.Check{c.AnyOf, c.OneOf} {
		if len(branches) == 0 {
			continue
		}
		common := of(branches[0])
		for _, check := range branches[1:] {
			common = intersection(common, of(check))
		}
		keys = append(keys, common...)
	}
	return keys
}

// impliedValues lists the values that can pass. isClosed is false if the enums in the branches set no bound.
func impliedValues(c *model.Constraints) (values []model.Value, isClosed bool) {
	narrow := func(allowed []model.Value) {
		if isClosed {
			allowed = intersection(values, allowed)
		}
		values, isClosed = allowed, true
	}
	for _, check := range c.AllOf {
		if allowed, ok := checkValues(check); ok {
			narrow(allowed)
		}
	}
	for _, branches := range [][]*model.Check{c.AnyOf, c.OneOf} {
		var union []model.Value
		allAreClosed := len(branches) > 0
		for _, check := range branches {
			allowed, ok := checkValues(check)
			union, allAreClosed = append(union, allowed...), allAreClosed && ok
		}
		if allAreClosed {
			narrow(lists.Distinct(union))
		}
	}
	return values, isClosed
}

func checkValues(check *model.Check) ([]model.Value, bool) {
	if len(check.Enum) > 0 {
		return check.Enum, true
	}
	return impliedValues(&check.Constraints)
}

// intersection keeps the order of a.
func intersection[T comparable](a, b []T) []T {
	inB := setOf(b)
	return slices.DeleteFunc(slices.Clone(a), func(item T) bool { return !inB[item] })
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
