package crd

import (
	"cmp"
	"encoding/json"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/validation"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

const (
	applyLimit = validation.TotalAnnotationSizeLimitB
	// patchRoom is left free in a fitted CRD, for the labels and conversion settings that kustomize adds.
	patchRoom = 1024
)

// appliedSize is the size of a CRD's annotations after kubectl apply, given its JSON.
func appliedSize(crd *apiextensionsv1.CustomResourceDefinition, data []byte) int {
	size := len(api.LastApplied) + len(data) + len("\n")
	if len(crd.Annotations) == 0 {
		size += len(`"annotations":{},`)
	}
	for key, value := range crd.Annotations {
		size += len(key) + len(value)
	}
	return size
}

// description is one description that could be dropped.
type description struct {
	// place counts the schemas that Walk visits before this one.
	place int
	// worth is 0 in an imported type and 1 in the author's own.
	worth, depth, size int
}

// fit drops descriptions until the CRD is small enough: imported ones first, then the deepest, then the longest.
// If that cannot be enough it drops none, since the CRD then needs another way of installing anyway.
func fit(c *api.Manifest, size int) (*apiextensionsv1.CustomResourceDefinition, diag.List) {
	candidates := descriptions(c)
	slices.SortFunc(candidates, func(a, b description) int {
		return cmp.Or(a.worth-b.worth, b.depth-a.depth, b.size-a.size, a.place-b.place)
	})
	dropped := map[int]bool{}
	for _, d := range candidates {
		if size <= applyLimit-patchRoom {
			break
		}
		dropped[d.place], size = true, size-d.size
	}
	if size > applyLimit {
		return c.Object, diag.List{diag.Warnf(c.Locate(api.Place{}),
			"no trimming can fit %s: without any description it still takes %d bytes as JSON, and `kubectl apply` refuses more than %d", c.Object.Name, size, applyLimit).As("crd-size").
			Fix("its descriptions were kept; install it with `kubectl apply --server-side`, stop serving an old version, or give a large field no schema (x-kubernetes-preserve-unknown-fields)")}
	}
	fitted, place := c.Object.DeepCopy(), 0
	api.Walk(fitted, func(_ string, _ []string, schema *apiextensionsv1.JSONSchemaProps) {
		place++
		if dropped[place] {
			schema.Description = ""
		}
	})
	return fitted, nil
}

func descriptions(c *api.Manifest) []description {
	var all []description
	place := 0
	api.Inspect(c.Object, func(version string, fields []string, schema *apiextensionsv1.JSONSchemaProps) {
		place++
		if schema.Description == "" {
			return
		}
		text, _ := json.Marshal(schema.Description) // a string always encodes
		d := description{place: place, worth: 1, depth: len(fields), size: len(`"description":,`) + len(text)}
		if isImported(c, version, fields) {
			d.worth = 0
		}
		all = append(all, d)
	})
	return all
}
