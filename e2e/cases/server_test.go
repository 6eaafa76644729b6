// Package cases holds the small inputs under testdata/cases, and the TypeScript made from them, to the API server's verdicts.
package cases

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// documents reads the files of one name in all cases.
func documents(t *testing.T, name string) []*unstructured.Unstructured {
	files, err := filepath.Glob(harness.Path("testdata/cases/*/" + name))
	harness.Must(t, err)
	var all []*unstructured.Unstructured
	for _, file := range files {
		for text := range strings.SplitSeq(harness.Read(t, file), "\n---\n") {
			data, err := yaml.YAMLToJSON([]byte(text))
			harness.Must(t, err)
			doc := &unstructured.Unstructured{}
			harness.Must(t, json.Unmarshal(data, doc))
			all = append(all, doc)
		}
	}
	return all
}

// The other tests take valid.yaml and invalid.yaml on trust. This one asks the server.
func TestServerAgreesWithTheCases(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	server.Install(t, harness.Path("testdata/cases/*/crd.yaml"))
	create := func(doc *unstructured.Unstructured) error {
		for _, crd := range documents(t, "crd.yaml") {
			spec := func(path ...string) string {
				text, _, _ := unstructured.NestedString(crd.Object, append([]string{"spec"}, path...)...)
				return text
			}
			if kind := doc.GroupVersionKind(); spec("group") == kind.Group && spec("names", "kind") == kind.Kind {
				namespace := map[string]string{"Namespaced": "default"}[spec("scope")]
				_, err := dynamic.NewForConfigOrDie(server.Config).Resource(kind.GroupVersion().WithResource(spec("names", "plural"))).Namespace(namespace).
					Create(t.Context(), doc, metav1.CreateOptions{DryRun: []string{"All"}, FieldValidation: "Strict"})
				return err
			}
		}
		t.Fatalf("no CRD for %s", doc.GetKind())
		return nil
	}
	for _, doc := range documents(t, "valid.yaml") {
		if err := create(doc); err != nil {
			t.Errorf("refused %s %s: %v", doc.GetKind(), doc.GetName(), err)
		}
	}
	for _, doc := range documents(t, "invalid.yaml") {
		if err := create(doc); !apierrors.IsInvalid(err) && !apierrors.IsBadRequest(err) {
			t.Errorf("%s %s: got %v, want a refusal", doc.GetKind(), doc.GetName(), err)
		}
	}
}
