package crd

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/load/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// Distinct sorts CRDs by group and kind and drops repeats. Two different definitions of one kind are an error.
func Distinct(crds []*CRD) ([]*CRD, diag.List) {
	sorted := slices.Clone(crds)
	slices.SortFunc(sorted, func(a, b *CRD) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind), a.Pos.Compare(b.Pos))
	})
	var distinct []*CRD
	var diags diag.List
	for _, crd := range sorted {
		if n := len(distinct); n == 0 || distinct[n-1].Group != crd.Group || distinct[n-1].Kind != crd.Kind {
			distinct = append(distinct, crd)
		} else if first := distinct[n-1]; first.meaning() != crd.meaning() {
			diags.Add(diag.Errorf(crd.Pos, "%s of %s is defined differently here and at %s", crd.Kind, crd.Group, first.Pos).
				Fix("keep one of the two in the inputs"))
		}
	}
	return distinct, diags
}

// meaning is equal for two CRDs that differ only in spelling, positions, metadata or status.
func (c *CRD) meaning() string {
	type version struct {
		Resource model.Resource
		Schema   *schema.Schema
	}
	versions := map[string]version{}
	for _, p := range c.Packages {
		resource := *p.Definitions[0].Resource
		resource.Pos = diag.Pos{}
		versions[p.Version] = version{resource, p.Definitions[0].Schema}
	}
	text, _ := json.Marshal(versions) // plain data always encodes
	return string(text)
}
