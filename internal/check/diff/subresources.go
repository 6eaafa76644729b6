package diff

import (
	"math"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

func subresources(v *crdVersion) apiextensionsv1.CustomResourceSubresources {
	return ptr.Deref(v.Subresources, apiextensionsv1.CustomResourceSubresources{})
}

func (k *kindPair) compareStatus(was, now *crdVersion) {
	const key = "subresources.status"
	had, has := subresources(was).Status != nil, subresources(now).Status != nil
	switch {
	case had && !has:
		k.report(now.Name, key, "subresource-removed", "the status subresource is removed").breaks(StoredObjects, Readers).
			note("Requests to /status fail, and a write to the object itself now replaces its status.")
	case has && !had && k.root(was, now).field("status").before != nil:
		k.report(now.Name, key, "status-subresource-added", "the status is now a subresource, so a write to the object itself no longer sets it").
			breaks(NewObjects, StoredObjects)
	case has && !had:
		k.report(now.Name, key, "subresource-added", "the status subresource is new")
	}
}

func (k *kindPair) compareScale(was, now *crdVersion) {
	const key = "subresources.scale"
	had, has := subresources(was).Scale, subresources(now).Scale
	switch {
	case jsonText(had) == jsonText(has):
		return
	case has == nil:
		k.report(now.Name, key, "subresource-removed", "the scale subresource is removed").breaks(StoredObjects, Readers).
			note("kubectl scale and autoscalers no longer work.")
		return
	case had != nil && (had.SpecReplicasPath != has.SpecReplicasPath || had.StatusReplicasPath != has.StatusReplicasPath ||
		had.LabelSelectorPath != nil && !ptr.Equal(had.LabelSelectorPath, has.LabelSelectorPath)):
		k.report(now.Name, key, "scale-changed", "the scale subresource uses other fields").breaks(StoredObjects, Readers)
		return
	}
	// The server checks the fields that the subresource names on each write to the object, and without ratcheting.
	var goals []witness.Goal
	check := func(path string, wanted *props, values ...any) {
		n := k.root(was, now)
		for _, name := range api.SplitPath(path) {
			n = n.field(name)
			if n.before == nil {
				return
			}
		}
		if path != "" && !n.passes(wanted) {
			goals = append(goals, witness.Goal{Fields: n.fields(), Keyword: anyRefusal, Values: values})
		}
	}
	if had == nil {
		count := &props{Type: "integer", Minimum: new(0.0), Maximum: new(float64(math.MaxInt32))}
		check(has.SpecReplicasPath, count, int64(-1), int64(math.MaxInt32+1))
		check(has.StatusReplicasPath, count, int64(-1), int64(math.MaxInt32+1))
	}
	check(ptr.Deref(has.LabelSelectorPath, ""), &props{Type: "string"})
	switch {
	case len(goals) > 0:
		k.report(now.Name, key, "scale-changed", "the new scale subresource takes only counts from 0 to %d, and a string as the selector", math.MaxInt32).
			mayBreak(goals, NewObjects, StoredObjects)
	case had == nil:
		k.report(now.Name, key, "subresource-added", "the scale subresource is new")
	default:
		k.report(now.Name, key, "subresource-added", "the scale subresource now has a label selector")
	}
}
