package crd

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	strictjson "sigs.k8s.io/json"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// document is a CRD that an input file gave.
type document struct {
	yamldoc.Outline
	crd *api.CRD
	// old is the document as written if that was v1beta1, and otherwise nil.
	old *apiextensionsv1beta1.CustomResourceDefinition
}

// readManifest decodes a whole CRD as the API server does. It is nil if there is an error.
func readManifest(node yamldoc.Node, text schema.Value, crd *api.CRD, isOld bool) (*api.Manifest, diag.List) {
	d := &document{Outline: node.Outline(), crd: crd}
	object, diags := d.read(text, isOld)
	if diags.HasErrors() {
		return nil, diags
	}
	// What a cluster added must not be applied to another.
	object.ObjectMeta = metav1.ObjectMeta{Name: object.Name, Labels: object.Labels, Annotations: object.Annotations}
	delete(object.Annotations, api.LastApplied)
	return &api.Manifest{Object: object, Locate: d.locate}, diags
}

func (d *document) read(text schema.Value, isOld bool) (*apiextensionsv1.CustomResourceDefinition, diag.List) {
	if !isOld {
		return decode[apiextensionsv1.CustomResourceDefinition](d, text)
	}
	var diags diag.List
	d.old, diags = decode[apiextensionsv1beta1.CustomResourceDefinition](d, text)
	if diags.HasErrors() {
		return nil, diags
	}
	object, err := upgrade(d.old.DeepCopy())
	if err != nil {
		diags.Add(diag.Errorf(d.Locate("apiVersion"), "cannot convert this CRD to v1: %v", err).As("invalid-crd").Fix("write it as %s", apiextensionsv1.SchemeGroupVersion))
	}
	return object, diags
}

// wasReported reports whether the reader has warned of an unknown key. It does so in the schemas of served versions.
func (d *document) wasReported(path []string) bool {
	if len(path) < 3 || !slices.Contains(path, "openAPIV3Schema") {
		return false
	}
	index, err := strconv.Atoi(path[2])
	return err != nil || index < len(d.crd.Versions) && !d.crd.Versions[index].Resource.Unserved
}

func decode[T any](d *document, text schema.Value) (*T, diag.List) {
	object := new(T)
	unknown, err := strictjson.UnmarshalStrict([]byte(text), object, strictjson.DisallowUnknownFields)
	if err != nil {
		pos := d.Locate()
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			pos = d.Locate(strings.Split(mismatch.Field, ".")...)
		}
		return nil, diag.List{diag.Errorf(pos, "the API server cannot read this CRD: %v", err).As("invalid-crd").Fix("give the key a value of the type that it names")}
	}
	var diags diag.List
	for _, fault := range unknown {
		if fault, ok := errors.AsType[strictjson.FieldError](fault); ok {
			if path := api.SplitPath(fault.FieldPath()); !d.wasReported(path) {
				diags.Add(diag.Warnf(d.Locate(path...), "a CRD has no key %s, so it is left out", fault.FieldPath()).As("unknown-crd-key").Fix("correct its spelling or its indentation, or remove it"))
			}
		}
	}
	return object, diags
}

func (d *document) locate(place api.Place) diag.Pos {
	if place.Version == "" {
		return d.Locate(place.Rest...)
	}
	index := slices.IndexFunc(d.crd.Versions, func(v *schema.Definition) bool { return v.Resource.Version == place.Version })
	holder, schemaKey := []string{"spec", "versions", strconv.Itoa(index)}, "schema"
	if d.old != nil && d.isShared(place) {
		holder, schemaKey = []string{"spec"}, "validation"
	}
	if len(place.Keys) > 0 {
		holder = append(holder, schemaKey)
	}
	return d.Locate(slices.Concat(holder, place.Keys, place.Rest)...)
}

// isShared reports whether a v1beta1 document has the place in its spec, for all versions.
func (d *document) isShared(place api.Place) bool {
	spec := d.old.Spec
	return len(place.Keys) > 0 && spec.Validation != nil ||
		slices.Contains(place.Rest, "subresources") && spec.Subresources != nil ||
		slices.Contains(place.Rest, "additionalPrinterColumns") && len(spec.AdditionalPrinterColumns) > 0
}
