package golang

import (
	"go/types"
	"strings"

	"github.com/crd2x/crd2x/internal/words"
)

// The limits on the spelling and number of instantiated generics end a type that expands without end.
const (
	maxInstanceName = 2000
	maxInstances    = 10_000
)

// isGeneric reports whether a type has parameters that nothing fills in.
func isGeneric(t types.Type) bool {
	generic, ok := t.(interface {
		TypeParams() *types.TypeParamList
		TypeArgs() *types.TypeList
	})
	return ok && generic.TypeParams().Len() > generic.TypeArgs().Len()
}

// plainName is SpanInt32 for Span[int32], and SpanStringList for Span[[]string].
func plainName(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		parts := []string{words.Identifier(t.Obj().Name())}
		for argument := range t.TypeArgs().Types() {
			parts = append(parts, plainName(argument))
		}
		return strings.Join(parts, "")
	case *types.Basic:
		return words.Pascal(t.Name())
	case *types.Pointer:
		return plainName(t.Elem())
	case *types.Map:
		return plainName(t.Elem()) + "Map"
	case interface{ Elem() types.Type }:
		return plainName(t.Elem()) + "List"
	case *types.Struct:
		return "Object"
	}
	return "Any"
}
