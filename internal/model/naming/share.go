package naming

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/model"
)

// sharedType is one declaration, and every use that a reader comes to it by. Those need not be the uses of its group:
// a declaration has one type for each field, whatever the uses inside its other uses are called.
type sharedType struct {
	// first gives the declaration its fields. foremost is the name that the frozen rule ranks first.
	first    *use
	foremost string
	uses     []*use
	// slots are the places that refer to the type: a field of a named type, or of another sharedType.
	slots []*slot
	// names has the first use of each name that the frozen rule gives. Kubernetes' name for the type has none.
	names   map[string]*use
	neutral string
	coined  []string
	// isForced means that neutral is a last resort, which only a target that cannot split the type needs.
	isForced bool
	// height is greater than that of every type inside.
	height   int
	children []*sharedType
	variants []*variant
	decl     *model.Decl
}

// slot is the uses that one reference stands for.
type slot struct {
	// owner is the name of the declaration that holds the reference, once it has one.
	owner *string
	uses  []*use
}

// share follows every path through the groups' declarations. It lists the types that are reached, outer before inner.
func share(groups []*shapeGroup, uses []*use, names nameTable) []*sharedType {
	var all []*sharedType
	own := make(map[*use]*sharedType, len(uses))
	for _, g := range groups {
		best := g.namesBestFirst(names)[0]
		s := &sharedType{first: g.firsts[best], foremost: cmp.Or(g.neutral, best), names: maps.Clone(g.firsts)}
		s.height = height(s.first)
		if g.neutral != "" {
			s.names[g.neutral] = nil
		}
		for _, u := range g.uses {
			own[u] = s
		}
		all = append(all, s)
	}
	slices.SortStableFunc(all, func(a, b *sharedType) int { return cmp.Compare(b.height, a.height) })
	reached := make(map[*use]*sharedType, len(uses))
	wordings := wordingTable{}
	for _, u := range uses {
		if u.parent == nil {
			wordings.number(u)
			own[u].add(&slot{&u.root.Name, []*use{u}})
		}
	}
	for _, s := range all {
		for _, u := range s.uses {
			reached[u] = s
		}
		for i, child := range s.first.children {
			s.children = append(s.children, own[child])
			if len(s.uses) > 0 {
				own[child].add(&slot{&s.neutral, childrenAt(s.uses, i)})
			}
		}
	}
	for _, s := range all {
		if len(s.uses) == 0 { // its names go to the types that stand at their paths
			for name, first := range s.names {
				if first != nil {
					reached[first].names[name] = first
				} else {
					delete(names, name)
				}
			}
		}
	}
	return slices.DeleteFunc(all, func(s *sharedType) bool { return len(s.uses) == 0 })
}

func (s *sharedType) add(at *slot) {
	s.slots = append(s.slots, at)
	s.uses = append(s.uses, at.uses...)
}

func childrenAt(uses []*use, i int) []*use {
	children := make([]*use, len(uses))
	for j, u := range uses {
		children[j] = u.children[i]
	}
	return children
}

func height(u *use) int {
	highest := 0
	for _, child := range u.children {
		highest = max(highest, height(child))
	}
	return highest + 1
}

// wordingTable numbers the ways in which uses document their fields.
type wordingTable struct{ keys keyTable }

// number sets the wording and the core type of u and of the uses inside it.
func (w *wordingTable) number(u *use) {
	u.core = recogniseCore(u)
	key := appendTexts(w.keys.newKey(), u.kubernetesName())
	for _, child := range u.children {
		w.number(child)
		key = append(strconv.AppendInt(key, int64(child.wording), 10), ',')
	}
	u.wording = w.keys.number(appendOwnDocs(key, u.typ)) + 1
}

// appendOwnDocs spells the docs that the declaration of t would show.
func appendOwnDocs(key []byte, t *model.Type) []byte {
	inner := func(t *model.Type, description string) {
		key = appendTexts(key, description)
		if !needsName(t) {
			key = appendOwnDocs(key, t)
		}
	}
	for _, f := range byName(t.Fields) {
		key = appendFlags(key, f.Deprecated)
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

// keepLongerNames gives a use of a known type the second name that its vague word would have earned it otherwise.
// A use then has the same names whether or not a release of its CRD is recognised.
func keepLongerNames(shared []*sharedType, names nameTable) {
	declared := map[string]bool{}
	for _, s := range shared {
		for name := range s.names {
			declared[name] = true
		}
	}
	for _, s := range shared {
		for _, u := range s.uses {
			if u.known == nil || u.pinned || u.short != "" || !u.hasVagueName() {
				continue
			}
			if name := names.take(u, u.name); !declared[name] {
				declared[name], s.names[name] = true, u
			}
		}
	}
}

// common returns what all uses say, or "" if they differ.
func common(uses []*use, says func(*use) string) string {
	text := says(uses[0])
	if slices.ContainsFunc(uses[1:], func(u *use) bool { return says(u) != text }) {
		return ""
	}
	return text
}

// partition divides items by a key, in the order in which the keys first come.
func partition[Item any, Key comparable](items []Item, key func(Item) Key) [][]Item {
	var parts [][]Item
	indexes := map[Key]int{}
	for _, item := range items {
		k := key(item)
		if _, ok := indexes[k]; !ok {
			indexes[k] = len(parts)
			parts = append(parts, nil)
		}
		parts[indexes[k]] = append(parts[indexes[k]], item)
	}
	return parts
}

func usesOf(slots []*slot) []*use {
	var uses []*use
	for _, at := range slots {
		uses = append(uses, at.uses...)
	}
	return uses
}
