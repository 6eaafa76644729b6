// Package gowriter has what every generator of Go needs: the spelling of types, imports and formatting.
package gowriter

import (
	"cmp"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// Spell writes a type expression. qualify spells a name that a package declares.
func Spell(t *goapi.Type, qualify func(p *goapi.Package, name string) string) string {
	switch t.Form {
	case goapi.Reference:
		name := qualify(t.Named.Package, cmp.Or(t.Name, t.Named.Name))
		if len(t.Args) == 0 {
			return name
		}
		args := make([]string, len(t.Args))
		for i, arg := range t.Args {
			args[i] = Spell(arg, qualify)
		}
		return name + "[" + strings.Join(args, ", ") + "]"
	case goapi.Array:
		return "[" + t.Name + "]" + Spell(t.Elem, qualify)
	case goapi.Pointer:
		return "*" + Spell(t.Elem, qualify)
	case goapi.Slice:
		return "[]" + Spell(t.Elem, qualify)
	case goapi.Map:
		return "map[" + Spell(t.Key, qualify) + "]" + Spell(t.Elem, qualify)
	case goapi.Struct:
		fields := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			fields[i] = Spell(f.Type, qualify) + " " + f.TagLiteral()
			if !f.Embedded {
				fields[i] = f.Name + " " + fields[i]
			}
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	}
	return t.Name
}
