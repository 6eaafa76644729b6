package apiserver

import (
	"cmp"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Object is a manifest as k8s.io/apimachinery/pkg/util/json decodes it: whole numbers are int64, and others float64.
type Object = map[string]any

// decoded is an object after pruning and defaulting. Its metadata lies apart until join puts it back.
type decoded struct {
	object  Object
	meta    *metav1.ObjectMeta
	unknown []string
}

// decode does to a copy of an object what the server does to the body of a request.
func (r *Resource) decode(manifest Object) (decoded, *field.Error) {
	return r.decodeAs(r.Structural, manifest, false)
}

// decodeAs decodes by the schema of some version. Malformed metadata in an embedded resource is dropped from a stored
// object, and is an error in a request.
func (r *Resource) decodeAs(structural *schema.Structural, manifest Object, isStored bool) (decoded, *field.Error) {
	object := runtime.DeepCopyJSON(manifest)
	meta, _, unknown, err := objectmeta.GetObjectMetaWithOptions(object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return decoded{}, field.TypeInvalid(metadataPath, field.OmitValueType{}, err.Error())
	}
	pruned, fault := r.prune(object, structural, isStored)
	if fault != nil {
		return decoded{}, fault
	}
	defaulting.Default(object, structural)
	meta = cmp.Or(meta, &metav1.ObjectMeta{})
	if r.IsNamespaced() {
		meta.Namespace = cmp.Or(meta.Namespace, metav1.NamespaceDefault) // as kubectl's context does
	} else {
		meta.Namespace = ""
	}
	meta.ManagedFields = nil // the server writes them anew
	meta.SetSelfLink("")
	return decoded{object, meta, slices.Concat(unknown, pruned)}, nil
}

// prune removes what a schema has no place for, and gives the paths.
func (r *Resource) prune(object Object, structural *schema.Structural, isStored bool) ([]string, *field.Error) {
	var unknown []string
	if !r.CRD.Spec.PreserveUnknownFields {
		unknown = pruning.PruneWithOptions(object, structural, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
		defaulting.PruneNonNullableNullsWithoutDefaults(object, structural)
	}
	fault, inEmbedded := objectmeta.CoerceWithOptions(nil, object, structural, false, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true, DropInvalidFields: isStored})
	return append(unknown, inEmbedded...), fault
}

func (d decoded) join() Object {
	_ = objectmeta.SetObjectMeta(d.object, d.meta) // it came from JSON, so it converts
	return d.object
}
