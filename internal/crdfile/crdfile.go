// Package crdfile turns CustomResourceDefinitions into files that the API server takes: it validates them as the
// server does, fits them to the size that kubectl apply allows, and writes their YAML.
package crdfile

import (
	"cmp"
	"encoding/json"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/kubeyaml"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/target"
)

// CRD is a definition, and what is known of its source.
type CRD struct {
	// Object may be shared with other outputs, so it is copied before any change.
	Object *apiextensionsv1.CustomResourceDefinition
	// Locate finds a place in the source.
	Locate func(Place) diag.Pos
	// Imported reports whether the description at a path of fields comes from another project's type.
	Imported func(version string, fields []string) bool
	// FromGo means that remedies should speak of markers.
	FromGo bool
}

// Options say how the files are made.
type Options struct {
	Validate, Fit bool
	// PreserveUnknownFields is written to the spec, even if false, unless it is nil.
	PreserveUnknownFields *bool
	Style                 kubeyaml.Style
	// SizeRemedy is the advice for a CRD that is too large for kubectl apply, in the words of the running command.
	SizeRemedy string
}

// Render makes a file of each CRD, under controller-gen's name for it.
func Render(crds []CRD, options Options) ([]target.File, diag.List) {
	files := make([]target.File, len(crds))
	// Validating and writing one CRD are separate steps, so that one large CRD keeps two cores busy.
	var validations, writings []func() diag.List
	for i, crd := range crds {
		if options.PreserveUnknownFields != nil {
			object := *crd.Object
			object.Spec.PreserveUnknownFields, crd.Object = *options.PreserveUnknownFields, &object
		}
		if options.Validate {
			validations = append(validations, crd.Validate)
		}
		writings = append(writings, func() (diags diag.List) {
			files[i], diags = crd.render(options)
			return diags
		})
	}
	diags := parallel.Map(append(validations, writings...), func(step func() diag.List) diag.List { return step() })
	return files, slices.Concat(diags...)
}

func (c CRD) render(options Options) (target.File, diag.List) {
	file := target.File{Path: model.SafeSegment(c.Object.Spec.Group + "_" + c.Object.Spec.Names.Plural + ".yaml")}
	var diags diag.List
	data, err := encode(c.Object, options)
	if size := appliedSize(c.Object, data); err == nil && size > applyLimit {
		if options.Fit {
			var fitted *apiextensionsv1.CustomResourceDefinition
			fitted, diags = c.fit(size)
			data, err = encode(fitted, options)
		} else {
			diags.Add(diag.Warnf(c.Locate(Place{}), "%s takes %d bytes as JSON, and `kubectl apply` refuses more than %d", c.Object.Name, size, applyLimit).
				Fix("%s; or install it with `kubectl apply --server-side`", options.SizeRemedy))
		}
	}
	if err == nil {
		file.Data, err = kubeyaml.FromJSON(data, options.Style)
	}
	if err != nil {
		diags.Add(diag.Errorf(c.Locate(Place{}), "cannot write %s: %v", cmp.Or(c.Object.Name, file.Path), err).Fix("check its defaults, examples and limits"))
	}
	file.Replaces = kubeyaml.EarlierRunOf(file.Data)
	return file, diags
}

// encode leaves out the status, which belongs to the server.
func encode(object *apiextensionsv1.CustomResourceDefinition, options Options) ([]byte, error) {
	type spec struct {
		apiextensionsv1.CustomResourceDefinitionSpec
		PreserveUnknownFields *bool `json:"preserveUnknownFields,omitempty"`
	}
	preserve := options.PreserveUnknownFields
	if object.Spec.PreserveUnknownFields {
		preserve = new(true)
	}
	return json.Marshal(struct {
		APIVersion string            `json:"apiVersion"`
		Kind       string            `json:"kind"`
		Metadata   metav1.ObjectMeta `json:"metadata"`
		Spec       spec              `json:"spec"`
	}{apiextensionsv1.SchemeGroupVersion.String(), "CustomResourceDefinition", object.ObjectMeta, spec{object.Spec, preserve}})
}
