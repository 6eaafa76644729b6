package diff

import (
	"slices"
	"strings"
)

const listTypeKeyword = "x-kubernetes-list-type"

// compareTopology judges list and map types. They say which items may repeat, and what server-side apply merges.
func (n *node) compareTopology() {
	if was, now := mapType(n.before), mapType(n.after); was != now && mayBe(n.before, "object") && !n.isInAtomic() {
		n.report("x-kubernetes-map-type", "map-type-changed", "the map type changes from %s to %s", was, now).breaks(StoredObjects).note(applyNote(now))
	}
	was, now := listSpelling(n.before), listSpelling(n.after)
	if was == now || !mayBe(n.before, "array") {
		return
	}
	keyword := listTypeKeyword
	if listType(n.before) == listType(n.after) {
		keyword = "x-kubernetes-list-map-keys"
	}
	c := n.report(keyword, "list-type-changed", "the list type changes from %s to %s", was, now)
	if !n.staysUnique() { // the server lets repeats pass once the stored object has one
		c.mayBreak(n.goal(listTypeKeyword), NewObjects)
	}
	if !n.isInAtomic() {
		c.breaks(append(c.Hurts, StoredObjects)...).note(applyNote(listType(n.after)))
	}
	if c.isSafe() {
		c.Rule, c.Message = "validation-implied", c.Message+", inside a value that is applied as a whole"
	}
	n.shift(!c.isSafe()) // CEL ignores the order of a set or map
}

func applyNote(topology string) string {
	if topology == "atomic" {
		return "Server-side apply now replaces it as a whole, so managers that shared it conflict or drop each other's entries."
	}
	return "Server-side apply now merges it entry by entry, and the owners recorded in stored objects no longer fit."
}

func listSpelling(s *props) string {
	if listType(s) == "map" {
		return "map by " + strings.Join(slices.Sorted(slices.Values(s.XListMapKeys)), ", ")
	}
	return listType(s)
}

// isInAtomic reports whether server-side apply never looks at the value, in either schema.
func (n *node) isInAtomic() bool {
	var was, now bool
	for at := n; at.parent != nil; at = at.parent {
		isAtomic := func(s *props) bool { return at.isItem && listType(s) != "map" || !at.isItem && mapType(s) == "atomic" }
		was, now = was || isAtomic(at.parent.before), now || isAtomic(at.parent.after)
	}
	return was || now // if only one, that change is reported where it was made
}

// staysUnique reports whether no old list has items that the new list type calls repeats.
func (n *node) staysUnique() bool {
	switch was, now := listType(n.before), listType(n.after); {
	case now == "atomic", n.itemCount().high <= 1:
		return true
	case now == "set":
		return was == "map"
	default:
		return was == "map" && len(without(n.before.XListMapKeys, n.after.XListMapKeys)) == 0
	}
}
