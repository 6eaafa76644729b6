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
	controllertools "sigs.k8s.io/controller-tools/pkg/crd"
	strictjson "sigs.k8s.io/json"

	"github.com/crd2x/crd2x/internal/crdfile"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// document is a CRD that an input file gave.
type document struct {
	*model.Manifest
	// versions are the names in spec.versions. old is the document as written if that was v1beta1, and otherwise nil.
	versions []string
	old      *apiextensionsv1beta1.CustomResourceDefinition
}

// fromManifest reads a CRD from a file. The result has no Object if there is an error.
func (o *options) fromManifest(manifest *model.Manifest) (crdfile.CRD, diag.List) {
	d := &document{Manifest: manifest}
	object, diags := d.read()
	if diags.HasErrors() {
		return crdfile.CRD{}, diags
	}
	// What a cluster added must not be applied to another.
	object.ObjectMeta = metav1.ObjectMeta{Name: object.Name, Labels: object.Labels, Annotations: object.Annotations}
	delete(object.Annotations, crdfile.LastApplied)
	for _, version := range object.Spec.Versions {
		d.versions = append(d.versions, version.Name)
		if o.MaxDescLen != nil && version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
			controllertools.TruncateDescription(version.Schema.OpenAPIV3Schema, *o.MaxDescLen)
		}
	}
	return crdfile.CRD{Object: object, Locate: d.locate, Imported: func(version string, fields []string) bool {
		return isWithinKubernetesType(object, version, fields)
	}}, diags
}

func (d *document) read() (*apiextensionsv1.CustomResourceDefinition, diag.List) {
	var head outline
	_ = json.Unmarshal([]byte(d.JSON), &head) // the full decoding reports what is wrong
	if head.APIVersion != apiextensionsv1beta1.SchemeGroupVersion.String() {
		return decode[apiextensionsv1.CustomResourceDefinition](d.Manifest, head)
	}
	var diags diag.List
	if d.old, diags = decode[apiextensionsv1beta1.CustomResourceDefinition](d.Manifest, head); diags.HasErrors() {
		return nil, diags
	}
	object, err := upgrade(d.old.DeepCopy())
	if err != nil {
		diags.Add(diag.Errorf(d.Locate("apiVersion"), "cannot convert this CRD to v1: %v", err).Fix("write it as %s", apiextensionsv1.SchemeGroupVersion))
	}
	return object, diags
}

// outline is what must be known of a document before it is decoded.
type outline struct {
	APIVersion string
	Spec       struct{ Versions []struct{ Served bool } }
}

// wasReported reports whether loading has warned of an unknown key. It does so in the schemas of served versions.
func (o outline) wasReported(path []string) bool {
	if len(path) < 3 || !slices.Contains(path, "openAPIV3Schema") {
		return false
	}
	index, err := strconv.Atoi(path[2])
	return err != nil || index < len(o.Spec.Versions) && o.Spec.Versions[index].Served
}

// decode reads a document as the API server does.
func decode[T any](manifest *model.Manifest, head outline) (*T, diag.List) {
	object := new(T)
	unknown, err := strictjson.UnmarshalStrict([]byte(manifest.JSON), object, strictjson.DisallowUnknownFields)
	if err != nil {
		pos := manifest.Locate()
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			pos = manifest.Locate(strings.Split(mismatch.Field, ".")...)
		}
		return nil, diag.List{diag.Errorf(pos, "the API server cannot read this CRD: %v", err).Fix("give the key a value of the type that it names")}
	}
	var diags diag.List
	for _, fault := range unknown {
		if fault, ok := errors.AsType[strictjson.FieldError](fault); ok {
			path := strings.FieldsFunc(fault.FieldPath(), func(r rune) bool { return r == '.' || r == '[' || r == ']' })
			if !head.wasReported(path) {
				diags.Add(diag.Warnf(manifest.Locate(path...), "a CRD has no key %s, so it is left out", fault.FieldPath()).Fix("mend its spelling or its indentation, or remove it"))
			}
		}
	}
	return object, diags
}

func (d *document) locate(place crdfile.Place) diag.Pos {
	if place.Version == "" {
		return d.Locate(place.Rest...)
	}
	index := slices.Index(d.versions, place.Version)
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
func (d *document) isShared(place crdfile.Place) bool {
	spec := d.old.Spec
	return len(place.Keys) > 0 && spec.Validation != nil ||
		slices.Contains(place.Rest, "subresources") && spec.Subresources != nil ||
		slices.Contains(place.Rest, "additionalPrinterColumns") && len(spec.AdditionalPrinterColumns) > 0
}
