package python

import (
	"strings"

	"github.com/crd2x/crd2x/internal/model"
)

// kindView is one row of _kinds.py.tmpl. Its fields are Python expressions.
type kindView struct {
	APIVersion, Kind, Plural, Namespaced, Subresources, Module, Class string
}

func newKinds(api *model.API, files *layout) []kindView {
	var kinds []kindView
	for _, r := range api.Resources() {
		p := r.Decl.Package
		kind := kindView{
			APIVersion: quote(r.APIVersion()), Kind: quote(r.Kind), Plural: quote(r.Plural), Namespaced: "False",
			Module: quote("." + strings.Join(files.modules[p], ".")), Class: quote(typeName(p, r.Decl.Name)),
		}
		if r.Namespaced {
			kind.Namespaced = "True"
		}
		switch {
		case r.Scale != nil && r.Status:
			kind.Subresources = `("scale", "status")`
		case r.Scale != nil:
			kind.Subresources = `("scale",)`
		case r.Status:
			kind.Subresources = `("status",)`
		}
		kinds = append(kinds, kind)
	}
	return kinds
}
