package defaulting

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/words"
)

// absence says when the API server sees a field as absent, and so applies its default.
type absence int

const (
	never absence = iota
	whenZero
	whenEmpty
)

func omitsZero(f *goapi.Field) bool {
	return slices.Contains(strings.Split(f.Tag, ",")[1:], "omitzero")
}

// absenceOf follows encoding/json. The server also takes a null for no value, unless the field is nullable.
func absenceOf(f *goapi.Field) absence {
	form, omitsEmpty := f.Type.Resolved().Form, goapi.ParseJSONTag(f.Tag).OmitEmpty
	isUntagged := f.Tag == "-"
	switch {
	case omitsEmpty && (form == goapi.Slice || form == goapi.Map):
		return whenEmpty
	case omitsZero(f), omitsEmpty && zeroOf(f.Type) != "", isUntagged && hasNil(f.Type), !f.Defaults.Nullable && (hasNil(f.Type) || zeroIsNull(f.Type)):
		return whenZero
	}
	return never
}

// schemaDefault is the default that the CRD has for a field.
func schemaDefault(f *goapi.Field) *goapi.Default {
	if f.JSONName == "" {
		return nil
	}
	return cmp.Or(f.Defaults.Schema, f.Defaults.Tag, typeDefault(f.Type, true))
}

// secondPassDefault is the default that the server would apply, and that the first pass has not.
func (w *writer) secondPassDefault(f *goapi.Field) *goapi.Default {
	if absenceOf(f) == never || w.Tagged && f.Defaults.Schema == nil {
		return nil
	}
	if d := schemaDefault(f); d != nil && d.JSON != "null" && d.JSON != zeroOf(f.Type) {
		return d
	}
	return nil
}

// elementDefault is for an item or a map's value, which is absent only if it is null.
func (w *writer) elementDefault(t *goapi.Type) *goapi.Default {
	if w.Tagged || !hasNil(t) {
		return nil
	}
	return typeDefault(t, true)
}

// isSerialized reports whether a field is settable and part of the JSON. That includes the map in which a generated
// struct keeps its unknown keys.
func (w *writer) isSerialized(f *goapi.Field) bool {
	return w.canSet(f) && (f.JSONName != "" || f.Inlined || w.Generated)
}

// wireType returns the type that describes the JSON of a named type, or nil if the type marshals itself.
func (w *writer) wireType(t *goapi.Named) *goapi.Type {
	if t.OwnJSON && !w.Generated && !t.IsAlias {
		return nil
	}
	return t.Underlying
}

func (w *writer) secondPassEdges(t *goapi.Type) (hasWork bool, next []*goapi.Type) {
	switch {
	case t.Named != nil && w.wireType(t.Named) != nil:
		next = append(next, t.Named.Underlying)
	case t.Elem != nil:
		hasWork, next = t.Form != goapi.Pointer && w.elementDefault(t.Elem) != nil, append(next, t.Elem)
	}
	for _, f := range t.Fields {
		if !w.isSerialized(f) {
			continue
		}
		hasWork = hasWork || w.secondPassDefault(f) != nil
		if !f.Defaults.Schemaless {
			next = append(next, f.Type)
		}
	}
	return hasWork, next
}

// secondPassInside fills in the defaults below a value that is present. within has the types that are being written
// inline, to end a cycle.
func (w *writer) secondPassInside(t *goapi.Type, at place, within []*goapi.Named) []statement {
	t = t.Unalias()
	if !w.second.hasWork(t) {
		return nil
	}
	element := func(at place) []statement {
		return w.fill(w.elementDefault(t.Elem), t.Elem, at, at.value()+" == nil", w.secondPassInside(t.Elem, at, within))
	}
	switch t.Form {
	case goapi.Reference:
		return w.secondPassNamed(t, at, within)
	case goapi.Pointer:
		return block("if "+at.value()+" != nil", w.secondPassInside(t.Elem, at.dereference(), within))
	case goapi.Slice, goapi.Array:
		head, item := at.items()
		return block(head, element(item))
	case goapi.Map:
		return at.eachValue(element, !hasNil(t.Elem) || w.elementDefault(t.Elem) != nil)
	}
	var body []statement
	for _, f := range t.Fields {
		if w.isSerialized(f) {
			body = append(body, w.secondPassField(t, f, at, within)...)
		}
	}
	return body
}

// secondPassNamed calls the helper function of a named type. The code is written inline for a type that is generic or
// inaccessible.
func (w *writer) secondPassNamed(t *goapi.Type, at place, within []*goapi.Named) []statement {
	named := t.Named
	if !w.canSpell(t) || len(t.Args) > 0 {
		if slices.Contains(within, named) {
			return nil
		}
		return w.secondPassInside(named.Underlying, at, append(slices.Clip(within), named))
	}
	if w.helpers[named] == "" {
		name := named.Name
		if named.Package.Path != w.Package.Path {
			qualifier, _, _ := strings.Cut(w.spell(named.Ref()), ".")
			name = words.Pascal(qualifier) + name
		}
		w.helpers[named] = w.claim(helperPrefix + name)
		w.pending = append(w.pending, named)
	}
	return line(w.helpers[named] + "(" + at.address() + ")")
}

func (w *writer) secondPassField(parent *goapi.Type, f *goapi.Field, in place, within []*goapi.Named) []statement {
	at, d := in.field(f.Name), w.secondPassDefault(f)
	var inside []statement
	if !f.Defaults.Schemaless {
		inside = w.secondPassInside(f.Type, at, within)
	}
	if f.Inlined && f.Type.Form == goapi.Pointer && w.canSpell(f.Type) && w.hasOwnDefaults(f.Type.Elem) { // its fields count as the parent's, and the parent is present
		return append(block("if "+at.value()+" == nil", line(at.value()+" = &"+w.spell(f.Type.Elem)+"{}")), inside...)
	}
	mayBeLeftOut := omitsZero(f) && zeroOf(f.Type) == ""
	if d == nil && (!mayBeLeftOut || len(inside) == 0) {
		return inside
	}
	isAbsent := w.isZero(f.Type, at)
	switch named := f.Type.Unalias().Named; {
	case absenceOf(f) == whenEmpty:
		isAbsent = "len(" + at.value() + ") == 0"
	case mayBeLeftOut && named != nil && named.HasMethod("IsZero"):
		isAbsent = at.value() + ".IsZero()"
	}
	if d == nil {
		return block("if !"+isAbsent, inside)
	}
	if nulls := w.catchAll(parent, goapi.Slice); nulls != nil && f.Defaults.Nullable {
		isAbsent += " && !" + w.imports.Add("slices", "") + ".Contains(" + in.field(nulls.Name).value() + ", " + strconv.Quote(f.JSONName) + ")"
	}
	return w.fill(d, f.Type, at, isAbsent, inside)
}

func (w *writer) hasOwnDefaults(t *goapi.Type) bool {
	return slices.ContainsFunc(t.Resolved().Fields, func(f *goapi.Field) bool { return w.secondPassDefault(f) != nil })
}

// fill sets an absent value to its default, and otherwise goes inside it.
func (w *writer) fill(d *goapi.Default, t *goapi.Type, at place, isAbsent string, inside []statement) []statement {
	if d == nil {
		return inside
	}
	assignment, isComplete := w.assign(d, t, at, true)
	filled := block("if "+isAbsent, assignment)
	if !isComplete || len(filled) == 0 {
		return append(filled, inside...)
	}
	if isAbsent == at.value()+" == nil" && len(inside) == 1 && inside[0].Code == "if "+at.value()+" != nil" {
		inside = inside[0].Body
	}
	filled[0].Else = inside
	return filled
}

// catchAll finds the field of a generated struct that lists its null keys (a slice), or holds its other keys (a map).
func (w *writer) catchAll(t *goapi.Type, form goapi.Form) *goapi.Field {
	for _, f := range t.Fields {
		if w.Generated && f.JSONName == "" && f.Tag == "-" && f.Type.Form == form {
			return f
		}
	}
	return nil
}
