package naming

import (
	"cmp"
	"slices"

	"github.com/crd2x/crd2x/internal/model"
)

// claim records who holds a name.
type claim struct {
	shape shapeID
	first *use
	// contested means that a use of another shape, at the same depth, had as good a right to the name.
	contested bool
	// secondBest means that a use keeps the name only as an alias, and goes by a longer one.
	secondBest bool
}

type nameTable map[string]*claim

// assign names every use in a package. Each pass can only take names that the passes before it left free, so what is
// more likely to change (longer names for ties and vague words, enums) never renames what is less.
func assign(p *model.Package, uses []*use) nameTable {
	names := nameTable{}
	for _, decl := range p.Decls {
		names[decl.Name] = &claim{shape: reserved}
	}
	for _, r := range p.Resources {
		names[r.ListName] = &claim{shape: reserved}
	}
	for _, u := range uses {
		if u.pinned && names[u.name] == nil {
			names[u.name] = &claim{shape: u.shape, first: u}
		}
	}
	for _, enums := range []bool{false, true} {
		for _, u := range uses {
			// A pinned use takes its own name too, so that pinning renames nothing else.
			if u.isEnum() == enums {
				if name := names.take(u, ""); !u.pinned {
					u.name = name
				}
			}
		}
		for _, u := range uses {
			if held := names[u.name]; u.isEnum() == enums && !u.pinned && (held.contested && held.first.tiesWith(u) || u.isVague()) {
				held.secondBest = true
				u.short, u.name = u.name, names.take(u, u.name)
			}
		}
	}
	return names
}

// take gives a use its best candidate, besides the given one, that no other shape holds.
func (names nameTable) take(u *use, besides string) string {
	for name := range u.candidates() {
		if held := names[name]; held != nil && held.shape != u.shape && held.first != nil && held.first.isSiblingOf(u) {
			name = u.respelt(name)
		}
		held := names[name]
		switch {
		case name == besides || held == nil && u.lock.bars(name, u):
		case held == nil:
			name = u.lock.preferLocked(u, name, besides, names)
			if names[name] == nil {
				names[name] = &claim{shape: u.shape, first: u}
			}
			return name
		case held.shape == u.shape:
			return name
		case besides == "" && held.first != nil && held.first.tiesWith(u) && !held.first.isSiblingOf(u) && held.first.isEnum() == u.isEnum():
			held.contested = true
		}
	}
	panic("candidates have no end")
}

func (u *use) isSiblingOf(other *use) bool {
	return u.root == other.root && u.step.parent == other.step.parent
}

func (u *use) tiesWith(other *use) bool {
	return u.root == other.root && u.step.depth == other.step.depth && u.step.section == other.step.section
}

// inClaimOrder lets longer names choose first: GatewayClassSpec belongs to GatewayClass, not to Gateway's classSpec.
func inClaimOrder(decls []*model.Decl) []*model.Decl {
	return slices.SortedFunc(slices.Values(decls), func(a, b *model.Decl) int {
		return cmp.Or(cmp.Compare(len(b.Name), len(a.Name)), cmp.Compare(a.Name, b.Name))
	})
}
