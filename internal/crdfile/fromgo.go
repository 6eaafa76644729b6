package crdfile

import (
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
)

// FromGo makes the CRDs of Go packages.
func FromGo(program *gosource.Program, options gosource.CRDOptions) ([]CRD, diag.List) {
	made, diags := program.CRDs(options)
	crds := make([]CRD, len(made))
	kindOf := map[string]string{}
	for i, crd := range made {
		crds[i] = CRD{Object: crd.Object, Imported: crd.Imported, FromGo: true, Locate: func(place Place) diag.Pos {
			return crd.Locate(place.Version, place.Fields, place.keyword())
		}}
		if crd.CanMend {
			diags.Add(crds[i].doubts()...)
		}
		names := crd.Object.Spec.Names
		if other, isTaken := kindOf[crd.Object.Name]; isTaken {
			diags.Add(diag.Errorf(crd.Locate("", nil, "names"), "%s and %s both have the plural %s", other, names.Kind, names.Plural).
				Fix("give one of them another, with +kubebuilder:resource:path"))
		}
		kindOf[crd.Object.Name] = names.Kind
	}
	return crds, diags
}

// keyword is the key that a marker would have set, with its index if it has one.
func (p Place) keyword() string {
	rest := p.Rest
	if p.Version == "" && len(rest) > 0 && slices.Contains([]string{"spec", "metadata"}, rest[0]) {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return ""
	}
	if len(rest) > 1 {
		if _, err := strconv.Atoi(rest[1]); err == nil {
			return rest[0] + "[" + rest[1] + "]"
		}
	}
	return rest[0]
}
