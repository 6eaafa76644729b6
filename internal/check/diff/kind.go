package diff

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

// notFound is what a server says to a request for a kind or version that it does not serve.
const notFound = "the server could not find the requested resource"

// kindPair holds one kind in both APIs, and collects what their comparison finds.
type kindPair struct {
	name schema.GroupKind
	// before and after are nil where the kind is missing.
	before, after *kindRelease
	claims        []*claim
	diags         diag.List
}

func compareKind(name schema.GroupKind, before, after *check.API) *kindPair {
	k := &kindPair{name: name}
	var oldFaults, newFaults diag.List
	k.before, oldFaults = findRelease(name, before)
	k.after, newFaults = findRelease(name, after)
	k.diags = slices.Concat(oldFaults, newFaults)
	switch {
	case k.before != nil && k.before.Manifest == nil, k.after != nil && k.after.Manifest == nil: // the diagnostics say why
	case k.before == nil:
		k.report("", "", "kind-added", "the kind is new")
	case k.after == nil:
		c := k.report("", "", "kind-removed", "the kind is removed").breaks(NewObjects, StoredObjects, Readers)
		c.wantsSmallest, c.Answer = true, notFound
	default:
		k.compareNames()
		k.compareVersions()
		k.compareStorage()
	}
	return k
}

// report adds a claim, which is safe until it is marked otherwise. key is a dotted path within the version, or within
// the CRD if version is "".
func (k *kindPair) report(version, key, rule, format string, args ...any) *claim {
	c := newClaim(k, api.Place{Version: version, Rest: api.SplitPath(key)}, rule, format, args...)
	k.claims = append(k.claims, c)
	return c
}

// areCRDs reports whether neither side comes from an OpenAPI document, which lacks short names, subresources and
// storage.
func (k *kindPair) areCRDs() bool { return !k.before.published && !k.after.published }

func (k *kindPair) compareNames() {
	was, now := k.before.Object.Spec, k.after.Object.Spec
	if was.Scope != now.Scope {
		k.report("", "spec.scope", "scope-changed", "the scope changes from %s to %s", was.Scope, now.Scope).
			breaks(NewObjects, StoredObjects, Readers).note("The server refuses this change to an installed CRD.")
	}
	renamed := func(key, was, now string, hurts ...Audience) {
		if was != now {
			k.report("", "spec.names."+key, "name-changed", "%s changes from %s to %s", key, was, now).breaks(hurts...)
		}
	}
	renamed("plural", was.Names.Plural, now.Names.Plural, StoredObjects, Readers)
	if !k.areCRDs() {
		return
	}
	singular, list := strings.ToLower(k.name.Kind), k.name.Kind+"List"
	renamed("singular", cmp.Or(was.Names.Singular, singular), cmp.Or(now.Names.Singular, singular), Readers)
	renamed("listKind", cmp.Or(was.Names.ListKind, list), cmp.Or(now.Names.ListKind, list), Readers)
	k.compareAliases("shortNames", "short name", was.Names.ShortNames, now.Names.ShortNames)
	k.compareAliases("categories", "category", was.Names.Categories, now.Names.Categories)
}

func (k *kindPair) compareAliases(key, noun string, was, now []string) {
	for _, name := range without(was, now) {
		k.report("", "spec.names."+key, "alias-removed", "the %s %q is removed", noun, name).breaks(Readers)
	}
	for _, name := range without(now, was) {
		k.report("", "spec.names."+key, "alias-added", "the %s %q is new", noun, name)
	}
}

func (k *kindPair) compareVersions() {
	for _, was := range k.before.Object.Spec.Versions {
		now := k.after.version(was.Name)
		if was.Served && now != nil && now.Served {
			k.compareVersion(&was, now)
			continue
		}
		isStored := was.Storage && k.areCRDs() || slices.Contains(k.before.Object.Status.StoredVersions, was.Name)
		var c *claim
		switch {
		case now == nil && isStored:
			c = k.report(was.Name, "", "stored-version-removed", "the version is removed, though objects are stored in it").breaks(StoredObjects).
				note("Keep it until every object is rewritten in another version, and status.storedVersions no longer has it.")
		case now == nil && was.Served:
			c = k.report(was.Name, "", "version-removed", "the version is removed").breaks()
		case was.Served:
			c = k.report(was.Name, "served", "version-removed", "the version is no longer served").breaks()
		case now == nil && !k.after.published: // a document has only the versions that are served
			k.report(was.Name, "", "unserved-version-removed", "the version, which was not served, is removed").
				note("A cluster that once stored objects in it must have dropped it from status.storedVersions.")
		}
		if was.Served {
			c.Hurts = append(c.Hurts, NewObjects, Readers)
			c.wantsSmallest, c.Answer = true, notFound
		}
	}
	for _, now := range k.after.Object.Spec.Versions {
		if was := k.before.version(now.Name); was == nil {
			k.report(now.Name, "", "version-added", "the version is new")
		} else if now.Served && !was.Served {
			k.report(now.Name, "served", "version-added", "the version is now served")
		}
	}
}

func (k *kindPair) compareVersion(was, now *crdVersion) {
	if k.areCRDs() {
		k.compareDeprecation(was, now)
		k.compareStatus(was, now)
		k.compareScale(was, now)
		k.compareListing(was, now)
	}
	root := k.root(was, now)
	root.compare()
	root.compareUnexported()
	k.claims = append(k.claims, root.claims...)
	if root.proseChanged {
		k.report(now.Name, "", "description-changed", "descriptions have changed")
	}
}

func (k *kindPair) compareDeprecation(was, now *crdVersion) {
	switch {
	case now.Deprecated && !was.Deprecated:
		k.report(now.Name, "deprecated", "version-deprecated", "the version is deprecated").note("Clients get a warning with each request.")
	case was.Deprecated && !now.Deprecated:
		k.report(now.Name, "", "version-deprecated", "the version is no longer deprecated")
	case !reflect.DeepEqual(was.DeprecationWarning, now.DeprecationWarning):
		k.report(now.Name, "deprecationWarning", "version-deprecated", "the deprecation warning has changed")
	}
}

func (k *kindPair) compareListing(was, now *crdVersion) {
	for _, field := range without(was.SelectableFields, now.SelectableFields) {
		k.report(now.Name, "selectableFields", "selectable-field-removed", "%s is no longer selectable", field.JSONPath).breaks(Readers)
	}
	for _, field := range without(now.SelectableFields, was.SelectableFields) {
		k.report(now.Name, "selectableFields", "selectable-field-added", "%s is now selectable", field.JSONPath)
	}
	if !slices.Equal(was.AdditionalPrinterColumns, now.AdditionalPrinterColumns) {
		k.report(now.Name, "additionalPrinterColumns", "columns-changed", "the printer columns have changed").
			note("A script that cuts up the table of kubectl get may see other columns.")
	}
}

// without lists the items that others lacks.
func without[T comparable](items, others []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return slices.Contains(others, item) })
}
