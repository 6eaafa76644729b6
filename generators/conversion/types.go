package conversion

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/generators/internal/importpath"
	"github.com/crd2x/crd2x/internal/api/goapi"
)

// functionName is conversion-gen's, such as Convert_v1_Pod_To_core_Pod or Convert_Pointer_int32_To_int32.
func functionName(in, out *goapi.Type) string { return "Convert_" + nameOf(in) + "_To_" + nameOf(out) }

func nameOf(t *goapi.Type) string {
	t = canonical(t)
	switch t.Form {
	case goapi.Reference:
		name := strings.NewReplacer("-", "_", ".", "").Replace(path.Base(t.Named.Package.Path)) + "_" + t.Named.Name
		for _, arg := range t.Args { // each instance of a generic type may need a function of its own
			name += "_Of_" + nameOf(arg)
		}
		return name
	case goapi.Pointer:
		return "Pointer_" + nameOf(t.Elem)
	case goapi.Slice:
		return "Slice_" + nameOf(t.Elem)
	case goapi.Array:
		return "Array_" + t.Name + "_" + nameOf(t.Elem)
	case goapi.Map:
		return "Map_" + nameOf(t.Key) + "_To_" + nameOf(t.Elem)
	case goapi.Builtin:
		return t.Name
	}
	return "Interface"
}

// canonical spells a type without aliases.
func canonical(t *goapi.Type) *goapi.Type {
	if t == nil {
		return nil
	}
	c := *t.Unalias()
	c.Key, c.Elem, c.Args, c.Fields = canonical(c.Key), canonical(c.Elem), slices.Clone(c.Args), slices.Clone(c.Fields)
	for i, arg := range c.Args {
		c.Args[i] = canonical(arg)
	}
	for i, f := range c.Fields {
		field := *f
		field.Type = canonical(f.Type)
		c.Fields[i] = &field
	}
	switch c.Name {
	case "uint8":
		c.Name = "byte"
	case "rune":
		c.Name = "int32"
	case "interface{}":
		c.Name = "any"
	}
	return &c
}

// typeID is the same for identical types.
func typeID(t *goapi.Type) string {
	return gowriter.Spell(canonical(t), func(p *goapi.Package, name string) string { return p.Path + "." + name })
}

func identical(a, b *goapi.Type) bool { return typeID(a) == typeID(b) }

// display spells a type for a message.
func display(t *goapi.Type) string {
	return gowriter.Spell(t, func(p *goapi.Package, name string) string { return p.Name + "." + name })
}

// isNumber reports whether a builtin type is an integer or a float.
func isNumber(t *goapi.Type) bool {
	return t.Name != "string" && t.Name != "bool" && !strings.HasPrefix(t.Name, "complex")
}

// canUse reports whether the generated file may refer to a field.
func (e *engine) canUse(f *goapi.Field) bool {
	return token.IsExported(f.Name) || f.Package.Path == e.self.Path
}

// canSpell reports whether the generated file may name a type.
func (e *engine) canSpell(t *goapi.Type) bool {
	switch {
	case t == nil:
		return true
	case t.Form == goapi.Reference && t.Named.Package.Path != e.self.Path && (!t.Named.IsExported() || !importpath.CanImport(e.self.Path, t.Named.Package.Path)):
		return false
	}
	return t.Form != goapi.Other && e.canSpell(t.Key) && e.canSpell(t.Elem) &&
		!slices.ContainsFunc(t.Args, func(arg *goapi.Type) bool { return !e.canSpell(arg) }) &&
		!slices.ContainsFunc(t.Fields, func(f *goapi.Field) bool { return !e.canUse(f) || !e.canSpell(f.Type) })
}
