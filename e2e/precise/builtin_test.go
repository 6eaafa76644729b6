package precise

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

// Built-in kinds get their defaults from Go code, not from the schemas that name them.
func TestStoredTypesFitBuiltInKinds(t *testing.T) {
	t.Parallel()
	server := apiserver.StartFull(t)
	client := dynamic.NewForConfigOrDie(server.Config)
	var answers []*unstructured.Unstructured
	for _, sample := range samples.Read(t, harness.Path("e2e/precise/testdata/builtin.yaml"), true) {
		var manifest unstructured.Unstructured
		harness.Must(t, manifest.UnmarshalJSON(sample.Value))
		resource, _ := meta.UnsafeGuessKindToResource(manifest.GroupVersionKind())
		created, err := client.Resource(resource).Namespace(manifest.GetNamespace()).Create(t.Context(), &manifest, metav1.CreateOptions{})
		harness.Must(t, err)
		answers = append(answers, created)
	}
	dir := harness.NodeProject(t)
	harness.RunWith(t, []string{"KUBECONFIG=" + server.Kubeconfig(t)}, dir, harness.Binary(t),
		"ts", "--cluster", "--cluster-groups", "core,apps,batch", "--precise", "--client", "-o", "gen")
	compileAsStored(t, dir, answers)
}
