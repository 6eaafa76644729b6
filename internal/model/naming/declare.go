package naming

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/model"
)

// Pins lets the user choose names.
type Pins interface {
	// Name returns the name that is pinned for a path under a named type, or "".
	Name(root *model.Decl, path string) string
	// Clash reports that the name pinned for a path belongs to another type.
	Clash(root *model.Decl, path, name string)
	// Given lists every name that the user gives to a type, so that none of them is coined for another.
	Given() []string
}

// Declare replaces the inline objects and enums under the kept declarations with references to new declarations.
// Those that are not kept still take their names, so that filtering renames nothing. pins and lock may be nil.
// kinds are those of the group, in any version.
func Declare(p *model.Package, kinds []string, kept map[*model.Decl]bool, pins Pins, lock *Lock) {
	collector := newCollector()
	var uses []*use
	for _, root := range inClaimOrder(p.Decls) {
		uses = append(uses, collector.collect(root)...)
	}
	structures := map[shapeID]string{}
	for _, u := range uses {
		u.known = recognise(u, structures)
		if pins != nil {
			u.name = pins.Name(u.root, u.step.path())
			u.pinned = u.name != ""
		}
	}
	names := lock.assign(p, uses, kept)
	uses = slices.DeleteFunc(uses, func(u *use) bool {
		if u.pinned && names[u.name].shape != u.shape {
			pins.Clash(u.root, u.step.path(), u.name)
		}
		return !kept[u.root]
	})
	groups := group(uses)
	nameKnown(groups, names)
	shared := share(groups, uses, names)
	keepLongerNames(shared, names)
	newNamer(p, kinds, names, pins).nameAll(shared)
	lock.addAliases(shared, names)
	lock.record(shared, uses, kept, names)
	for _, s := range shared {
		p.Decls = append(p.Decls, s.declare(p))
	}
	for _, s := range shared {
		s.refer()
	}
	for _, s := range shared {
		s.mergeBodies()
	}
	for _, s := range shared {
		s.trimDocs()
	}
}

// shapeGroup is the uses that share one declaration.
type shapeGroup struct {
	uses []*use
	// firsts has the first use of each name.
	firsts  map[string]*use
	neutral string
}

// group gathers uses by shape and by what their fields' descriptions say: a header and a query parameter may both be
// {name, value}, yet one declaration would show the wrong docs for one of them. Uses of one name stay together.
func group(uses []*use) []*shapeGroup {
	g := grouping{byType: map[*model.Type]*use{}, firsts: map[string]*use{}, byUse: map[*use]int{}}
	for _, u := range uses {
		g.byType[u.typ] = u
		if g.firsts[u.name] == nil {
			g.firsts[u.name] = u
		}
	}
	var groups []*shapeGroup
	byID := map[int]*shapeGroup{}
	join := func(name string, first *use) *shapeGroup {
		id := g.id(first)
		if byID[id] == nil {
			byID[id] = &shapeGroup{firsts: map[string]*use{}}
			groups = append(groups, byID[id])
		}
		byID[id].firsts[name] = first
		return byID[id]
	}
	for _, u := range uses {
		joined := join(u.name, g.firsts[u.name])
		joined.uses = append(joined.uses, u)
		if u.short != "" && g.firsts[u.short] == nil {
			g.firsts[u.short] = g.firsts[u.name]
			join(u.short, g.firsts[u.name])
		}
	}
	return groups
}

type grouping struct {
	byType map[*model.Type]*use
	firsts map[string]*use
	ids    keyTable
	byUse  map[*use]int
}

func (g *grouping) id(u *use) int {
	id, ok := g.byUse[u]
	if ok {
		return id
	}
	key := strconv.AppendInt(g.ids.newKey(), int64(u.shape), 10)
	if u.known != nil {
		key = appendTexts(key, u.known.name)
	}
	id = g.ids.number(g.appendDocs(key, u.typ))
	g.byUse[u] = id
	return id
}

func (g *grouping) appendDocs(key []byte, t *model.Type) []byte {
	inner := func(t *model.Type, description string) {
		key = appendTexts(append(key, ','), description)
		if u := g.byType[t]; u != nil {
			key = strconv.AppendInt(key, int64(g.id(g.firsts[u.name])), 10)
		} else {
			key = g.appendDocs(key, t)
		}
	}
	for _, f := range byName(t.Fields) {
		inner(f.Type, f.Description)
	}
	for _, variant := range t.Variants {
		inner(variant, variant.Description)
	}
	if t.Elem != nil {
		inner(t.Elem, t.Elem.Description)
	}
	return key
}

// namesBestFirst prefers a pinned name, then one that is no use's second best, then the shallowest, the most used, the shortest.
func (g *shapeGroup) namesBestFirst(names nameTable) []string {
	counts := map[string]int{}
	for _, u := range g.uses {
		counts[u.name]++
	}
	standing := func(name string) int {
		switch {
		case g.firsts[name].pinned:
			return 0
		case names[name].secondBest:
			return 2
		}
		return 1
	}
	var all []string
	for name := range g.firsts {
		all = append(all, name)
	}
	slices.SortFunc(all, func(a, b string) int {
		return cmp.Or(cmp.Compare(standing(a), standing(b)), cmp.Compare(g.firsts[a].step.depth, g.firsts[b].step.depth),
			cmp.Compare(counts[b], counts[a]), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	return all
}
