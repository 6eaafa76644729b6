package crd

import (
	"encoding/json"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crd2x/crd2x/generators/internal/manifests"
	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/kubeyaml"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// render makes a file of each CRD, under controller-gen's name for it.
func (o *options) render(crds []*api.Manifest, in *target.Input) ([]target.File, diag.List) {
	files := make([]target.File, len(crds))
	// Validating and writing one CRD are separate steps, so that one large CRD keeps two cores busy.
	var validations, writings []func() diag.List
	for i, crd := range crds {
		if !o.NoValidate {
			validations = append(validations, func() diag.List { return apiserver.ValidateCRD(crd, in.Option("noValidate", "")) })
		}
		writings = append(writings, func() (diags diag.List) {
			files[i], diags = o.renderFile(crd, in)
			return diags
		})
	}
	diags := parallel.Map(append(validations, writings...), func(step func() diag.List) diag.List { return step() })
	return files, slices.Concat(diags...)
}

func (o *options) renderFile(crd *api.Manifest, in *target.Input) (target.File, diag.List) {
	var diags diag.List
	data, err := o.encode(crd.Object)
	switch size := appliedSize(crd.Object, data); {
	case err != nil || size <= applyLimit:
	case o.Fit:
		var fitted *apiextensionsv1.CustomResourceDefinition
		fitted, diags = fit(crd, size)
		data, err = o.encode(fitted)
	default:
		diags.Add(diag.Warnf(crd.Locate(api.Place{}), "%s takes %d bytes as JSON, and `kubectl apply` refuses more than %d", crd.Object.Name, size, applyLimit).As("crd-size").
			Fix("drop only as many descriptions as needed with %s, or shorten all with %s; or install it with `kubectl apply --server-side`", in.Option("fit", ""), in.Option("maxDescLen", "N")))
	}
	if err != nil {
		return target.File{}, diag.List{diag.Errorf(crd.Locate(api.Place{}), "cannot write %s: %v", crd.Object.Name, err).As("invalid-crd").Fix("check its defaults, examples and limits")}
	}
	style := kubeyaml.Portable
	if in.ControllerGen != nil {
		style = kubeyaml.ControllerGen
	}
	path := schema.SafeSegment(crd.Object.Spec.Group + "_" + crd.Object.Spec.Names.Plural + ".yaml")
	file, faults := manifests.Render(in.Templates, "crd.yaml.tmpl", path, []api.Object{{Kind: "CustomResourceDefinition", Name: crd.Object.Name, JSON: data}}, style)
	return file, append(diags, faults...)
}

// encode leaves out the status, which belongs to the server.
func (o *options) encode(object *apiextensionsv1.CustomResourceDefinition) ([]byte, error) {
	type spec struct {
		apiextensionsv1.CustomResourceDefinitionSpec
		PreserveUnknownFields *bool `json:"preserveUnknownFields,omitempty"`
	}
	preserve := o.PreserveUnknownFields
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
