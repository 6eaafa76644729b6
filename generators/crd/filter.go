package crd

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/version"

	"github.com/crd2x/crd2x/internal/crdfile"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/tailor"
	"github.com/crd2x/crd2x/internal/target"
)

type crdVersion = apiextensionsv1.CustomResourceDefinitionVersion

// choose keeps the versions that a filter selects, and the CRDs that have one left.
func choose(crds []crdfile.CRD, filter tailor.Filter) ([]crdfile.CRD, diag.List) {
	var chosen []crdfile.CRD
	var diags diag.List
	isStorage := func(v crdVersion) bool { return v.Storage }
	for _, crd := range crds {
		object := *crd.Object
		spec := &object.Spec
		spec.Versions = slices.DeleteFunc(slices.Clone(spec.Versions), func(v crdVersion) bool { return !filter.Selects(spec.Group, v.Name, spec.Names.Kind) })
		if len(spec.Versions) == 0 {
			continue
		}
		if slices.ContainsFunc(crd.Object.Spec.Versions, isStorage) && !slices.ContainsFunc(spec.Versions, isStorage) {
			newest := slices.MaxFunc(spec.Versions, func(a, b crdVersion) int { return version.CompareKubeAwareVersionStrings(a.Name, b.Name) }).Name
			spec.Versions[slices.IndexFunc(spec.Versions, func(v crdVersion) bool { return v.Name == newest })].Storage = true
			diags.Add(diag.Warnf(crd.Locate(crdfile.Place{}), "the storage version of %s is left out, so %s is stored instead", spec.Names.Kind, newest).
				Fix("keep the storage version if a cluster already has this CRD: it refuses to lose one"))
		}
		crd.Object = &object
		chosen = append(chosen, crd)
	}
	return chosen, diags
}

// checkSelection reports that nothing is left to write, and each selector that matches nothing.
func checkSelection(in *target.Input, all [][3]string, chosen int) diag.List {
	if len(all) == 0 {
		return diag.List{diag.Errorf(in.Pos, "the inputs hold no kind to make a CRD of").
			Fix("name CRD files, or Go packages with +groupName and a struct that embeds metav1.TypeMeta and metav1.ObjectMeta")}
	}
	var words []string
	for _, s := range all {
		words = append(words, s[:]...)
	}
	var diags diag.List
	for i, selector := range slices.Concat(in.Filter.Only, in.Filter.Exclude) {
		if slices.ContainsFunc(all, func(s [3]string) bool { return tailor.Matches(selector, s[0], s[1], s[2]) }) {
			continue
		}
		fault := diag.Warnf(in.Pos, "no group, version or kind matches %q", selector).
			Fix("%s", diag.DidYouMean(selector, words, "write a group, version or kind, or group/version/Kind"))
		// In a config, the selector may be meant for another output.
		if i < len(in.Filter.Only) && (in.Pos.File == "" || chosen == 0) {
			fault.Severity = diag.Error
		}
		diags.Add(fault)
	}
	if chosen == 0 && !diags.HasErrors() {
		diags.Add(diag.Errorf(in.Pos, "nothing is left for the crd output to generate").Fix("check only and exclude"))
	}
	return diags
}
