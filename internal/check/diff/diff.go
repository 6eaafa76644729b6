package diff

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/parallel"
)

// Compare lists the changes from one API to the next, in a fixed order.
func Compare(before, after *check.API) ([]Change, diag.List) {
	names := lists.Distinct(slices.Concat(before.GroupKinds(), after.GroupKinds()))
	slices.SortFunc(names, func(a, b schema.GroupKind) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind))
	})
	var diags diag.List
	var found []*claim
	for _, kind := range parallel.Map(names, func(name schema.GroupKind) *kindPair { return compareKind(name, before, after) }) {
		diags.Add(kind.diags...)
		found = append(found, kind.claims...)
	}
	structOf := structFinder(before.Snapshot, after.Snapshot)
	var changes []Change
	for _, r := range parallel.Map(groupClaims(found), func(same []*claim) decision { return decide(same, structOf) }) {
		diags.Add(r.diags...)
		if !r.dismissed {
			changes = append(changes, r.Change)
		}
	}
	return changes, diags.Sorted()
}
