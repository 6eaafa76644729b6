package diff

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
)

// compareUnexported reports changes in the parts of a schema that a CRD cannot express, such as unions and recursive
// types. The server's code cannot validate those, so the changes stay unproven.
func (n *node) compareUnexported() {
	before, after := n.kind.before, n.kind.after
	was, now := before.sources[n.version], after.sources[n.version]
	if was.Kind == nil || now.Kind == nil || n.kind.areCRDs() && (!before.FromGo || !after.FromGo) { // a CRD file is compared as a CRD
		return
	}
	for _, change := range api.UnexportedChanges(was, now) {
		rule, message := "type-changed", "the schema changes in a part that no CRD can hold"
		switch change.Part {
		case api.Union:
			rule, message = "alternatives-narrowed", "the variants of the union change"
		case api.Recursion:
			message = "the schema changes where a type contains itself"
		case api.Surplus:
		}
		// The safe claims at this place were made without seeing that part, so drop them.
		n.claims = slices.DeleteFunc(n.claims, func(c *claim) bool { return c.isSafe() && slices.Equal(c.place.Fields, change.Fields) })
		place := api.Place{Version: n.version, Fields: change.Fields}
		n.claims = append(n.claims, newClaim(n.kind, place, rule, "%s", message).mayBreak(nil, NewObjects, Readers))
	}
}
