package defaulting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

const (
	basePrefix   = "SetDefaults_"
	objectPrefix = "SetObjectDefaults_"
	// Tag is defaulter-gen's tag on packages, types and functions.
	Tag = "k8s:defaulter-gen"
)

// ByHand is the hand-written functions of one type: SetObjectDefaults_T, SetDefaults_T, and each SetDefaults_T_Suffix.
type ByHand struct {
	Object, Base *goapi.Func
	Additional   []*goapi.Func
}

// Index groups defaulting functions by the ID of their type. If two have the same name, the first wins.
func Index(funcs []*goapi.Func) map[string]*ByHand {
	index := map[string]*ByHand{}
	for _, f := range funcs {
		if f.Receiver != nil || len(f.Params) != 1 || len(f.Results) > 0 || f.Params[0].Form != goapi.Pointer {
			continue
		}
		t := f.Params[0].Elem.Unalias().Named
		if t == nil {
			continue
		}
		found := cmp.Or(index[t.ID()], &ByHand{})
		switch {
		case f.Name == objectPrefix+t.Name:
			found.Object = cmp.Or(found.Object, f)
		case f.Name == basePrefix+t.Name:
			found.Base = cmp.Or(found.Base, f)
		case strings.HasPrefix(f.Name, basePrefix+t.Name+"_"):
			found.Additional = append(found.Additional, f)
		default:
			continue
		}
		index[t.ID()] = found
	}
	return index
}

func (w *writer) byHand(t *goapi.Named) *ByHand { return cmp.Or(w.ByHand[t.ID()], &ByHand{}) }

// firstPassOf calls the hand-written functions and those of other objects, and in a tagged package applies +default.
// Like defaulter-gen it goes neither into the values of a map, nor into a type that it is already in.
func (w *writer) firstPassOf(object *goapi.Named) []statement {
	return w.firstPassNamed(object, pointee("in"), nil)
}

func (w *writer) firstPass(t *goapi.Type, at place, within []*goapi.Named) []statement {
	t = t.Unalias()
	if !w.first.hasWork(t) {
		return nil
	}
	switch t.Form {
	case goapi.Reference:
		if w.objects[t.Named] {
			return line(objectPrefix + t.Named.Name + "(" + at.address() + ")")
		}
		return w.firstPassNamed(t.Named, at, within)
	case goapi.Pointer:
		return block("if "+at.value()+" != nil", w.firstPass(t.Elem, at.dereference(), within))
	case goapi.Slice, goapi.Array:
		head, item := at.items()
		return block(head, append(w.applyTag(w.elementTag(t.Elem), t.Elem, item), w.firstPass(t.Elem, item, within)...))
	case goapi.Map:
		return at.eachValue(func(value place) []statement { return w.applyTag(w.elementTag(t.Elem), t.Elem, value) }, true)
	}
	var body []statement
	for _, f := range t.Fields {
		if w.canSet(f) {
			body = slices.Concat(body, w.applyTag(w.fieldTag(f), f.Type, at.field(f.Name)), w.firstPass(f.Type, at.field(f.Name), within))
		}
	}
	return body
}

func (w *writer) firstPassNamed(t *goapi.Named, at place, within []*goapi.Named) (body []statement) {
	call := func(f *goapi.Func) []statement { return line(w.qualify(f.Package, f.Name) + "(" + at.address() + ")") }
	byHand := w.byHand(t)
	switch {
	case byHand.Object != nil:
		return call(byHand.Object)
	case byHand.Base != nil && byHand.Base.Tags.Is(Tag, "covers"):
		return call(byHand.Base)
	case slices.Contains(within, t):
		return nil
	case byHand.Base != nil:
		body = call(byHand.Base)
	}
	for _, f := range byHand.Additional {
		body = append(body, call(f)...)
	}
	if t.Underlying == nil {
		return body
	}
	return append(body, w.firstPass(t.Underlying, at, append(slices.Clip(within), t))...)
}

func (w *writer) firstPassEdges(t *goapi.Type) (hasWork bool, next []*goapi.Type) {
	hasWork, next = w.declaredEdges(t)
	return hasWork || slices.ContainsFunc(w.Objects, func(o Object) bool { return o.Named == t.Named }), next
}

// declaredEdges finds the hand-written functions and +default tags, for which defaulter-gen gives an object a function.
// It looks into the values of maps too, although the function then does nothing for them.
func (w *writer) declaredEdges(t *goapi.Type) (hasWork bool, next []*goapi.Type) {
	changes := func(d *goapi.Default, t *goapi.Type) bool { return d != nil && (d.Ref != nil || d.JSON != zeroOf(t)) }
	switch {
	case t.Named != nil:
		hasWork = w.ByHand[t.Named.ID()] != nil
		if t.Named.Underlying != nil {
			next = append(next, t.Named.Underlying)
		}
	case t.Elem != nil:
		hasWork, next = changes(w.elementTag(t.Elem), t.Elem), append(next, t.Elem)
	}
	for _, f := range t.Fields {
		hasWork, next = hasWork || changes(w.fieldTag(f), f.Type), append(next, f.Type)
	}
	return hasWork, next
}

// fieldTag takes the +default of a field's type only through a pointer, as defaulter-gen does.
func (w *writer) fieldTag(f *goapi.Field) *goapi.Default {
	if !w.Tagged {
		return nil
	}
	if f.Defaults.Tag == nil && f.Type.Resolved().Form == goapi.Pointer {
		return typeDefault(f.Type, false)
	}
	return f.Defaults.Tag
}

func (w *writer) elementTag(t *goapi.Type) *goapi.Default {
	if !w.Tagged {
		return nil
	}
	return typeDefault(t, false)
}

// typeDefault finds the first +default on the way through names and pointers.
// After "type B A", B inherits the default of A in a CRD, but not in defaulter-gen.
func typeDefault(t *goapi.Type, inherits bool) *goapi.Default {
	for seen := map[*goapi.Type]bool{}; t != nil && !seen[t]; {
		seen[t] = true
		switch {
		case t.Form == goapi.Pointer:
			t = t.Elem
		case t.Named == nil:
			return nil
		case t.Named.Defaults.Tag != nil:
			return t.Named.Defaults.Tag
		case inherits || t.Named.IsAlias:
			t = cmp.Or(t.Named.DefinedAs, t.Named.Underlying)
		default:
			t = t.Named.Underlying
		}
	}
	return nil
}

func (w *writer) applyTag(d *goapi.Default, t *goapi.Type, at place) []statement {
	if d == nil {
		return nil
	}
	assignment, _ := w.assign(d, t, at, false)
	return block("if "+w.isZero(t, at), assignment)
}
