package diff

import (
	"slices"

	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

// compareStorage judges what happens to an object between the version of the request and the one in etcd.
func (k *kindPair) compareStorage() {
	was, now := k.before.storage(), k.after.storage()
	if !k.areCRDs() || was == nil || now == nil {
		return
	}
	if was.Name != now.Name {
		k.report(now.Name, "storage", "storage-changed", "objects are now stored in %s, and no longer in %s", now.Name, was.Name).
			note("Stored objects stay in the old version until they are written again.")
	}
	if !k.before.FromGo && !k.after.FromGo { // Go types do not say how a CRD is converted
		k.compareConversion()
	}
	if k.after.hasWebhook() || was.Name == now.Name && was.Served && now.Served { // then the version's own changes tell
		return
	}
	for _, version := range k.before.Object.Spec.Versions {
		if kept := k.after.version(version.Name); version.Served && kept != nil && kept.Served && !kept.Storage {
			k.compareStoredFields(&version, kept)
		}
	}
}

func (k *kindPair) compareConversion() {
	const key = "spec.conversion"
	had, has := k.before.hasWebhook(), k.after.hasWebhook()
	switch {
	case had && !has && k.versionsDiffer():
		k.report("", key, "conversion-removed", "no webhook converts any more, though the versions differ").breaks(StoredObjects, Readers)
	case had && !has:
		k.report("", key, "conversion-changed", "no webhook converts any more, and no versions differ")
	case has && !had:
		k.report("", key, "conversion-changed", "a webhook now converts between versions").note("It must be running before the CRD is applied.")
	case has && jsonText(k.before.Object.Spec.Conversion) != jsonText(k.after.Object.Spec.Conversion):
		k.report("", key, "conversion-changed", "the conversion webhook is set up differently")
	}
}

func (k *kindPair) versionsDiffer() bool {
	return slices.ContainsFunc(k.after.Object.Spec.Versions, func(version crdVersion) bool {
		there, back := k.root(&version, k.after.storage()), k.root(k.after.storage(), &version)
		there.compare()
		back.compare()
		return slices.ContainsFunc(slices.Concat(there.claims, back.claims), func(c *claim) bool { return !c.isSafe() })
	})
}

func (k *kindPair) compareStoredFields(was, now *crdVersion) {
	known := k.pruned(was, now)
	if !k.before.hasWebhook() {
		known = append(known, k.pruned(was, k.before.storage())...)
	}
	lost := slices.DeleteFunc(k.pruned(was, k.after.storage()), func(c *claim) bool {
		return slices.ContainsFunc(known, func(other *claim) bool { return other.Path == c.Path })
	})
	if len(lost) == 0 {
		return
	}
	var paths []string
	var goals []witness.Goal
	for _, c := range lost {
		paths, goals = append(paths, c.Path), append(goals, c.goals...)
	}
	c := k.report(now.Name, "", "storage-prunes", "the storage version %s does not keep %s", k.after.storage().Name, someOf(paths)).
		mayBreak(goals, NewObjects, StoredObjects, Readers)
	if k.after.FromGo {
		c.goals, c.Note = nil, "Go types do not say whether a webhook converts. If one does, waive this."
	}
}

// pruned lists the claims about what one schema keeps and another drops.
func (k *kindPair) pruned(from, to *crdVersion) []*claim {
	root := k.root(from, to)
	root.compare()
	return slices.DeleteFunc(root.claims, func(c *claim) bool { return c.Rule != "field-removed" && c.Rule != "unknown-fields-pruned" })
}
