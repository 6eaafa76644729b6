package typegen

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// manifestMarkers makes the markers for what all versions of a CRD share, such as labels. They go on the preferred
// version.
func (at place) manifestMarkers(r *model.Resource) []marker {
	const approval = "api-approved.kubernetes.io"
	b := at.owner.pkg.b
	i := slices.IndexFunc(b.CRDs, func(crd *api.CRD) bool { return crd.Group == r.Group && crd.Kind == r.Kind && !crd.FromGo })
	if !b.Markers || i < 0 {
		return nil
	}
	crd := b.CRDs[i]
	if r.Preferred {
		at.addExtras(crd, r)
		return slices.Concat(at.metadataMarkers("labels", crd.Labels), at.metadataMarkers("annotations", crd.Annotations))
	}
	// Without this one the server refuses a CRD in one of Kubernetes' own groups, so every version has it.
	if reason := crd.Annotations[approval]; reason != "" {
		return at.metadataMarkers("annotations", map[string]string{approval: reason})
	}
	return nil
}

func (at place) metadataMarkers(name string, values map[string]string) (markers []marker) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if strings.Contains(key, "=") {
			at.noteLoss(lostWithNotice, name+" with = in their key")
		} else {
			markers = append(markers, marker{"kubebuilder:metadata:" + name, render.GoMarkerString(key + "=" + values[key])})
		}
	}
	return markers
}

func (at place) addExtras(crd *api.CRD, r *model.Resource) {
	add := func(extras api.Extras) { at.owner.extras = append(at.owner.extras, extras) }
	if r.ListKind != r.Kind+"List" {
		add(api.Extras{ListKind: r.ListKind})
		at.noteLoss(onlyForCRD2X, "listKind")
	}
	if crd.ConversionStrategy == "Webhook" {
		var extras api.Extras
		decoder := json.NewDecoder(strings.NewReader(string(crd.Conversion)))
		decoder.DisallowUnknownFields() // v1beta1 has other keys
		if err := decoder.Decode(&extras.Conversion); err != nil {
			at.warnOfLoss("this form of conversion webhook")
		} else {
			add(extras)
			at.noteLoss(onlyForCRD2X, "a conversion webhook")
		}
	}
	var order []string
	for _, version := range crd.Versions {
		order = append(order, version.Resource.Version)
		if version.Resource.Unserved {
			add(api.Extras{Version: new(api.VersionOf(version))})
			at.noteLoss(onlyForCRD2X, "a version that has no types")
		}
	}
	if !slices.IsSorted(order) {
		add(api.Extras{VersionOrder: order})
	}
}

// storesUnserved reports whether the stored version of a kind is not served. addExtras writes such a version in a
// marker.
func (b *builder) storesUnserved(r *model.Resource) bool {
	for _, crd := range b.CRDs {
		for _, v := range crd.Versions {
			if crd.Group == r.Group && crd.Kind == r.Kind && v.Resource.Storage {
				return v.Resource.Unserved
			}
		}
	}
	return false
}
