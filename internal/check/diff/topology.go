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
	was, now := listTypeText(n.before), listTypeText(n.after)
	if was == now || !mayBe(n.before, "array") {
		return
	}
	keyword := listTypeKeyword
	if listType(n.before) == listType(n.after) {
		keyword = "x-kubernetes-list-map-keys"
	}
	c := n.report(keyword, "list-type-changed", "the list type changes from %s to %s", was, now)
	if !n.staysUnique() { // stored objects are spared: the server allows duplicates if the old object has one
		c.mayBreak(n.goal(listTypeKeyword), NewObjects)
	}
	if !n.isInAtomic() {
		c.breaks(append(c.Hurts, StoredObjects)...).note(applyNote(listType(n.after)))
	}
	if c.isSafe() {
		c.Rule, c.Message = "validation-implied", c.Message+", inside a value that is applied as a whole"
	}
	n.noteCELChange(!c.isSafe()) // CEL ignores the order of a set or map
}

func applyNote(topology string) string {
	if topology == "atomic" {
		return "Server-side apply now replaces it as a whole, so managers that shared it conflict or drop each other's entries."
	}
	return "Server-side apply now merges it entry by entry, and the owners recorded in stored objects no longer fit."
}

func listTypeText(s *props) string {
	if listType(s) == "map" {
		return "map by " + strings.Join(slices.Sorted(slices.Values(s.XListMapKeys)), ", ")
	}
	return listType(s)
}

// isInAtomic reports whether the value lies in a list or object that server-side apply replaces as a whole, in either
// schema. The value's own list or map type then has no effect on merging.
func (n *node) isInAtomic() bool {
	var was, now bool
	for at := n; at.parent != nil; at = at.parent {
		isAtomic := func(s *props) bool { return at.isItem && listType(s) != "map" || !at.isItem && mapType(s) == "atomic" }
		was, now = was || isAtomic(at.parent.before), now || isAtomic(at.parent.after)
	}
	return was || now // if only one side is atomic, that change is reported at the ancestor
}

// staysUnique reports whether it is proved that no old list has items that are duplicates under the new list type.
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
