package conversion

import (
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// isSet is the condition that a value is not zero.
func (e *engine) isSet(value operand) string {
	switch zero := e.zero(value.Type); {
	case zero == "false":
		return value.text
	case strings.HasSuffix(zero, "{}"):
		return "!" + e.imports.Add("reflect", "") + ".ValueOf(" + value.text + ").IsZero()"
	default:
		return value.text + " != " + zero
	}
}

func (e *engine) zero(t *goapi.Type) string {
	switch resolved := t.Resolved(); {
	case resolved.Form == goapi.Struct || resolved.Form == goapi.Array:
		return e.imports.Type(t) + "{}"
	case resolved.Form != goapi.Builtin:
		return "nil"
	}
	return goapi.ScalarZero(t)
}
