package apiserver

import (
	"cmp"
	"slices"
	"time"

	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/api/validation/path"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

var noTime time.Time

// generatedName has the length and the letters of a name that the server makes, but is the same in every run.
func generatedName(prefix string) string {
	const suffix, longest = "xxxxx", 63
	return prefix[:min(len(prefix), longest-len(suffix))] + suffix
}

// keepSystemFields gives an update what a manifest leaves to the server.
func keepSystemFields(meta, old *metav1.ObjectMeta) {
	meta.Generation, meta.CreationTimestamp, meta.ResourceVersion = old.Generation, old.CreationTimestamp, old.ResourceVersion
	meta.UID = cmp.Or(meta.UID, old.UID)
	meta.DeletionTimestamp = cmp.Or(old.DeletionTimestamp, meta.DeletionTimestamp)
	meta.DeletionGracePeriodSeconds = cmp.Or(meta.DeletionGracePeriodSeconds, old.DeletionGracePeriodSeconds)
}

func (r *Resource) metadataUpdateErrors(meta, old *metav1.ObjectMeta) field.ErrorList {
	// An object in a cluster has a version and a uid, even where its manifest shows none.
	now, before := *meta, *old
	now.ResourceVersion, before.UID = "1", cmp.Or(old.UID, meta.UID)
	return slices.Concat(
		metavalidation.ValidateObjectMeta(&now, r.IsNamespaced(), path.ValidatePathSegmentName, metadataPath),
		metavalidation.ValidateObjectMetaUpdate(&now, &before, metadataPath),
	)
}
