package crd

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// Distinct sorts CRDs by group and kind and drops repeats. Two different definitions of one kind are an error.
func Distinct(crds []*api.CRD) ([]*api.CRD, diag.List) {
	sorted := slices.Clone(crds)
	slices.SortFunc(sorted, func(a, b *api.CRD) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind), a.Pos.Compare(b.Pos))
	})
	var distinct []*api.CRD
	var diags diag.List
	for _, crd := range sorted {
		if n := len(distinct); n == 0 || distinct[n-1].Group != crd.Group || distinct[n-1].Kind != crd.Kind {
			distinct = append(distinct, crd)
		} else if first := distinct[n-1]; meaning(first) != meaning(crd) {
			diags.Add(diag.Errorf(crd.Pos, "%s of %s is defined differently here and at %s", crd.Kind, crd.Group, first.Pos).As("conflicting-crds").
				Fix("keep one of the two in the inputs"))
		}
	}
	return distinct, diags
}

// meaning is equal for two CRDs that differ only in spelling, positions, metadata, status or unserved versions.
func meaning(c *api.CRD) string {
	type version struct {
		Resource schema.Resource
		Schema   *schema.Schema
	}
	versions := map[string]version{}
	for _, d := range c.Versions {
		if resource := *d.Resource; !resource.Unserved {
			resource.Pos = diag.Pos{}
			versions[resource.Version] = version{resource, d.Schema}
		}
	}
	text, _ := json.Marshal(versions) // plain data always encodes
	return string(text)
}
