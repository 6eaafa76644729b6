package apiserver

import (
	"fmt"
	"math"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func (r *Resource) scale() *apiextensionsv1.CustomResourceSubresourceScale {
	if r.Version.Subresources == nil {
		return nil
	}
	return r.Version.Subresources.Scale
}

func (r *Resource) scaleSpecErrors(object Object) field.ErrorList {
	if r.scale() == nil {
		return nil
	}
	return replicasErrors(object, r.scale().SpecReplicasPath)
}

func (r *Resource) scaleStatusErrors(object Object) field.ErrorList {
	scale := r.scale()
	if scale == nil {
		return nil
	}
	faults := replicasErrors(object, scale.StatusReplicasPath)
	if path := scale.LabelSelectorPath; path != nil {
		if selector, _, err := unstructured.NestedString(object, keysOf(*path)...); err != nil {
			faults = append(faults, field.Invalid(field.NewPath(*path), selector, err.Error()))
		}
	}
	return faults
}

// replicasErrors holds a count to what a Scale can carry.
func replicasErrors(object Object, path string) field.ErrorList {
	count, _, err := unstructured.NestedInt64(object, keysOf(path)...)
	var problem string
	switch {
	case err != nil:
		problem = err.Error()
	case count < 0:
		problem = "should be a non-negative integer"
	case count > math.MaxInt32:
		problem = fmt.Sprintf("should be less than or equal to %d", math.MaxInt32)
	default:
		return nil
	}
	return field.ErrorList{field.Invalid(field.NewPath(path), count, problem)}
}

func keysOf(path string) []string { return strings.Split(strings.TrimPrefix(path, "."), ".") }
