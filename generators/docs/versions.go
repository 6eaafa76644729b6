package docs

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

type groupKind struct{ group, kind string }

// kindVersion is one version of a kind. It has no decl if it is not served, or if a filter left it out.
type kindVersion struct {
	*schema.Resource
	decl *model.Decl
}

// kindVersions lists the versions of each kind, in Kubernetes' order of preference. A filter never hides the stored one.
func kindVersions(in *target.Input, api *model.API) map[groupKind][]kindVersion {
	all, listed := map[groupKind][]kindVersion{}, map[schema.GroupVersionKind]bool{}
	add := func(r *schema.Resource, decl *model.Decl) {
		if key := (groupKind{r.Group, r.Kind}); !listed[r.GroupVersionKind()] {
			listed[r.GroupVersionKind()] = true
			all[key] = append(all[key], kindVersion{r, decl})
		}
	}
	resources := api.Resources()
	for _, r := range resources {
		if isInputPackage(r.Decl.Package) {
			add(&r.Resource, r.Decl)
		}
	}
	for _, r := range resources {
		if r.StoredAs != nil {
			add(&r.StoredAs.Resource, nil)
		}
	}
	for _, crd := range in.Snapshot.CRDs {
		for _, d := range crd.Versions {
			if r := d.Resource; r.Unserved && in.Filter.Selects(r.Group, r.Version, r.Kind) {
				add(r, nil)
			}
		}
	}
	for _, versions := range all {
		slices.SortFunc(versions, func(a, b kindVersion) int { return version.CompareKubeAwareVersionStrings(b.Version, a.Version) })
	}
	return all
}

// maxVersions is how many versions every page of a kind lists. With more, a whole list on each page would make the
// output grow with the square of their number.
const maxVersions = 12

// versionsOf lists all versions at the kind's first documented one. At the others it lists the nearest and the stored one.
func (v *viewer) versionsOf(r *model.Resource) []string {
	all := v.versions[groupKind{r.Group, r.Kind}]
	first := all[slices.IndexFunc(all, func(each kindVersion) bool { return each.decl != nil })].decl
	from, to := 0, len(all)
	if r.Decl != first {
		from, to = window(len(all), slices.IndexFunc(all, func(each kindVersion) bool { return each.decl == r.Decl }), maxVersions)
	}
	var texts []string
	for i, other := range all {
		if from <= i && i < to || other.Storage {
			texts = append(texts, v.versionText(other, r))
		}
	}
	if len(texts) < len(all) {
		texts = append(texts, v.link(fmt.Sprintf("all %d versions", len(all)), v.addressOf(first, first.Name)))
	}
	return texts
}

func (v *viewer) versionText(other kindVersion, current *model.Resource) string {
	name := render.Span{Text: other.Version, Strong: other.decl == current.Decl}
	if other.decl != nil && other.decl != current.Decl {
		name.Link = v.addressOf(other.decl, other.decl.Name)
	}
	var notes []string
	if other.Storage {
		notes = append(notes, "storage")
	}
	if other.Deprecated {
		notes = append(notes, "deprecated")
	}
	if other.Unserved {
		notes = append(notes, "not served")
	}
	text := v.spans([]render.Span{name})
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text
}

// window returns the bounds of at most size items of a list, centred on the index middle as far as the ends allow.
func window(length, middle, size int) (from, to int) {
	from = max(0, min(middle-size/2, length-size))
	return from, min(length, from+size)
}
