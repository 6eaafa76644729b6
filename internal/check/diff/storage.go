package diff

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

const hiddenWebhookNote = "Go types do not say whether a webhook converts. If one does, waive this."

// compareStorage compares how objects are converted and stored. Without a webhook, every object passes through the
// schema of the storage version, which prunes it and adds defaults.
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
	if k.after.hasWebhook() {
		return
	}
	staysServed := was.Name == now.Name && was.Served && now.Served // if so, comparing that version already reports what it prunes
	for _, version := range k.before.Object.Spec.Versions {
		kept := k.after.version(version.Name)
		if !version.Served || kept == nil || !kept.Served {
			continue
		}
		if !kept.Storage && !staysServed {
			k.compareStoredFields(&version, kept)
		}
		if !k.before.hasWebhook() && (!version.Storage || !kept.Storage) {
			k.compareStoredDefaults(&version, kept)
		}
	}
}

// compareStoredDefaults judges the defaults that a version gets from the storage version, when an object is read.
func (k *kindPair) compareStoredDefaults(was, now *crdVersion) {
	var walk func(served, stored *node)
	walk = func(served, stored *node) {
		if served.before == nil || served.after == nil || areEqual(stored.before, stored.after) {
			return
		}
		if served.parent != nil && served.name != api.Element {
			served.compareStoredDefault(defaultText(stored.before), defaultText(stored.after))
		}
		for _, member := range stored.members() {
			switch {
			case member.isItem:
				walk(served.items(), member)
			case member.name == api.Element:
				walk(served.child(api.Element, otherKeysSchema), member)
			default:
				walk(served.field(member.name), member)
			}
		}
	}
	root := k.root(was, now)
	walk(root, k.root(k.before.storage(), k.after.storage()))
	for _, c := range root.claims {
		if slices.ContainsFunc(k.claims, func(other *claim) bool { return other.Rule == c.Rule && other.Path == c.Path }) {
			continue
		}
		if k.after.FromGo {
			c.Verdict, c.Note = Unproven, hiddenWebhookNote
		}
		k.claims = append(k.claims, c)
	}
}

// compareStoredDefault reports a change in the default that a field gets from the storage version. was and now are the
// defaults in the old and the new storage version.
func (n *node) compareStoredDefault(was, now string) {
	storage := n.kind.after.storage().Name
	switch {
	case was == now, defaultText(n.before) != "", defaultText(n.after) != "", isRequired(n.parent.before, n.name):
	case was == "":
		n.report("", "default-added", "the field now gets the default %s from the storage version %s", now, storage).breaks(NewObjects, StoredObjects, Readers)
	case now == "":
		n.report("", "default-removed", "the field no longer gets the default %s from the storage version", was).breaks(NewObjects, Readers)
	default:
		n.report("", "default-changed", "the default from the storage version changes from %s to %s", was, now).breaks(NewObjects, Readers)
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

// versionsDiffer reports whether converting between some new version and the storage version could lose or refuse data.
func (k *kindPair) versionsDiffer() bool {
	return slices.ContainsFunc(k.after.Object.Spec.Versions, func(version crdVersion) bool {
		there, back := k.root(&version, k.after.storage()), k.root(k.after.storage(), &version)
		there.compare()
		back.compare()
		return slices.ContainsFunc(slices.Concat(there.claims, back.claims), func(c *claim) bool { return !c.isSafe() })
	})
}

// compareStoredFields reports the fields of a served version that the storage version prunes, and that used to be
// stored.
func (k *kindPair) compareStoredFields(was, now *crdVersion) {
	known := k.prunedBetween(was, now)
	if !k.before.hasWebhook() {
		known = append(known, k.prunedBetween(was, k.before.storage())...)
	}
	lost := slices.DeleteFunc(k.prunedBetween(was, k.after.storage()), func(c *claim) bool {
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
	c := k.report(now.Name, "", "storage-prunes", "the storage version %s does not keep %s", k.after.storage().Name, check.ShortList(paths)).
		mayBreak(goals, NewObjects, StoredObjects, Readers)
	if k.after.FromGo {
		c.goals, c.Note = nil, hiddenWebhookNote
	}
}

// prunedBetween returns a claim for each field that the version from keeps and the version to prunes.
func (k *kindPair) prunedBetween(from, to *crdVersion) []*claim {
	root := k.root(from, to)
	root.compare()
	return slices.DeleteFunc(root.claims, func(c *claim) bool { return c.Rule != "field-removed" && c.Rule != "unknown-fields-pruned" })
}
