package conversion

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
)

// functionName is conversion-gen's, such as Convert_v1_Pod_To_core_Pod or Convert_Pointer_int32_To_int32.
func functionName(in, out *goapi.Type) string { return "Convert_" + nameOf(in) + "_To_" + nameOf(out) }

func nameOf(t *goapi.Type) string {
	switch t = canonical(t); t.Form {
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
	case t.Form == goapi.Reference && t.Named.Package.Path != e.self.Path && (!t.Named.IsExported() || !canImport(e.self.Path, t.Named.Package.Path)):
		return false
	}
	return t.Form != goapi.Other && e.canSpell(t.Key) && e.canSpell(t.Elem) &&
		!slices.ContainsFunc(t.Args, func(arg *goapi.Type) bool { return !e.canSpell(arg) }) &&
		!slices.ContainsFunc(t.Fields, func(f *goapi.Field) bool { return !e.canUse(f) || !e.canSpell(f.Type) })
}

// needsCast reports whether two structs have the same fields, of which only a cast reaches some, as in
// `type Amount resource.Quantity`.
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
