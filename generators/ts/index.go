package ts

import (
	"cmp"
	"slices"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// indexView is the data of index.ts.tmpl.
type indexView struct {
	// Meta is the specifier of meta.ts.
	Meta    string
	Imports []importView
	// Resources has every version of every kind; Kinds has the preferred ones.
	Resources, Kinds []indexEntry
}

// indexEntry is a key with the name of a kind's type and descriptor.
type indexEntry struct{ Key, Type string }

func (o *options) newIndex(api *model.API) indexView {
	view := indexView{Meta: o.specifier("index", model.MetaPath)}
	var modules namespaces
	groups, withoutXRDs := map[string]int{}, map[string]int{}
	for _, r := range api.Resources() {
		if r.Preferred {
			groups[r.Kind]++
		}
		if r.Preferred && !r.FromXRD {
			withoutXRDs[r.Kind]++
		}
	}
	for _, r := range api.Resources() {
		p := r.Decl.Package
		name := modules.of(o.specifier("index", o.modulePath(p)), p.Path) + "." + r.Decl.Name
		view.Resources = append(view.Resources, indexEntry{render.TSString(r.APIVersion() + "/" + r.Kind), name})
		if !r.Preferred {
			continue
		}
		// A kind that two groups have is ambiguous, so each goes by Kind.group, as with kubectl. An XRD takes no key from a CRD.
		key := r.Kind
		if (withoutXRDs[r.Kind] > 1 || r.FromXRD && groups[r.Kind] > 1) && r.Group != "" {
			key += "." + r.Group
		}
		view.Kinds = append(view.Kinds, indexEntry{render.TSKey(key), name})
	}
	slices.SortStableFunc(view.Kinds, func(a, b indexEntry) int { return cmp.Compare(a.Key, b.Key) })
	view.Imports = modules.imports()
	return view
}
