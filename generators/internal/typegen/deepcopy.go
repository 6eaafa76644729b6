package typegen

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/goapi"
)

// copierView describes the deepcopy methods of one type.
type copierView struct {
	Name string
	// IsStruct is false for a slice or a map, whose methods take it by value. IsObject marks a kind or a list.
	IsStruct, IsObject bool
	// Statements copy from in to out what an assignment would share.
	Statements []string
}

// copier writes the statements of one file.
type copier struct {
	imports *goapi.Imports
	helpers map[string]bool
}

func (p *pkg) deepCopyView(imports *goapi.Imports) *fileView {
	view := p.packageView(imports)
	c := copier{imports, view.Helpers}
	for _, d := range p.declarations {
		underlying := d.named.Underlying
		if d.isAlias || underlying.Form == goapi.Builtin {
			continue
		}
		methods := &copierView{Name: d.named.Name, IsStruct: underlying.Form == goapi.Struct, IsObject: d.isList || d.named.Kind != nil}
		if methods.IsStruct {
			c.helper("deepCopyPointer") // DeepCopy calls it
		} else {
			methods.Statements = []string{c.statement(underlying, "in", "*out")}
		}
		for _, f := range underlying.Fields {
			if !isAssignable(f.Type) {
				methods.Statements = append(methods.Statements, c.statement(f.Type, "in."+f.Name, "out."+f.Name))
			}
		}
		view.Copiers = append(view.Copiers, methods)
	}
	return view
}

// isAssignable reports whether an assignment copies all of a value.
func isAssignable(t *goapi.Type) bool {
	if t = t.Resolved(); t.Form == goapi.Reference {
		return slices.Contains([]*goapi.Named{typeMeta, conditionStatus, metaDuration, intOrString}, t.Named)
	}
	return t.Form == goapi.Builtin && t.Name != "any"
}

// hasMethods reports whether t is known to have DeepCopyInto. Of a type of the user's, only the compiler knows.
func hasMethods(t *goapi.Type) bool {
	return t.Form == goapi.Reference && !isAssignable(t) &&
		(t.Named.Underlying != nil || t.Named.Package == extensionsV1 || slices.Contains(machineryPackages, t.Named.Package))
}

// statement copies a value that is not assignable. in and out are variables, or "*" before a pointer.
func (c copier) statement(t *goapi.Type, in, out string) string {
	switch {
	case hasMethods(t):
		return strings.TrimPrefix(in, "*") + ".DeepCopyInto(" + address(out) + ")"
	case t.Elem == nil:
		return c.helper("deepCopyAny") + "(" + address(in) + ", " + address(out) + ")"
	case t.Form == goapi.Pointer && hasMethods(t.Elem) && t.Elem.Named != quantity && t.Elem.Resolved().Elem == nil:
		if strings.HasPrefix(in, "*") {
			in = "(" + in + ")"
		}
		return out + " = " + in + ".DeepCopy()"
	case isAssignable(t.Elem) && t.Form == goapi.Pointer:
		return out + " = " + c.helper("copyPointer") + "(" + in + ")"
	case isAssignable(t.Elem) && t.Form == goapi.Slice:
		return out + " = slices.Clone(" + in + ")"
	case isAssignable(t.Elem):
		return out + " = maps.Clone(" + in + ")"
	}
	name := map[goapi.Form]string{goapi.Pointer: "deepCopyPointer", goapi.Slice: "deepCopySlice", goapi.Map: "deepCopyMap"}[t.Form]
	return out + " = " + c.helper(name) + "(" + in + ", " + c.function(t.Elem) + ")"
}

// function is an expression of the type func(in, out *T).
func (c copier) function(t *goapi.Type) string {
	switch {
	case hasMethods(t):
		return "(*" + c.imports.Type(t) + ").DeepCopyInto"
	case t.Elem == nil:
		return c.helper("deepCopyAny")
	}
	return "func(in, out *" + c.imports.Type(t) + ") {\n" + c.statement(t, "*in", "*out") + "\n}"
}

func (c copier) helper(name string) string {
	c.helpers[name] = true
	return name
}

func address(variable string) string {
	if pointer, ok := strings.CutPrefix(variable, "*"); ok {
		return pointer
	}
	return "&" + variable
}
