package diff

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
)

// decision is the final verdict on a group of claims that come from one edit.
type decision struct {
	Change
	dismissed bool
	diags     diag.List
}

// maxPlacesSearched is how many uses of a shared type are searched for an example. One is not enough, because the rules
// around one use may forbid the value that shows the change.
const maxPlacesSearched = 3

// decide searches for an example of a group of claims, and merges them into one change.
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
		if apiVersion, ok := manifest["apiVersion"].(string); ok && r.Group == "" { // a kind of the core group comes out as "/v1"
			manifest["apiVersion"] = strings.TrimPrefix(apiVersion, "/")
		}
	}
	if r.Example == nil {
		r.Answer = ""
	}
	r.Hurts = sortedAudiences(r.Hurts)
	return r
}

// sortedAudiences puts audiences in the order of reports, without repeats.
func sortedAudiences(audiences []Audience) (sorted []Audience) {
	for _, audience := range []Audience{NewObjects, StoredObjects, Readers, Code} {
		if slices.Contains(audiences, audience) {
			sorted = append(sorted, audience)
		}
	}
	return sorted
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

// search looks for an object that shows the claim to be breaking. It returns nil if it finds none.
func (c *claim) search(diags *diag.List) *witness.Proof {
	if len(c.goals) == 0 {
		return nil
	}
	// Compile both versions in parallel. The other goroutines are usually waiting for this same kind, so a core is free.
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
	before, after = c.kind.before.resourceWithWebhook(c.Version), c.kind.after.resourceWithWebhook(c.Version)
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

// smallest returns the smallest manifest that the old API stores, or nil.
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
