package crd

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
)

// join makes one CRD of the versions of several parts. Lists and maps are united; otherwise the first part wins.
func join(ranked []Part, owners map[string]*api.CRD, selector Selector) (*api.CRD, diag.List) {
	lead := ranked[0].CRD
	joined := &api.CRD{Group: lead.Group, Kind: lead.Kind, Pos: lead.Pos, FromXRD: lead.FromXRD}
	names := *lead.Versions[0].Resource
	var used []*api.CRD
	var stored string
	var diags diag.List
	for _, p := range ranked {
		stored = cmp.Or(stored, storageOf(p.CRD))
		if p.Diags.HasErrors() || !selector.selects(p) {
			continue
		}
		own := p.CRD.Versions[0].Resource
		used, diags = append(used, p.CRD), append(diags, nameDifferences(own, &names)...)
		names.ShortNames = lists.Distinct(slices.Concat(names.ShortNames, own.ShortNames))
		names.Categories = lists.Distinct(slices.Concat(names.Categories, own.Categories))
		joined.Labels, joined.Annotations = united(joined.Labels, p.CRD.Labels), united(joined.Annotations, p.CRD.Annotations)
		joined.Faults.Add(p.CRD.Faults...)
	}
	for _, version := range slices.SortedFunc(maps.Keys(owners), compareVersions) {
		d := *versionOf(owners[version], version)
		r := *d.Resource
		r.Plural, r.Singular, r.ListKind, r.Namespaced = names.Plural, names.Singular, names.ListKind, names.Namespaced
		r.ShortNames, r.Categories, r.Storage = names.ShortNames, names.Categories, version == stored
		d.Resource = &r
		joined.Versions = append(joined.Versions, &d)
	}
	converter := lead
	if i := slices.IndexFunc(used, func(c *api.CRD) bool { return c.ConversionStrategy == "Webhook" }); i >= 0 {
		converter = used[i] // a file with one version had nothing to convert, so its None says little
	}
	joined.ConversionStrategy, joined.Conversion = converter.ConversionStrategy, converter.Conversion
	if len(used) > 0 && !slices.ContainsFunc(used, func(c *api.CRD) bool { return c.Manifest == nil }) {
		joined.Manifest = joinManifests(joined, lead, converter, owners)
	}
	return joined, diags
}

// nameDifferences warns of what all versions must share, and no union can settle.
func nameDifferences(own, lead *schema.Resource) (diags diag.List) {
	scopes := map[bool]string{true: "Namespaced", false: "Cluster"}
	for _, setting := range []struct{ name, own, lead string }{
		{"scope", scopes[own.Namespaced], scopes[lead.Namespaced]},
		{"plural", own.Plural, lead.Plural},
		{"singular", own.Singular, lead.Singular},
		{"listKind", own.ListKind, lead.ListKind},
	} {
		if setting.own != setting.lead {
			diags.Add(diag.Warnf(own.Pos, "the %s of %s is %s in this file, but all its versions get %s", setting.name, own.Kind, setting.own, setting.lead).As("differing-crds").
				See(lead.Pos, "that comes from the file with %s", lead.Version).Fix("make the files agree, or leave one of the versions out"))
		}
	}
	return diags
}

func united(first, second map[string]string) map[string]string {
	if len(second) == 0 {
		return first
	}
	both := maps.Clone(second)
	maps.Copy(both, first)
	return both
}

func joinManifests(joined, lead, converter *api.CRD, owners map[string]*api.CRD) *api.Manifest {
	object := *lead.Manifest.Object
	names := joined.Versions[0].Resource
	object.Labels, object.Annotations = joined.Labels, joined.Annotations
	object.Spec.Names.ShortNames, object.Spec.Names.Categories = names.ShortNames, names.Categories
	object.Spec.Conversion, object.Spec.Versions = converter.Manifest.Object.Spec.Conversion, nil
	for _, d := range joined.Versions {
		manifest := owners[d.Resource.Version].Manifest
		if manifest == nil { // it has errors, and is left out
			continue
		}
		for _, version := range manifest.Object.Spec.Versions {
			if version.Name == d.Resource.Version {
				version.Storage = d.Resource.Storage
				object.Spec.Versions = append(object.Spec.Versions, version)
			}
		}
	}
	locate := func(place api.Place) diag.Pos {
		if owner := owners[place.Version]; owner != nil && owner.Manifest != nil {
			return owner.Manifest.Locate(place)
		}
		if slices.Contains(place.Rest, "conversion") {
			return converter.Manifest.Locate(place)
		}
		return lead.Manifest.Locate(place)
	}
	return &api.Manifest{Object: &object, Locate: locate}
}
