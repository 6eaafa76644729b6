package diff

import (
	"slices"
	"sync"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// position is where to report a claim. A removed Go field is reported at the struct that had it.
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

// structFinder returns a function that maps the position of a field in the old Go types to that of its struct in the
// new ones. The map is built on first use.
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
