package crd

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/version"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

type crdVersion = apiextensionsv1.CustomResourceDefinitionVersion

// chooseVersions removes the versions that a filter does not select. Each CRD has one that it does.
func chooseVersions(crds []*api.Manifest, filter tailor.Filter) diag.List {
	var diags diag.List
	isStorage := func(v crdVersion) bool { return v.Storage }
	for _, crd := range crds {
		spec := &crd.Object.Spec
		hadStorage := slices.ContainsFunc(spec.Versions, isStorage)
		spec.Versions = slices.DeleteFunc(slices.Clone(spec.Versions), func(v crdVersion) bool { return !filter.Selects(spec.Group, v.Name, spec.Names.Kind) })
		if hadStorage && !slices.ContainsFunc(spec.Versions, isStorage) {
			newest := slices.MaxFunc(spec.Versions, func(a, b crdVersion) int { return version.CompareKubeAwareVersionStrings(a.Name, b.Name) }).Name
			spec.Versions[slices.IndexFunc(spec.Versions, func(v crdVersion) bool { return v.Name == newest })].Storage = true
			diags.Add(diag.Warnf(crd.Locate(api.Place{}), "the storage version of %s is left out, so %s is stored instead", spec.Names.Kind, newest).As("storage-version-left-out").
				Fix("keep the storage version if a cluster already has this CRD: it refuses to lose one"))
		}
	}
	return diags
}

// checkSelection reports that nothing is left to write, and each selector that matches nothing.
func checkSelection(in *target.Input, chosen int) diag.List {
	var all []schema.GroupVersionKind
	for _, crd := range in.Snapshot.CRDs {
		for _, version := range crd.Versions {
			all = append(all, version.Resource.GroupVersionKind())
		}
	}
	switch {
	case len(all) == 0 && in.ControllerGen != nil:
		return diag.List{diag.Warnf(in.Pos, "the packages hold no kind to make a CRD of").As("empty-output").Fix("check paths=, and that each API package has +groupName")}
	case len(all) == 0:
		return diag.List{diag.Errorf(in.Pos, "the inputs hold no kind to make a CRD of").As("no-kinds").
			Fix("name CRD files, or Go packages with +groupName and a struct that embeds metav1.TypeMeta and metav1.ObjectMeta")}
	}
	var diags diag.List
	for i, selector := range slices.Concat(in.Filter.Only, in.Filter.Exclude) {
		fault, isUnmatched := tailor.Unmatched(selector, all)
		if !isUnmatched {
			continue
		}
		fault.Pos, fault.Severity = in.Pos, diag.Warning
		// In a config, the selector may be meant for another output.
		if i < len(in.Filter.Only) && (in.Pos.File == "" || chosen == 0) {
			fault.Severity = diag.Error
		}
		diags.Add(fault)
	}
	if chosen == 0 && !diags.HasErrors() {
		diags.Add(diag.Errorf(in.Pos, "nothing is left for the crd output to generate").As("nothing-to-generate").Fix("check only and exclude"))
	}
	return diags
}
