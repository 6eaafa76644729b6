package view

import (
	"fmt"
	"slices"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model/cycles"
)

// Graph knows which declarations refer to which. It is safe for concurrent use.
type Graph struct {
	order []*Decl
	byID  map[string]*Decl
	// needs lists the IDs that a declaration refers to, and uses the fields that refer to it.
	needs map[string][]string
	uses  map[string][]Use
}

// Use is a place that refers to a declaration. Field is "" when the declaration as a whole does.
type Use struct {
	Decl  Decl
	Field string
}

// NewGraph indexes a view.
func NewGraph(api *API) *Graph {
	g := &Graph{byID: map[string]*Decl{}, needs: map[string][]string{}, uses: map[string][]Use{}}
	for _, p := range api.Packages {
		for i := range p.Decls {
			decl := &p.Decls[i]
			g.order = append(g.order, decl)
			g.byID[decl.ID] = decl
			g.link(decl, "", decl.Type)
		}
	}
	return g
}

func (g *Graph) link(from *Decl, field string, t *Type) {
	if t == nil {
		return
	}
	if uses := g.uses[t.Ref]; t.Ref != "" && (len(uses) == 0 || uses[len(uses)-1].Decl.ID != from.ID || uses[len(uses)-1].Field != field) {
		g.needs[from.ID] = append(g.needs[from.ID], t.Ref)
		g.uses[t.Ref] = append(uses, Use{*from, field})
	}
	g.link(from, field, t.Elem)
	for _, variant := range t.Variants {
		g.link(from, field, variant)
	}
	for _, f := range t.Fields {
		g.link(from, f.Name, f.Type)
	}
}

// Lookup finds a declaration by its ID.
func (g *Graph) Lookup(id string) (Decl, error) {
	if decl := g.byID[id]; decl != nil {
		return *decl, nil
	}
	return Decl{}, fmt.Errorf("no type has the ID %q; pass the Ref of a resource or of a type of kind ref", id)
}

// UsedBy lists the places that refer to a declaration, in the order of the model.
func (g *Graph) UsedBy(decl Decl) []Use { return g.uses[decl.ID] }

// Reachable lists a declaration and all that it refers to, however indirectly, each after those that it needs.
func (g *Graph) Reachable(decl Decl) []Decl {
	return g.needsFirst([]Decl{decl}, func(string) bool { return true })
}

// DependencyOrder puts each of decls after those of them that it refers to, except within a cycle.
func (g *Graph) DependencyOrder(decls []Decl) []Decl {
	wanted := make(map[string]bool, len(decls))
	for _, decl := range decls {
		wanted[decl.ID] = true
	}
	return g.needsFirst(decls, func(id string) bool { return wanted[id] })
}

func (g *Graph) needsFirst(starts []Decl, follows func(id string) bool) []Decl {
	var order []Decl
	for _, component := range g.components(starts, follows) {
		for _, id := range slices.Backward(component) {
			order = append(order, *g.byID[id])
		}
	}
	return order
}

func (g *Graph) markRecursive() {
	all := lists.Map(g.order, func(d *Decl) Decl { return *d })
	for _, component := range g.components(all, func(string) bool { return true }) {
		for _, id := range component {
			g.byID[id].Recursive = len(component) > 1 || slices.Contains(g.needs[id], id)
		}
	}
}

// components finds the sets of declarations that all reach each other, each after those that it needs.
func (g *Graph) components(starts []Decl, follows func(id string) bool) [][]string {
	return cycles.Components(lists.Map(starts, func(d Decl) string { return d.ID }), func(id string) []string {
		return slices.DeleteFunc(slices.Clone(g.needs[id]), func(needed string) bool { return !follows(needed) })
	})
}
