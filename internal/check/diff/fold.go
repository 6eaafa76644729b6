package diff

import (
	"slices"
	"sync"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// groupKey is equal for the claims that one edit to a shared type gives.
type groupKey struct {
	rule, message string
	verdict       Verdict
	needsProof    bool
	// Go source tells by the line. A CRD file has no types, so there the field's name and schemas stand for it.
	pos            diag.Pos
	field, schemas string
}

// fold groups the claims that have one groupKey, in the order of their first appearance.
func fold(claims []*claim) [][]*claim {
	var groups [][]*claim
	index := map[groupKey]int{}
	for _, c := range claims {
		if c.node == nil {
			groups = append(groups, []*claim{c})
			continue
		}
		key := c.groupKey()
		i, ok := index[key]
		if !ok {
			i = len(groups)
			index[key], groups = i, append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

func (c *claim) groupKey() groupKey {
	key := groupKey{rule: c.Rule, message: c.Message, verdict: c.Verdict, needsProof: c.needsProof}
	switch {
	case c.oldPlace != nil && c.kind.before.hasGoLines():
		key.pos = c.kind.before.Locate(*c.oldPlace)
	case c.oldPlace == nil && c.kind.after.hasGoLines():
		key.pos = c.kind.after.Locate(c.place)
	}
	if key.pos.Line > 0 {
		return key
	}
	named := c.node
	for named.parent != nil && named.name == api.Element {
		key.field += api.Element
		named = named.parent
	}
	key.field += named.name
	if named.parent == nil {
		key.field += c.Group + "/" + c.Kind
	}
	key.schemas = outline(c.node.before) + outline(c.node.after)
	if named.parent != nil && (c.node.before == nil || c.node.after == nil) { // the same field may come to two types
		key.schemas += outline(named.parent.after)
	}
	return key
}

// outline tells types apart by their own keywords and the names of their fields.
func outline(s *props) string {
	if s == nil {
		return "-"
	}
	return jsonText(own(s)) + jsonText(sortedKeys(s.Properties))
}

func (c *claim) position(structOf func(diag.Pos) diag.Pos) diag.Pos {
	before, after := c.kind.before, c.kind.after
	if after == nil {
		return before.Locate(api.Place{})
	}
	if c.oldPlace != nil && c.node != nil && len(c.oldPlace.Rest) == 0 && before.hasGoLines() && after.hasGoLines() {
		if pos := structOf(before.Locate(*c.oldPlace)); pos.Line > 0 {
			return pos
		}
	}
	place := c.place
	if !slices.ContainsFunc(after.Object.Spec.Versions, func(v crdVersion) bool { return v.Name == place.Version }) && place.Version != "" {
		place = api.Place{Rest: []string{"spec", "versions"}}
	}
	return after.Locate(place)
}

// structFinder gives a function that finds, for the line of an old Go field, its struct in the new API.
func structFinder(before, after *api.Snapshot) func(diag.Pos) diag.Pos {
	structs := sync.OnceValue(func() map[diag.Pos]diag.Pos {
		found := map[diag.Pos]diag.Pos{}
		for _, p := range before.Packages {
			for _, definition := range p.Definitions {
				if now := after.Definition(definition.ID); now != nil && definition.ID != "" {
					definition.Schema.Walk(func(s *schema.Schema) { found[s.Pos] = now.Schema.Pos })
				}
			}
		}
		return found
	})
	return func(field diag.Pos) diag.Pos { return structs()[field] }
}
