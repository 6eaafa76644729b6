package deepcopy

import (
	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
)

// Copier describes the methods of one generated type. Users' templates read it, so its names are public.
type Copier struct {
	Name string
	// IsStruct is false for a slice or a map, whose methods take it by value. IsObject marks a kind or a list.
	IsStruct, IsObject bool
	// Statements copy from in to out what an assignment would share.
	Statements []string
}

// Compact writes statements that call generic helpers, which the template declares.
type Compact struct {
	Imports *gowriter.Imports
	// Helpers gets the names of those that are called.
	Helpers map[string]bool
}

// Copier describes the methods of a struct, slice or map.
func (c Compact) Copier(named *goapi.Named) *Copier {
	copier := &Copier{Name: named.Name, IsStruct: named.Underlying.Form == goapi.Struct, IsObject: named.Copying.AsObject}
	if copier.IsStruct {
		c.helper("deepCopyPointer") // DeepCopy calls it
	} else {
		copier.Statements = []string{c.statement(named.Underlying, "in", "*out")}
	}
	for _, f := range named.Underlying.Fields {
		if strategyOf(f.Type) != byAssignment {
			copier.Statements = append(copier.Statements, c.statement(f.Type, "in."+f.Name, "out."+f.Name))
		}
	}
	return copier
}

// statement copies a value that is not assignable. in and out are variables, or "*" before a pointer.
func (c Compact) statement(t *goapi.Type, in, out string) string {
	switch {
	case strategyOf(t) == byMethods:
		return receiver(in) + ".DeepCopyInto(" + address(out) + ")"
	case t.Elem == nil: // only the compiler knows the methods of a type of the user's
		return c.helper("deepCopyAny") + "(" + address(in) + ", " + address(out) + ")"
	case t.Form == goapi.Pointer && strategyOf(t.Elem) == byMethods && copyReturnsPointer(t.Elem):
		return out + " = " + operand(in) + ".DeepCopy()"
	case strategyOf(t.Elem) == byAssignment && t.Form == goapi.Pointer:
		return out + " = " + c.helper("copyPointer") + "(" + in + ")"
	case strategyOf(t.Elem) == byAssignment && t.Form == goapi.Slice:
		return out + " = slices.Clone(" + in + ")"
	case strategyOf(t.Elem) == byAssignment:
		return out + " = maps.Clone(" + in + ")"
	}
	name := map[goapi.Form]string{goapi.Pointer: "deepCopyPointer", goapi.Slice: "deepCopySlice", goapi.Map: "deepCopyMap"}[t.Form]
	return out + " = " + c.helper(name) + "(" + in + ", " + c.function(t.Elem) + ")"
}

// function is an expression of the type func(in, out *T).
func (c Compact) function(t *goapi.Type) string {
	switch {
	case strategyOf(t) == byMethods:
		return "(*" + c.Imports.Type(t) + ").DeepCopyInto"
	case t.Elem == nil:
		return c.helper("deepCopyAny")
	}
	return "func(in, out *" + c.Imports.Type(t) + ") {\n" + c.statement(t, "*in", "*out") + "\n}"
}

func (c Compact) helper(name string) string {
	c.Helpers[name] = true
	return name
}
