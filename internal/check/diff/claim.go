package diff

import (
	"fmt"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

// claim is a change at one place, before it is grouped with the same change elsewhere and given an example.
type claim struct {
	Change
	kind *kindPair
	// place is in the new API. oldPlace is set for what only the old one has.
	place    api.Place
	oldPlace *api.Place
	// node is nil outside a schema.
	node *node
	// goals are tried in turn. A proof of any makes the change breaking.
	goals []witness.Goal
	// wantsSmallest means that the new API refuses every manifest, so the smallest one serves as the example.
	wantsSmallest bool
	// needsProof drops the claim if no example is found, since another claim reports its cause.
	needsProof bool
}

func newClaim(kind *kindPair, place api.Place, rule, format string, args ...any) *claim {
	c := &claim{kind: kind, place: place, Change: Change{Rule: rule, Verdict: Safe, Message: fmt.Sprintf(format, args...)}}
	c.Group, c.Kind, c.Version = kind.name.Group, kind.name.Kind, place.Version
	c.Path = strings.ReplaceAll(strings.Join(place.Fields, "."), "."+api.Element, api.Element)
	return c
}

// breaks marks a claim as breaking, with no need for an example.
func (c *claim) breaks(hurts ...Audience) *claim {
	c.Verdict, c.Hurts = Breaking, hurts
	return c
}

// mayBreak marks a claim that is breaking only if an example is found.
func (c *claim) mayBreak(goals []witness.Goal, hurts ...Audience) *claim {
	c.Verdict, c.goals, c.Hurts = Unproven, goals, hurts
	return c
}

func (c *claim) note(text string) *claim {
	c.Note = text
	return c
}

func (c *claim) isSafe() bool { return c.Verdict == Safe }
