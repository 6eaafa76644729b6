package crd

import (
	"cmp"
	"encoding/json"
	"slices"

	kubeversion "k8s.io/apimachinery/pkg/version"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
)

// Distinct is Merge for CRDs that were read without errors, all of which are wanted.
func Distinct(crds []*api.CRD) ([]*api.CRD, diag.List) {
	parts := make([]Part, len(crds))
	for i, crd := range crds {
		parts[i].CRD = crd
	}
	return Merge(parts, nil)
}

// Merge makes one CRD of each kind's parts, sorted by group and kind. Two different definitions of one version are an
// error. What the selector leaves out is merged too, but gives no diagnostics. A nil selector leaves nothing out.
func Merge(parts []Part, selector Selector) (crds []*api.CRD, diags diag.List) {
	byKind := func(a, b Part) int {
		return cmp.Or(cmp.Compare(a.CRD.Group, b.CRD.Group), cmp.Compare(a.CRD.Kind, b.CRD.Kind))
	}
	for rest := slices.SortedStableFunc(slices.Values(parts), byKind); len(rest) > 0; {
		count := 1
		for count < len(rest) && byKind(rest[0], rest[count]) == 0 {
			count++
		}
		crd, faults := mergeKind(rest[:count], selector)
		crds, diags, rest = append(crds, crd), append(diags, faults...), rest[count:]
	}
	return crds, lists.Distinct(diags) // a composite resource and its claim share their faults
}

func mergeKind(parts []Part, selector Selector) (*api.CRD, diag.List) {
	if slices.ContainsFunc(parts, func(p Part) bool { return !p.CRD.FromXRD && !p.Diags.HasErrors() }) {
		// What Crossplane did install counts for more than what it would.
		parts = slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.CRD.FromXRD })
	}
	ranked := rank(parts, selector)
	owners, diags := versionOwners(ranked, selector)
	crd := ranked[0].CRD
	if len(owners) > len(crd.Versions) {
		var faults diag.List
		crd, faults = join(ranked, owners, selector)
		diags.Add(faults...)
	}
	if faults := storageGuess(ranked, selector); faults != nil {
		crd = new(*crd)
		crd.Faults = slices.Concat(crd.Faults, faults)
	}
	for _, p := range parts {
		if selector.selects(p) {
			diags.Add(slices.DeleteFunc(slices.Clone(p.Diags), func(d diag.Diagnostic) bool { return isAnswered(d, p.CRD, crd) })...)
		}
	}
	return crd, diags
}

// isAnswered reports whether a part was warned of something that it lacks, and that the whole has.
func isAnswered(d diag.Diagnostic, part, whole *api.CRD) bool {
	switch d.Rule {
	case storageRule:
		return storageOf(part) == "" && storageOf(whole) != ""
	case noServedRule:
		return slices.ContainsFunc(whole.Versions, isServed)
	}
	return false
}

// rank puts first the part that decides what all versions share: of the sound and selected ones, that with the newest
// storage version.
func rank(parts []Part, selector Selector) []Part {
	type entry struct {
		Part
		tier            int
		storage, newest string
	}
	entries := make([]entry, len(parts))
	for i, p := range parts {
		e := entry{Part: p, storage: storageOf(p.CRD), newest: slices.MaxFunc(p.CRD.Versions, byAge).Resource.Version}
		switch {
		case p.Diags.HasErrors():
			e.tier = 4
		case !selector.selects(p):
			e.tier = 3
		case e.storage == "":
			e.tier = 2
		case isSuperseded(p, parts):
			e.tier = 1
		}
		entries[i] = e
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.tier, b.tier), compareVersions(b.storage, a.storage), compareVersions(b.newest, a.newest), a.CRD.Pos.Compare(b.CRD.Pos))
	})
	ranked := make([]Part, len(entries))
	for i, e := range entries {
		ranked[i] = e.Part
	}
	return ranked
}

// isSuperseded reports whether another part has all of a part's versions and more, and so knows better which is stored.
func isSuperseded(p Part, parts []Part) bool {
	return slices.ContainsFunc(parts, func(other Part) bool {
		return len(other.CRD.Versions) > len(p.CRD.Versions) && storageOf(other.CRD) != "" && !other.Diags.HasErrors() &&
			!slices.ContainsFunc(p.CRD.Versions, func(d *schema.Definition) bool { return versionOf(other.CRD, d.Resource.Version) == nil })
	})
}

// versionOwners finds the first part that has each version, and reports the others that define it differently.
func versionOwners(ranked []Part, selector Selector) (owners map[string]*api.CRD, diags diag.List) {
	owners = map[string]*api.CRD{}
	for _, p := range ranked {
		for _, d := range p.CRD.Versions {
			r := d.Resource
			if owners[r.Version] == nil {
				owners[r.Version] = p.CRD
				continue
			}
			first := versionOf(owners[r.Version], r.Version)
			if !p.Diags.HasErrors() && selector.selectsVersion(d) && meaning(first) != meaning(d) {
				diags.Add(diag.Errorf(r.Pos, "%s of %s/%s is defined differently here and at %s", r.Kind, r.Group, r.Version, first.Resource.Pos).As("conflicting-crds").
					Fix("keep one of the two in the inputs"))
			}
		}
	}
	return owners, diags
}

// storageGuess warns that parts disagree on the storage version. Only the CRD itself depends on that.
func storageGuess(ranked []Part, selector Selector) diag.List {
	lead := ranked[0].CRD
	stored := storageOf(lead)
	for _, p := range ranked[1:] {
		if other := storageOf(p.CRD); other != "" && other != stored && !p.Diags.HasErrors() && selector.selects(p) && !isSuperseded(p, ranked) {
			return diag.List{diag.Warnf(versionOf(p.CRD, other).Resource.Pos, "both %s and %s of %s are marked as storage, so the newer, %s, is stored", other, stored, lead.Kind, stored).
				As(storageRule).See(versionOf(lead, stored).Resource.Pos, "%s is defined here", stored).Fix("set storage: true in only one of the files")}
		}
	}
	return nil
}

// meaning is equal for two definitions that differ only in spelling, positions or storage, or are both not served.
func meaning(d *schema.Definition) string {
	if !isServed(d) {
		return ""
	}
	resource := *d.Resource
	resource.Pos, resource.Storage = diag.Pos{}, false
	text, _ := json.Marshal(struct { // plain data always encodes
		Resource schema.Resource
		Schema   *schema.Schema
	}{resource, d.Schema})
	return string(text)
}

func isServed(d *schema.Definition) bool { return !d.Resource.Unserved }

func compareVersions(a, b string) int { return kubeversion.CompareKubeAwareVersionStrings(a, b) }

func byAge(a, b *schema.Definition) int {
	return compareVersions(a.Resource.Version, b.Resource.Version)
}

func storageOf(crd *api.CRD) string {
	for _, d := range crd.Versions {
		if d.Resource.Storage {
			return d.Resource.Version
		}
	}
	return ""
}

func versionOf(crd *api.CRD, version string) *schema.Definition {
	for _, d := range crd.Versions {
		if d.Resource.Version == version {
			return d
		}
	}
	return nil
}
