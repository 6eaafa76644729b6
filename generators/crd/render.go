package crd

import (
	"encoding/json"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crd2x/crd2x/generators/internal/manifests"
	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/kubeyaml"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// render validates the CRDs and makes their files.
func (o *options) render(crds []*api.Manifest, in *target.Input) ([]target.File, diag.List) {
	planned, diags := o.planFiles(crds, in.Pos)
	if diags.HasErrors() {
		return nil, diags
	}
	files := make([]target.File, len(planned))
	// Validating and writing one CRD are separate steps, so that one large CRD keeps two cores busy.
	var steps []step
	sizes := map[*api.Manifest]int64{}
	for _, crd := range crds {
		sizes[crd] = schemasIn(crd)
		if !o.NoValidate {
			steps = append(steps, step{sizes[crd], func() diag.List { return apiserver.ValidateCRD(crd, in.Option("noValidate", "")) }})
		}
	}
	for i, file := range planned {
		var size int64
		for _, crd := range file.crds {
			size += sizes[crd]
		}
		steps = append(steps, step{size, func() (diags diag.List) {
			files[i], diags = o.renderFile(file.path, file.crds, in)
			return diags
		}})
	}
	run := func(s step) diag.List { return s.run() }
	if slices.ContainsFunc(crds, func(crd *api.Manifest) bool { return sizes[crd] > hugeCRD }) {
		return files, slices.Concat(lists.Map(steps, run)...)
	}
	return files, slices.Concat(parallel.MapLargestFirst(steps, func(s step) int64 { return s.schemas }, run)...)
}

// step is work whose time grows with the number of its schemas.
type step struct {
	schemas int64
	run     func() diag.List
}

// hugeCRD is the number of schemas past which a CRD is too large for two steps at once, since each holds several copies
// of them. The largest real CRDs have a fraction of this.
const hugeCRD = 50_000

func schemasIn(crd *api.Manifest) (count int64) {
	for _, version := range crd.Object.Spec.Versions {
		if version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
			count += countSchemas(*version.Schema.OpenAPIV3Schema)
		}
	}
	return count
}

func countSchemas(s apiextensionsv1.JSONSchemaProps) int64 {
	count := int64(1)
	for _, property := range s.Properties {
		count += countSchemas(property)
	}
	if s.Items != nil && s.Items.Schema != nil {
		count += countSchemas(*s.Items.Schema)
	}
	return count
}

func (o *options) renderFile(path string, crds []*api.Manifest, in *target.Input) (file target.File, diags diag.List) {
	var objects []api.Object
	var chart helmView
	for _, crd := range crds {
		data, faults, err := o.encodeFitted(crd, in)
		diags.Add(faults...)
		objects = append(objects, api.Object{Kind: "CustomResourceDefinition", Name: crd.Object.Name, JSON: data})
		if o.Helm && err == nil {
			var object helmObject
			object, err = o.helmObject(crd, data, in)
			chart.Objects = append(chart.Objects, object)
		}
		if err != nil {
			return file, diag.List{diag.Errorf(crd.Locate(api.Place{}), "cannot write %s: %v", crd.Object.Name, err).As("invalid-crd").Fix("check its defaults, examples and limits")}
		}
	}
	var faults diag.List
	if o.Helm {
		file = target.File{Path: path, Comment: mark.Helm}
		file.Data, faults = in.Templates.Execute("helm.yaml.tmpl", path, chart)
	} else {
		file, faults = manifests.Render(in.Templates, "crd.yaml.tmpl", path, objects, o.style(in))
	}
	file.Note = o.markNote()
	return file, append(diags, faults...)
}

func (o *options) style(in *target.Input) kubeyaml.Style {
	switch {
	case in.ControllerGen != nil:
		return kubeyaml.ControllerGen
	case o.Layout == "yq":
		return kubeyaml.YQ
	}
	return kubeyaml.Portable
}

// encodeFitted gives a CRD's JSON. One that is too large is fitted, or warned of.
func (o *options) encodeFitted(crd *api.Manifest, in *target.Input) (data []byte, diags diag.List, err error) {
	data, err = encode(crd.Object, crd.StatesPreserve)
	size, limit := appliedSize(crd.Object, data), applyLimit
	if o.Helm {
		size += o.helmSize(data, in.Patches.Expressions)
	}
	if o.Helm && o.Fit { // the values may add labels and annotations
		limit -= patchRoom
	}
	switch {
	case err != nil || size <= limit:
	case o.Fit:
		var fitted *apiextensionsv1.CustomResourceDefinition
		fitted, diags = fit(crd, size)
		if fitted != crd.Object {
			data, err = encode(fitted, crd.StatesPreserve)
		}
	default:
		diags.Add(diag.Warnf(crd.Locate(api.Place{}), "%s takes %d bytes as JSON, and `kubectl apply` refuses more than %d", crd.Object.Name, size, applyLimit).As("crd-size").
			Fix("drop only as many descriptions as needed with %s, or shorten all with %s; or install it with `kubectl apply --server-side`", in.Option("fit", ""), in.Option("maxDescLen", "N")))
	}
	return data, diags, err
}

// encode leaves out the status, which belongs to the server.
func encode(object *apiextensionsv1.CustomResourceDefinition, statesPreserve bool) ([]byte, error) {
	type spec struct {
		apiextensionsv1.CustomResourceDefinitionSpec
		PreserveUnknownFields *bool `json:"preserveUnknownFields,omitempty"`
	}
	var preserve *bool
	if statesPreserve || object.Spec.PreserveUnknownFields {
		preserve = &object.Spec.PreserveUnknownFields
	}
	return json.Marshal(struct {
		APIVersion string            `json:"apiVersion"`
		Kind       string            `json:"kind"`
		Metadata   metav1.ObjectMeta `json:"metadata"`
		Spec       spec              `json:"spec"`
	}{apiextensionsv1.SchemeGroupVersion.String(), "CustomResourceDefinition", object.ObjectMeta, spec{object.Spec, preserve}})
}
