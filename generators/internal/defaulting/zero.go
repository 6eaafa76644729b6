package defaulting

import (
	"github.com/crd2x/crd2x/internal/api/goapi"
)

func hasNil(t *goapi.Type) bool {
	t = t.Resolved()
	return t.Form == goapi.Pointer || t.Form == goapi.Slice || t.Form == goapi.Map || t.Form == goapi.Interface || t.Name == "any"
}

// zeroOf is the literal of a type's zero value, or "" if it has no simple one.
func zeroOf(t *goapi.Type) string {
	switch resolved := t.Resolved(); {
	case hasNil(t):
		return "nil"
	case resolved.Form != goapi.Builtin:
		return ""
	}
	return goapi.ScalarZero(t)
}

// isZero spells the test for the zero value.
func (w *writer) isZero(t *goapi.Type, at place) string {
	switch zero := zeroOf(t); zero {
	case "":
		return w.imports.Add("reflect", "") + ".ValueOf(" + at.value() + ").IsZero()"
	case "false":
		return "!" + at.value()
	default:
		return at.value() + " == " + zero
	}
}
