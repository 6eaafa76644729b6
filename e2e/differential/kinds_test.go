package differential

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

// kind is a CRD with its examples.
type kind struct {
	crd      *apiextensionsv1.CustomResourceDefinition
	examples []*unstructured.Unstructured
}

// loadKinds reads this package's kind, which comes first, and then those of the corpus or else of the small cases.
func loadKinds(t *testing.T) []*kind {
	kinds := readKinds(t, "testdata/crd.yaml", "testdata/valid.yaml")
	if os.Getenv("CRD2X_CORPUS") == "" {
		return append(kinds, readKinds(t, harness.Path("testdata/cases/*/crd.yaml"), harness.Path("testdata/cases/*/valid.yaml"))...)
	}
	for _, project := range harness.Corpus(t) {
		kinds = append(kinds, readKinds(t, filepath.Join(project, "crds", "*.yaml"), filepath.Join(project, "examples", "*.yaml"))...)
	}
	return kinds
}

func readKinds(t *testing.T, crds, examples string) []*kind {
	var kinds []*kind
	for _, sample := range samples.Read(t, crds, true) {
		crd := &apiextensionsv1.CustomResourceDefinition{}
		harness.Must(t, json.Unmarshal(sample.Value, crd))
		if crd.Kind == "CustomResourceDefinition" {
			editSchemas(crd, func(schema *props) { schema.Description = "" }) // which only slow the server
			kinds = append(kinds, &kind{crd: crd})
		}
	}
	for _, sample := range samples.Read(t, examples, true) {
		example := &unstructured.Unstructured{}
		harness.Must(t, example.UnmarshalJSON(sample.Value))
		gvk := example.GroupVersionKind()
		for _, k := range kinds {
			if k.crd.Spec.Group == gvk.Group && k.crd.Spec.Names.Kind == gvk.Kind {
				k.examples = append(k.examples, example)
			}
		}
	}
	return slices.DeleteFunc(kinds, func(k *kind) bool { return len(k.examples) == 0 })
}

func editSchemas(crd *apiextensionsv1.CustomResourceDefinition, edit func(*props)) {
	for _, version := range crd.Spec.Versions {
		editSchema(version.Schema.OpenAPIV3Schema, edit)
	}
}

func editSchema(schema *props, edit func(*props)) {
	edit(schema)
	for name, property := range schema.Properties {
		editSchema(&property, edit)
		schema.Properties[name] = property
	}
	if schema.Items != nil {
		editSchema(schema.Items.Schema, edit)
	}
	if schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil {
		editSchema(schema.AdditionalProperties.Schema, edit)
	}
}

func (k *kind) versions(wanted func(apiextensionsv1.CustomResourceDefinitionVersion) bool) []apiextensionsv1.CustomResourceDefinitionVersion {
	return slices.DeleteFunc(slices.Clone(k.crd.Spec.Versions), func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return !wanted(v) })
}

func (k *kind) storage() apiextensionsv1.CustomResourceDefinitionVersion {
	return k.versions(func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Storage })[0]
}

// path is the address of the kind's objects in a version.
func (k *kind) path(version string) string {
	path := "/apis/" + k.crd.Spec.Group + "/" + version
	if k.crd.Spec.Scope == apiextensionsv1.NamespaceScoped {
		path += "/namespaces/default"
	}
	return path + "/" + k.crd.Spec.Names.Plural
}

// lenient is the CRD with no schema, under which invalid objects can be stored. Its warning shows while it is served.
func (k *kind) lenient() *apiextensionsv1.CustomResourceDefinition {
	crd := *k.crd
	crd.Spec.Versions = []apiextensionsv1.CustomResourceDefinitionVersion{{
		Name: k.storage().Name, Served: true, Storage: true, Deprecated: true, DeprecationWarning: new(lenientWarning),
		Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &props{Type: "object", XPreserveUnknownFields: new(true)}},
	}}
	return &crd
}

const lenientWarning = "lenient"
