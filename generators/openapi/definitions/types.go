package definitions

import (
	"github.com/crd2x/crd2x/internal/api/goapi"
)

func isStruct(t *goapi.Named) bool {
	return !t.IsAlias && t.Underlying != nil && t.Underlying.Form == goapi.Struct
}

// structOf returns the declared struct that a type names, or nil.
func structOf(t *goapi.Type) *goapi.Named {
	t = t.Unalias()
	if t.Form == goapi.Reference && isStruct(t.Named) {
		return t.Named
	}
	return nil
}

// pointee follows one pointer, if there is one.
func pointee(t *goapi.Type) *goapi.Type {
	t = t.Unalias()
	if t.Form == goapi.Pointer {
		return t.Elem.Unalias()
	}
	return t
}

// valueType follows pointers and names until it meets a declared struct or a type without a name.
func valueType(t *goapi.Type) *goapi.Type {
	const maxSteps = 100 // type P *P has no end
	for range maxSteps {
		switch {
		case t.Form == goapi.Pointer:
			t = t.Elem
		case t.Form == goapi.Reference && t.Named.Underlying != nil && !isStruct(t.Named):
			t = t.Named.Underlying
		default:
			return t
		}
	}
	return t
}
