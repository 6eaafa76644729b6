package deepcopy

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/generators/internal/importpath"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

// writer writes the functions of one File. Inside each block, in and out point to the value at hand, so that nesting
// needs no new names.
type writer struct {
	root      *goapi.Root
	imports   *imports
	functions []Function
	helpers   []helper
	// owner is the type whose methods need the code at hand.
	owner *goapi.Named
	// expanding has the named lists and maps that are being written out, to end a cycle.
	expanding []*goapi.Named
	code      strings.Builder
	depth     int
	diags     diag.List
}

func (w *writer) line(format string, args ...any) {
	w.code.WriteString(strings.Repeat("\t", w.depth) + fmt.Sprintf(format, args...) + "\n")
}

func (w *writer) block(head string, body func()) {
	w.line("%s", strings.TrimSpace(head+" {"))
	w.depth++
	body()
	w.depth--
	w.line("}")
}

func (w *writer) spell(t *goapi.Type, pos diag.Pos) string {
	return gowriter.Spell(t, func(p *goapi.Package, name string) string {
		if !w.canUse(p, name) {
			w.reportUncopyable(t, pos, "")
		}
		return w.imports.qualify(p.Path, name)
	})
}

// canUse reports whether the package may refer to a type or field of another.
func (w *writer) canUse(p *goapi.Package, name string) bool {
	return p.Path == w.root.Path || token.IsExported(name) && importpath.CanImport(w.root.Path, p.Path)
}

// reportUncopyable reports a type that cannot be copied. An empty remedy means that the type has a part that is private
// to another package.
func (w *writer) reportUncopyable(t *goapi.Type, pos diag.Pos, remedy string) {
	if slices.ContainsFunc(w.diags, func(d diag.Diagnostic) bool { return d.Pos == pos }) {
		return
	}
	name := gowriter.Spell(t, func(p *goapi.Package, name string) string { return p.Name + "." + name })
	cause := ""
	if remedy == "" {
		cause, remedy = ", since part of it is private to another package", "wrap it in a struct of your own that has a DeepCopyInto method"
	}
	w.diags.Add(diag.Errorf(pos, "cannot deep-copy %s%s", name, cause).As("no-deepcopy").
		Fix("%s, or write DeepCopyInto for %s by hand", remedy, w.owner.Name))
}

// contents writes the copy of *in to *out, field by field or element by element. The caller has already checked a
// pointer, slice or map for nil.
func (w *writer) contents(t *goapi.Type, pos diag.Pos) {
	if named := t.Unalias().Named; named != nil {
		w.expanding = append(w.expanding, named)
		defer func() { w.expanding = w.expanding[:len(w.expanding)-1] }()
	}
	if named := t.Unalias().Named; named != nil && named.DefinedAs != nil && w.hasInaccessibleElements(t) {
		w.copyByConversion(t, pos)
		return
	}
	switch u := t.Resolved(); u.Form { //nolint:exhaustive // copy has dealt with the other forms
	case goapi.Struct:
		w.fields(t, pos)
	case goapi.Pointer:
		w.pointerOfType(t, pos)
	case goapi.Slice:
		w.line("*out = make(%s, len(*in))", w.spell(t, pos))
		w.items(u.Elem, "copy(*out, *in)", pos)
	case goapi.Array:
		w.items(u.Elem, "*out = *in", pos)
	case goapi.Map:
		w.line("*out = make(%s, len(*in))", w.spell(t, pos))
		w.block("for key, val := range *in", func() { w.entry(u.Elem, pos) })
	}
}

func (w *writer) fields(t *goapi.Type, pos diag.Pos) {
	named, fields := t.Unalias().Named, t.Resolved().Fields
	isInaccessible := func(f *goapi.Field) bool {
		return f.Name == "_" || !token.IsExported(f.Name) && f.Package.Path != w.root.Path
	}
	if slices.ContainsFunc(fields, func(f *goapi.Field) bool { return isInaccessible(f) && f.Name != "_" && !isFlat(f.Type) }) {
		w.copyByConversion(t, pos)
		return
	}
	w.line("*out = *in")
	for _, f := range fields {
		at := pos
		if f.Package.Path == w.root.Path && (named == nil || len(t.Unalias().Args) == 0) {
			at = f.Pos
		}
		switch in, out := "in."+f.Name, "out."+f.Name; {
		case isInaccessible(f), f.Type.Resolved().Form != goapi.Struct && isFlat(f.Type) && !hasOwnMethod(f.Type):
		case isAssigned(f.Type, f.Type):
			w.line("%s = %s", out, in)
		case hasOwnMethod(f.Type) && hasCopy(f.Type) && !copyReturnsPointer(f.Type):
			w.line("%s = %s.DeepCopy()", out, in)
		default:
			w.copy(f.Type, in, out, at)
		}
	}
}

// copyByConversion copies a type with inaccessible parts, as in `type A other.B`, by converting it to other.B first.
func (w *writer) copyByConversion(t *goapi.Type, pos diag.Pos) {
	named := t.Unalias().Named
	if named == nil || named.DefinedAs == nil {
		w.reportUncopyable(t, pos, "")
		return
	}
	w.block("", func() {
		w.line("in, out := (*%s)(in), (*%[1]s)(out)", w.spell(named.DefinedAs, pos))
		w.copy(named.DefinedAs, "*in", "*out", pos)
	})
}

// isCopiedInline reports whether a pointer, slice or map is copied in place. controller-gen does so even for a named
// one that has generated methods.
func (w *writer) isCopiedInline(t *goapi.Type) bool {
	t = t.Unalias()
	if copyingOf(t).Generated && w.hasInaccessibleElements(t) {
		return false
	}
	return isNilable(t) && !hasOwnMethod(t) && (t.Named == nil || !slices.Contains(w.expanding, t.Named) && !expandsForever(t))
}

// hasInaccessibleElements reports whether copying a list or map inline would have to name a type that this package
// cannot use.
func (w *writer) hasInaccessibleElements(t *goapi.Type) bool {
	elem := t.Resolved().Elem
	if elem == nil || isFlat(elem) || strategyOf(elem) == byMethods && !isNilable(elem) {
		return false
	}
	isHidden := false
	gowriter.Spell(elem, func(p *goapi.Package, name string) string {
		isHidden = isHidden || !w.canUse(p, name)
		return name
	})
	return isHidden
}

// expandsForever reports whether t is a generic type whose arguments grow at each level, so that it was never expanded.
func expandsForever(t *goapi.Type) bool {
	return t.Form == goapi.Reference && t.Named.Underlying == nil && len(t.Args) > 0
}

// copy copies one variable to another. Each is a selector, an index expression, or "*" before a pointer.
func (w *writer) copy(t *goapi.Type, in, out string, pos diag.Pos) {
	rebind := func() {
		if in != "*in" {
			w.line("in, out := %s, %s", address(in), address(out))
		}
	}
	switch how := strategyOf(t); {
	case w.isCopiedInline(t):
		w.block("if "+in+" != nil", func() { rebind(); w.contents(t, pos) })
	case how == byMethods:
		w.callMethod(t, in, out)
	case how == byAssignment || isFlat(t):
		w.line("%s = %s", out, in)
	case how == byInterface:
		w.callInterface(t, in, out, pos)
	case expandsForever(t.Resolved()):
		w.diags.Add(diag.Errorf(pos, "the type of this field expands without end").As("endless-type").Fix("let the type refer to itself only with the same type arguments"))
	case how == unknown:
		w.reportUncopyable(t, pos, "use a type that can be copied")
	case t.Unalias().Form != goapi.Reference:
		w.block("", func() { rebind(); w.contents(t, pos) })
	case isNilable(t):
		w.block("if "+in+" != nil", func() { w.line("%s(%s, %s)", w.helperFor(t, pos), address(in), address(out)) })
	default:
		w.line("%s(%s, %s)", w.helperFor(t, pos), address(in), address(out))
	}
}

func (w *writer) callMethod(t *goapi.Type, in, out string) {
	switch {
	case isNilable(t) && !hasOwnMethod(t):
		w.line("%s = %s.DeepCopy()", out, operand(in)) // a generated DeepCopyInto would turn nil into an empty value
	case hasInto(t):
		w.line("%s.DeepCopyInto(%s)", receiver(in), address(out))
	case copyReturnsPointer(t):
		w.line("%s = *%s.DeepCopy()", out, receiver(in))
	default:
		w.line("%s = %s.DeepCopy()", out, receiver(in))
	}
}

func (w *writer) callInterface(t *goapi.Type, in, out string, pos diag.Pos) {
	switch named := t.Unalias().Named; {
	case named == nil:
		w.reportUncopyable(t, pos, "use a type that can be copied, such as apiextensionsv1.JSON for any value")
	case !named.HasMethod("DeepCopy" + named.Name):
		w.reportUncopyable(t, pos, "use a concrete type, or an interface with a method DeepCopy"+named.Name+"() that returns it")
	default:
		w.block("if "+in+" != nil", func() { w.line("%s = %s.DeepCopy%s()", out, operand(in), named.Name) })
	}
}

// pointerOfType copies a pointer. A named pointer type has no methods, so it is converted to a plain pointer first if
// the copy calls one.
func (w *writer) pointerOfType(t *goapi.Type, pos diag.Pos) {
	elem := t.Resolved().Elem
	if t.Unalias().Form == goapi.Pointer || strategyOf(elem) != byMethods || isAssigned(elem, elem.Resolved()) || w.isCopiedInline(elem) {
		w.pointer(elem, pos)
		return
	}
	w.block("", func() {
		w.line("in, out := (**%s)(in), (**%[1]s)(out)", w.spell(elem, pos))
		w.pointer(elem, pos)
	})
}

func (w *writer) pointer(elem *goapi.Type, pos diag.Pos) {
	switch {
	case hasOwnMethod(elem) && hasCopy(elem) && copyReturnsPointer(elem):
		w.line("*out = (*in).DeepCopy()")
		return
	case hasOwnMethod(elem) && hasCopy(elem):
		w.line("x := (*in).DeepCopy()")
		w.line("*out = &x")
		return
	}
	w.line("*out = new(%s)", w.spell(elem, pos))
	w.copyUnlessAssigned(elem, "**in", "**out", pos)
}

func (w *writer) copyUnlessAssigned(t *goapi.Type, in, out string, pos diag.Pos) {
	if isAssigned(t, t.Resolved()) {
		w.line("%s = %s", out, in)
	} else {
		w.copy(t, in, out, pos)
	}
}

func (w *writer) items(item *goapi.Type, assignAll string, pos diag.Pos) {
	if isAssigned(item, item.Resolved()) {
		w.line("%s", assignAll)
	} else {
		w.block("for i := range *in", func() { w.copy(item, "(*in)[i]", "(*out)[i]", pos) })
	}
}

// entry copies the value val of a map.
func (w *writer) entry(t *goapi.Type, pos diag.Pos) {
	pointsToOwnMethod := t.Form == goapi.Pointer && hasOwnMethod(t.Elem) && hasCopy(t.Elem) && copyReturnsPointer(t.Elem)
	switch {
	case isAssigned(t, t):
		w.line("(*out)[key] = val")
	case pointsToOwnMethod:
		w.line("(*out)[key] = val.DeepCopy()")
	case w.isCopiedInline(t):
		w.line("var outVal %s", w.spell(t.Resolved(), pos))
		w.line("if val == nil {")
		w.line("\t(*out)[key] = nil")
		w.block("} else", func() {
			w.line("inVal := (*in)[key]")
			w.line("in, out := &inVal, &outVal")
			w.contents(t, pos)
		})
		w.line("(*out)[key] = outVal")
	case hasCopy(t) && copyReturnsPointer(t):
		w.line("(*out)[key] = *val.DeepCopy()")
	case hasCopy(t):
		w.line("(*out)[key] = val.DeepCopy()")
	default:
		w.line("var copied %s", w.spell(t, pos))
		w.copy(t, "val", "copied", pos)
		w.line("(*out)[key] = copied")
	}
}

// address is in for *in, and &in.X for in.X.
func address(variable string) string {
	if pointer, ok := strings.CutPrefix(variable, "*"); ok {
		return pointer
	}
	return "&" + variable
}

// operand is a variable as it can stand before a dot.
func operand(variable string) string {
	if strings.HasPrefix(variable, "*") {
		return "(" + variable + ")"
	}
	return variable
}

// receiver spells a variable as the receiver of a call. Go dereferences once by itself, so *in becomes in, and **in
// becomes (*in).
func receiver(variable string) string { return operand(strings.TrimPrefix(variable, "*")) }
