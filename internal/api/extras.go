package api

import (
	"cmp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/diag"
)

// Extras are the parts of a CRD, outside the schemas of its Go types, that only a CRDMarker can say:
//
//	+crd2x:crd=Vm {"listKind":"Vms"}
type Extras struct {
	ListKind   string                                    `json:"listKind,omitempty"`
	Conversion *apiextensionsv1.CustomResourceConversion `json:"conversion,omitempty"`
	// VersionOrder is the order of spec.versions, where that is not by name.
	VersionOrder []string `json:"versionOrder,omitempty"`
	// Version is one that has no Go types, since it is not served.
	Version *apiextensionsv1.CustomResourceDefinitionVersion `json:"version,omitempty"`
	Pos     diag.Pos                                         `json:"-"`
}

// Marker is the value of the marker for the Go type of a kind.
func (x Extras) Marker(typeName string) string { return typeName + " " + string(compactJSON(x)) }

// ParseExtras reads what Marker wrote.
func ParseExtras(text string) (typeName string, x Extras, err error) {
	typeName, object, _ := strings.Cut(text, " ")
	err = decodeStrictly(object, &x)
	return typeName, x, err
}

func applyExtras(spec *apiextensionsv1.CustomResourceDefinitionSpec, all []Extras) {
	type version = apiextensionsv1.CustomResourceDefinitionVersion
	var order []string
	for _, x := range all {
		spec.Names.ListKind, spec.Conversion = cmp.Or(x.ListKind, spec.Names.ListKind), cmp.Or(x.Conversion.DeepCopy(), spec.Conversion)
		order = append(order, x.VersionOrder...)
		if x.Version == nil || slices.ContainsFunc(spec.Versions, func(v version) bool { return v.Name == x.Version.Name }) {
			continue
		}
		for i := range spec.Versions {
			spec.Versions[i].Storage = spec.Versions[i].Storage && !x.Version.Storage
		}
		spec.Versions = append(spec.Versions, *x.Version.DeepCopy())
	}
	slices.SortStableFunc(spec.Versions, func(a, b version) int {
		return cmp.Or(cmp.Compare(slices.Index(order, a.Name), slices.Index(order, b.Name)), cmp.Compare(a.Name, b.Name))
	})
}

// unknownVersions reports the entries of a versionOrder that the finished spec lacks.
func unknownVersions(spec *apiextensionsv1.CustomResourceDefinitionSpec, all []Extras) (diags diag.List) {
	for _, x := range all {
		for _, name := range x.VersionOrder {
			if !slices.ContainsFunc(spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == name }) {
				diags.Add(diag.Errorf(x.Pos, "versionOrder names %q, which is not a version of %s", name, spec.Names.Kind).As("marker").
					Fix("correct or remove the entry, or add that version's package to the inputs"))
			}
		}
	}
	return diags
}
