package conversion

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// needsCast reports whether two structs are identical but have unexported fields of another package, as in `type Amount
// resource.Quantity`. Only a cast can copy those fields.
func (e *engine) needsCast(in, out *goapi.Type) bool {
	return slices.ContainsFunc(in.Fields, func(f *goapi.Field) bool { return !e.canUse(f) }) &&
		identical(in, out) && in.Fields[0].Package.Path == out.Fields[0].Package.Path
}

// sameLayout reports whether two types have the same fields in the same order, all the way down, with no hand-written
// function between them. conversion-gen shares the memory of such values, so nothing in them is dropped.
func (e *engine) sameLayout(in, out *goapi.Type) bool {
	key := pairOf(in, out)
	same, known := e.layouts[key]
	if !known {
		same = e.compareLayouts(in, out, map[pair]bool{})
		e.layouts[key] = same
	}
	return same
}

func (e *engine) compareLayouts(in, out *goapi.Type, seen map[pair]bool) bool {
	key := pairOf(in, out)
	if same, known := e.layouts[key]; known {
		return same
	}
	if key.in == key.out || seen[key] {
		return true
	}
	seen[key] = true
	a, b := in.Resolved(), out.Resolved()
	if a.Form != b.Form || e.handWritten.changes(in, out) || e.handWritten.changes(out, in) {
		return false
	}
	switch a.Form {
	case goapi.Pointer, goapi.Slice:
		return e.compareLayouts(a.Elem, b.Elem, seen)
	case goapi.Map:
		return e.compareLayouts(a.Key, b.Key, seen) && e.compareLayouts(a.Elem, b.Elem, seen)
	case goapi.Struct:
		return slices.EqualFunc(a.Fields, b.Fields, func(x, y *goapi.Field) bool { return x.Name == y.Name && e.compareLayouts(x.Type, y.Type, seen) })
	}
	return identical(a, b)
}

// dropsField reports whether the function for a struct leaves out or changes one of the struct's own fields on purpose.
func (e *engine) dropsField(in, out *goapi.Type) bool {
	return slices.ContainsFunc(byName(in.Resolved(), out.Resolved()), func(l link) bool {
		return optsOut(l.From[0].Tags) || l.To != nil && e.handWritten.changes(l.From[0].Type, l.To[0].Type)
	})
}
