// Package deepcopy writes the code that copies Go values, for hand-written and for generated types.
//
// strategyOf decides how a type is copied. The code has two layouts: File has controller-gen's, and Compact writes one
// statement for each field.
package deepcopy

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// strategy says how a value is copied.
type strategy int

const (
	// byAssignment is for scalars and immutable types.
	byAssignment strategy = iota
	// byMethods is for a type that has, or will have, DeepCopyInto or DeepCopy.
	byMethods
	// byInterface is for an interface I, which can be copied only if it has DeepCopyI.
	byInterface
	// byElements is for a pointer, slice, map or array.
	byElements
	// byFields is for a struct without methods.
	byFields
	// unknown is for a type that was not looked into, or that no code can copy.
	unknown
)

func strategyOf(t *goapi.Type) strategy {
	t = t.Unalias()
	if t.Form == goapi.Reference {
		switch c := t.Named.Copying; {
		case c.Into || c.Copy:
			return byMethods
		case c.ByAssignment:
			return byAssignment
		case c.Generated:
			return byMethods
		}
	}
	switch t := t.Resolved(); {
	case t.Form == goapi.Interface || t.Form == goapi.Builtin && t.Name == "any":
		return byInterface
	case t.Form == goapi.Builtin:
		return byAssignment
	case t.Form == goapi.Struct:
		return byFields
	case t.Elem != nil:
		return byElements
	}
	return unknown
}

// copyingOf is zero for a type without a name.
func copyingOf(t *goapi.Type) goapi.Copying {
	t = t.Unalias()
	if t.Form == goapi.Reference {
		return t.Named.Copying
	}
	return goapi.Copying{}
}

func hasOwnMethod(t *goapi.Type) bool { return copyingOf(t).Into || copyingOf(t).Copy }

func hasInto(t *goapi.Type) bool { return copyingOf(t).Into || copyingOf(t).Generated }

func hasCopy(t *goapi.Type) bool { return copyingOf(t).Copy || copyingOf(t).Generated }

// copyReturnsPointer describes the DeepCopy that a type has, or would get.
func copyReturnsPointer(t *goapi.Type) bool {
	if c := copyingOf(t); c.Copy {
		return c.CopyReturnsPointer
	}
	return !isNilable(t)
}

// isNilable reports whether a type is a pointer, a slice or a map, with or without a name.
func isNilable(t *goapi.Type) bool {
	form := t.Resolved().Form
	return form == goapi.Pointer || form == goapi.Slice || form == goapi.Map
}

// isFlat reports whether assignment copies all of a value.
func isFlat(t *goapi.Type) bool {
	switch u := t.Resolved(); {
	case copyingOf(t).ByAssignment:
		return true
	case u.Form == goapi.Array:
		return isFlat(u.Elem)
	case u.Form == goapi.Struct:
		return !slices.ContainsFunc(u.Fields, func(f *goapi.Field) bool { return !isFlat(f.Type) })
	default:
		return u.Form == goapi.Builtin
	}
}

// isFlatToControllerGen is isFlat as controller-gen computes it, which does not look through an alias or into an array.
func isFlatToControllerGen(t *goapi.Type) bool {
	switch t.Form { //nolint:exhaustive // the other forms are not flat
	case goapi.Reference:
		return !t.Named.IsAlias && t.Named.Underlying != nil && isFlatToControllerGen(t.Named.Underlying)
	case goapi.Struct:
		return !slices.ContainsFunc(t.Fields, func(f *goapi.Field) bool { return !isFlatToControllerGen(f.Type) })
	}
	return t.Form == goapi.Builtin
}

// isAssigned reports whether a flat value is assigned rather than copied by a method. seen is the type as controller-gen
// looks at it in this place.
func isAssigned(t, seen *goapi.Type) bool {
	return !hasOwnMethod(t) && isFlat(t) && (isFlatToControllerGen(seen) || strategyOf(t) != byMethods)
}
