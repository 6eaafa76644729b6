package conversion

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// writer makes the statements for one field. It is passed by value, so changes made for a nested value do not reach the
// outer one.
type writer struct {
	*engine
	owner *goapi.Field
	// whole means that the value is within types of the same layout, where no field is dropped.
	whole bool
	// fresh means that the destination is known to be zero.
	fresh bool
	// loops counts the loops around the statement, and steps counts how deep in the field's type it is.
	loops, steps int
}

// maxSteps ends the descent into a type such as `type Tree []Tree`, which has no struct to make a function of.
const maxSteps = 12

// operand is an addressable expression and its type.
type operand struct {
	text string
	*goapi.Type
}

func (o operand) address() string {
	if pointer, ok := strings.CutPrefix(o.text, "*"); ok {
		return pointer
	}
	return "&" + o.text
}

// primary is the expression in a form that an index or a selector can follow.
func (o operand) primary() string {
	if strings.HasPrefix(o.text, "*") {
		return "(" + o.text + ")"
	}
	return o.text
}

func (o operand) index(i string) operand {
	return operand{o.primary() + "[" + i + "]", o.Resolved().Elem}
}

// link converts a field of the struct in to its place in the struct out, or says why it cannot.
func (w writer) link(l link, in, out string, outType *goapi.Type) (code, reason string) {
	source := l.From[len(l.From)-1]
	switch {
	case optsOut(source.Tags) && !w.whole:
		return "// " + selector(in, l.From) + " has opted out of conversion.\n", ""
	case l.To == nil:
		return "", "has no counterpart in " + display(outType)
	case slices.ContainsFunc(slices.Concat(l.From, l.To), func(f *goapi.Field) bool { return !w.canUse(f) }):
		return "", "is not exported"
	}
	from, to := operand{selector(in, l.From), source.Type}, operand{selector(out, l.To), l.To[len(l.To)-1].Type}
	code, ok := w.field(from, to)
	if !ok {
		return "", fmt.Sprintf("is %s, and its counterpart is %s", display(from.Type), display(to.Type))
	}
	for i, step := range slices.Backward(l.To[:len(l.To)-1]) {
		if t := step.Type.Resolved(); t.Form == goapi.Pointer {
			code = fmt.Sprintf("if %s == nil {\n%[1]s = new(%s)\n}\n%s", selector(out, l.To[:i+1]), w.imports.Type(t.Elem), code)
		}
	}
	// The structs on the way to the destination are allocated only if there is a value to store.
	if slices.ContainsFunc(l.To[:len(l.To)-1], func(f *goapi.Field) bool { return f.Type.Resolved().Form == goapi.Pointer }) {
		code = "if " + w.isSet(from) + " {\n" + code + "}\n"
	}
	for i, step := range slices.Backward(l.From[:len(l.From)-1]) {
		if step.Type.Resolved().Form == goapi.Pointer {
			code = fmt.Sprintf("if %s != nil {\n%s}\n", selector(in, l.From[:i+1]), code)
		}
	}
	return code, ""
}

// field converts a struct field. conversion-gen applies these rules to fields, but not to the elements of a list or
// map.
func (w writer) field(in, out operand) (code string, ok bool) {
	switch in.Resolved().Form {
	case goapi.Pointer, goapi.Slice, goapi.Map:
		w.whole = w.whole || w.sameLayout(in.Type, out.Type)
	}
	if f := w.handWritten.find(in.Type, out.Type); f != nil && !w.whole && f.Tags.Is(functionTag, "drop") {
		return "", true
	}
	return w.value(in, out)
}

func (w writer) value(in, out operand) (code string, ok bool) {
	if identical(in.Type, out.Type) && (w.whole || !w.handWritten.changes(in.Type, out.Type)) {
		return out.text + " = " + in.text + "\n", true
	}
	if f := w.handWritten.find(in.Type, out.Type); f != nil {
		return call(w.qualify(f), in, out), true
	}
	a, b := in.Resolved(), out.Resolved()
	w.steps++
	if a.Form != b.Form || w.steps > maxSteps || !w.canSpell(out.Type) {
		return "", false
	}
	if a.Form == goapi.Struct {
		return w.structs(in, out)
	}
	if identical(a, b) && (w.whole || a.Elem == nil || !w.handWritten.changes(a.Elem, b.Elem)) || a.Form == goapi.Builtin && isNumber(a) && isNumber(b) && !w.refusesNumberCasts {
		return out.text + " = " + w.cast(in, out.Type) + "\n", true
	}
	if !w.canSpell(b.Elem) {
		return "", false
	}
	switch a.Form {
	case goapi.Pointer:
		return w.pointers(in, out)
	case goapi.Slice:
		code, ok = w.elements(in, out)
		return w.unlessNil(in, out, w.allocate(in, out)+code), ok
	case goapi.Array:
		if a.Name == b.Name {
			return w.elements(in, out)
		}
	case goapi.Map:
		return w.maps(in, out)
	}
	return "", false
}

func call(name string, in, out operand) string {
	return fmt.Sprintf("if err := %s(%s, %s, s); err != nil {\nreturn err\n}\n", name, in.address(), out.address())
}

func (w writer) cast(in operand, to *goapi.Type) string {
	switch {
	case identical(in.Type, to):
		return in.text
	case to.Form == goapi.Pointer:
		return "(" + w.imports.Type(to) + ")(" + in.text + ")"
	}
	return w.imports.Type(to) + "(" + in.text + ")"
}

func (w writer) structs(in, out operand) (code string, ok bool) {
	from, to := in.Unalias(), out.Unalias()
	if from.Form != goapi.Reference || to.Form != goapi.Reference {
		return w.unnamedStructs(in, out)
	}
	whole := w.whole && w.dropsField(from, to)
	if f := w.byKey[functionKey{pairOf(from, to), whole}]; f != nil {
		return call(w.callee(f), in, out), true
	}
	if (optsOut(from.Named.Tags) || optsOut(to.Named.Tags)) && !w.sameLayout(from, to) {
		return "", false
	}
	if !w.canSpell(from) || !w.canSpell(to) {
		return "", false
	}
	f := w.function(from, to, whole)
	f.usedBy = w.owner
	return call(w.callee(f), in, out), true
}

func (w writer) unnamedStructs(in, out operand) (code string, ok bool) {
	for _, l := range byName(in.Resolved(), out.Resolved()) {
		statements, reason := w.link(l, in.primary(), out.primary(), out.Type)
		if reason != "" {
			return "", false
		}
		code += statements
	}
	return code, true
}

// unlessNil guards code with a nil check, so that nil stays nil and empty stays empty.
func (w writer) unlessNil(in, out operand, code string) string {
	code = "if " + in.text + " != nil {\n" + code + "}"
	if w.fresh {
		return code + "\n"
	}
	return code + " else {\n" + out.text + " = nil\n}\n"
}

func (w writer) allocate(in, out operand) string {
	return fmt.Sprintf("%s = make(%s, len(%s))\n", out.text, w.imports.Type(out.Type), in.text)
}

func (w writer) pointers(in, out operand) (code string, ok bool) {
	from, to := operand{"*" + in.text, in.Resolved().Elem}, operand{"*" + out.text, out.Resolved().Elem}
	inner := w
	inner.fresh = true
	code, ok = inner.value(from, to)
	return w.unlessNil(in, out, fmt.Sprintf("%s = new(%s)\n%s", out.text, w.imports.Type(to.Type), code)), ok
}

func (w writer) elements(in, out operand) (code string, ok bool) {
	i := w.variable("i")
	w.loops++
	w.fresh = w.fresh || in.Resolved().Form == goapi.Slice
	code, ok = w.value(in.index(i), out.index(i))
	return fmt.Sprintf("for %s := range %s {\n%s}\n", i, in.text, code), ok
}

func (w writer) maps(in, out operand) (code string, ok bool) {
	a, b := in.Resolved(), out.Resolved()
	key, value, converted := operand{w.variable("key"), a.Key}, operand{w.variable("value"), a.Elem}, operand{w.variable("converted"), b.Elem}
	inner := w
	inner.loops, inner.fresh = w.loops+1, true
	newKey := operand{w.variable("newKey"), b.Key}
	keyCode, keyOK := inner.value(key, newKey)
	valueCode, valueOK := inner.value(value, converted)
	keyCode, keyText := w.temporary(newKey, keyCode)
	valueCode, valueText := w.temporary(converted, valueCode)
	loop := fmt.Sprintf("for %s, %s := range %s {\n%s%s%s = %s\n}\n", key.text, value.text, in.text, keyCode, valueCode, out.index(keyText).text, valueText)
	return w.unlessNil(in, out, w.allocate(in, out)+loop), keyOK && valueOK
}

// temporary declares the variable that code fills in. If the code is one assignment, its right side serves instead.
func (w writer) temporary(variable operand, code string) (statements, expression string) {
	if right, ok := strings.CutPrefix(code, variable.text+" = "); ok && strings.Count(code, "\n") == 1 {
		return "", strings.TrimSpace(right)
	}
	return "var " + variable.text + " " + w.imports.Type(variable.Type) + "\n" + code, variable.text
}

// variable numbers a loop variable, so that it differs from those of the enclosing loops.
func (w writer) variable(name string) string {
	if w.loops == 0 {
		return name
	}
	return name + strconv.Itoa(w.loops+1)
}
