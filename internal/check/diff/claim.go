package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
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
	// wantsSmallest means that the new API refuses even the smallest manifest.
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

// decision is the final verdict on a group of claims that come from one edit.
type decision struct {
	Change
	dismissed bool
	diags     diag.List
}

// maxPlacesSearched bounds the search for a change in a shared type. Rules around one place may hide it there.
const maxPlacesSearched = 3

func decide(same []*claim, structOf func(diag.Pos) diag.Pos) decision {
	var r decision
	var proof *witness.Proof
	// The shallowest places give the smallest examples.
	slices.SortStableFunc(same, func(a, b *claim) int { return len(a.place.Fields) - len(b.place.Fields) })
	lead := same[0]
	for _, c := range same[:min(len(same), maxPlacesSearched)] {
		proof = c.search(&r.diags)
		if proof != nil {
			lead = c
			break
		}
	}
	r.Change, r.dismissed = lead.Change, lead.needsProof && proof == nil
	r.Pos = lead.position(structOf)
	for _, c := range same {
		if c.Location != lead.Location && !slices.Contains(r.Also, c.Location) {
			r.Also = append(r.Also, c.Location)
		}
		r.Hurts = slices.Concat(r.Hurts, c.Hurts)
	}
	if proof != nil {
		r.accept(proof)
	}
	if lead.wantsSmallest {
		r.Example = lead.smallest()
	}
	for _, manifest := range []apiserver.Object{r.Example, r.Update} {
		if apiVersion, ok := manifest["apiVersion"].(string); ok && r.Group == "" { // the judge is made for CRDs, which have a group
			manifest["apiVersion"] = strings.TrimPrefix(apiVersion, "/")
		}
	}
	if r.Example == nil {
		r.Answer = ""
	}
	hurts := r.Hurts
	r.Hurts = nil
	for _, audience := range []Audience{NewObjects, StoredObjects, Readers, Code} {
		if slices.Contains(hurts, audience) {
			r.Hurts = append(r.Hurts, audience)
		}
	}
	return r
}

func (r *decision) accept(proof *witness.Proof) {
	r.Verdict, r.Example, r.Update, r.Answer = Breaking, proof.Manifest, proof.Update, proof.Answer
	r.ThroughStatus = proof.ThroughStatus
	if proof.Update == nil {
		r.Hurts = append(r.Hurts, NewObjects)
	}
	if proof.Update != nil || proof.HurtsStored {
		r.Hurts = append(r.Hurts, StoredObjects)
	}
}

func (c *claim) search(diags *diag.List) *witness.Proof {
	if len(c.goals) == 0 {
		return nil
	}
	// Compile the two judges side by side: the next claim is mostly on the same kind, and its core would only wait.
	parallel.Map([]*kindRelease{c.kind.before, c.kind.after}, func(r *kindRelease) *apiserver.Resource {
		judge, _ := r.resource(c.Version)
		return judge
	})
	before, oldFaults := c.kind.before.resource(c.Version)
	after, newFaults := c.kind.after.resource(c.Version)
	if before == nil || after == nil {
		for _, fault := range slices.Concat(oldFaults, newFaults) {
			fault.Severity = diag.Warning // the change is still reported, without an example
			diags.Add(fault)
		}
		return nil
	}
	if proof := c.searchWith(before, after); proof != nil || !c.kind.before.mayHideWebhook(c.Version) {
		return proof
	}
	// Without a webhook, the storage version may prune the value in both APIs.
	before, after = c.kind.before.converted(c.Version), c.kind.after.converted(c.Version)
	if before == nil || after == nil {
		return nil
	}
	return c.searchWith(before, after)
}

func (c *claim) searchWith(before, after *apiserver.Resource) *witness.Proof {
	searcher := witness.NewSearcher(before, after)
	for _, goal := range c.goals {
		if proof := searcher.Find(goal); proof != nil {
			return proof
		}
	}
	return nil
}

func (c *claim) smallest() apiserver.Object {
	for _, version := range c.kind.before.Object.Spec.Versions {
		if version.Served && (c.Version == "" || c.Version == version.Name) {
			if resource, _ := c.kind.before.resource(version.Name); resource != nil {
				return witness.Smallest(resource)
			}
		}
	}
	return nil
}
