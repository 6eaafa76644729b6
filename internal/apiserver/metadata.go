package apiserver

import (
	"cmp"
	"context"

	"k8s.io/apimachinery/pkg/api/operation"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

var metadataPath = field.NewPath("metadata")

// generatedName has the length and the letters of a name that the server makes, but is the same in every run.
func generatedName(prefix string) string {
	const suffix, longest = "xxxxx", 63
	return prefix[:min(len(prefix), longest-len(suffix))] + suffix
}

// resetSystemFields makes an object new. The server would refuse a resourceVersion, but kubectl clears it first.
func resetSystemFields(meta *metav1.ObjectMeta) {
	meta.UID, meta.ResourceVersion, meta.Generation = "", "", 1
	meta.CreationTimestamp, meta.DeletionTimestamp, meta.DeletionGracePeriodSeconds = metav1.Time{}, nil, nil
	if meta.Name == "" && meta.GenerateName != "" {
		meta.Name = generatedName(meta.GenerateName)
	}
}

// keepSystemFields gives an update what a manifest leaves to the server.
func keepSystemFields(meta, old *metav1.ObjectMeta) {
	meta.Generation, meta.CreationTimestamp, meta.ResourceVersion = old.Generation, old.CreationTimestamp, old.ResourceVersion
	meta.UID = cmp.Or(meta.UID, old.UID)
	meta.DeletionTimestamp = cmp.Or(old.DeletionTimestamp, meta.DeletionTimestamp)
	meta.DeletionGracePeriodSeconds = cmp.Or(meta.DeletionGracePeriodSeconds, old.DeletionGracePeriodSeconds)
}

// The server validates metadata declaratively too, and its DeclarativeValidationBeta gate is on by default.
const declarativeBeta = true

func (r *Resource) metadataErrors(meta *metav1.ObjectMeta) field.ErrorList {
	return metavalidation.ValidateObjectMetaDeclaratively(context.Background(), operation.Create, meta, nil, r.IsNamespaced(), metavalidation.NameIsDNSSubdomain, metadataPath, declarativeBeta)
}

func (r *Resource) metadataUpdateErrors(meta, old *metav1.ObjectMeta) field.ErrorList {
	// An object in a cluster has a version and a uid, even where its manifest shows none.
	now, before := *meta, *old
	now.ResourceVersion, before.UID = "1", cmp.Or(old.UID, meta.UID)
	return metavalidation.ValidateObjectMetaDeclaratively(context.Background(), operation.Update, &now, &before, r.IsNamespaced(), nil, metadataPath, declarativeBeta)
}

// commonMetadataErrors is the check that the server gives an update of any kind.
func (r *Resource) commonMetadataErrors(meta *metav1.ObjectMeta) field.ErrorList {
	return metavalidation.ValidateObjectMeta(meta, r.IsNamespaced(), fitsPath, metadataPath)
}

func fitsPath(name string, isPrefix bool) []string {
	if isPrefix {
		return content.IsPathSegmentPrefix(name)
	}
	return content.IsPathSegmentName(name)
}
