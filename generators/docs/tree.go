package docs

import (
	"slices"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// branchView is the fields of one type in a field tree. A page holds each branch once, and its script copies one
// in when a field is unfolded, so that neither repetition nor recursion makes a page grow.
type branchView struct {
	ID, Name string
	Fields   []fieldView
	Details
}

func (v *viewer) branchView(decl *model.Decl) branchView {
	v = v.forTree()
	view := branchView{ID: branchID(decl), Name: v.text(decl.Name), Fields: v.fields(decl.Type), Details: v.details(decl.Type, "")}
	for i, f := range tableFields(decl.Type) {
		view.Fields[i].AnyKey = takesAnyKey(f.Type)
		for _, inner := range objectsIn(f.Type) {
			view.Fields[i].Branches = append(view.Fields[i].Branches, branchID(inner.Decl))
		}
	}
	return view
}

// takesAnyKey is true of a map, of free-form data and of metadata, and of a list of those.
func takesAnyKey(t *model.Type) bool {
	if items := t.Resolved(); items.Kind == model.Array {
		t = items.Elem
	}
	resolved := t.Resolved()
	isFreeForm := resolved.Kind == model.Object && len(resolved.Fields) == 0 && resolved.Open
	return t.IsMetadata() || isFreeForm || slices.Contains([]model.Kind{model.Map, model.Any, model.Custom}, resolved.Kind)
}

func branchID(decl *model.Decl) string {
	return slug(decl.Package.Path) + "-" + render.HTMLText(decl.Name)
}

// objectsIn lists the references to objects that a field unfolds into. Only a union has several. ObjectMeta stays
// folded: it is the same on every kind, and would crowd each search.
func objectsIn(t *model.Type) []*model.Type {
	var found []*model.Type
	var passed []*model.Decl
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		switch {
		case t.Kind == model.Ref && slices.Contains(passed, t.Decl):
		case t.Kind == model.Ref && len(t.Decl.Type.Fields) == 0:
			passed = append(passed, t.Decl)
			visit(t.Decl.Type)
		case t.Kind == model.Ref && !t.IsMetadata():
			found, passed = append(found, t), append(passed, t.Decl)
		case t.Elem != nil:
			visit(t.Elem)
		}
		for _, variant := range t.Variants {
			visit(variant)
		}
	}
	visit(t)
	return found
}

// branchesUnder lists, once each, the objects at any depth under the roots.
func branchesUnder(roots ...*model.Decl) []*model.Decl {
	var all []*model.Decl
	seen := map[*model.Decl]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		for _, f := range queue[0].Type.Fields {
			for _, inner := range objectsIn(f.Type) {
				if !seen[inner.Decl] {
					seen[inner.Decl] = true
					all = append(all, inner.Decl)
					queue = append(queue, inner.Decl)
				}
			}
		}
	}
	return all
}
