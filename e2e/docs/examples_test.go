package docs

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var exampleBlock = regexp.MustCompile("(?s)\\*\\*Example\\*\\*[^\n]*\n\n```yaml\n(.*?)\n```\n")

// submit has the server judge every example in the docs of the inputs, strictly. An example must be accepted unless
// it says what to fill in, and then it must be refused. It returns how many there are of each.
func submit(t *testing.T, server *apiserver.Server, inputs ...string) (accepted, incomplete int) {
	crds, err := clientset.NewForConfigOrDie(server.Config).ApiextensionsV1().CustomResourceDefinitions().List(t.Context(), metav1.ListOptions{})
	harness.Must(t, err)
	for _, page := range files(t, generate(t, inputs...), ".md") {
		for _, block := range exampleBlock.FindAllStringSubmatch(page, -1) {
			var manifest unstructured.Unstructured
			harness.Must(t, yaml.UnmarshalStrict([]byte(block[1]), &manifest))
			kind := manifest.GroupVersionKind()
			for _, crd := range crds.Items {
				if crd.Spec.Group != kind.Group || crd.Spec.Names.Kind != kind.Kind {
					continue
				}
				namespace := ""
				if crd.Spec.Scope == "Namespaced" {
					namespace = "default"
				}
				_, err := dynamic.NewForConfigOrDie(server.Config).Resource(kind.GroupVersion().WithResource(crd.Spec.Names.Plural)).Namespace(namespace).
					Create(t.Context(), &manifest, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
				switch marked := strings.Contains(block[1], "# fill in: "); {
				case err == nil && !marked:
					accepted++
				case err != nil && marked:
					incomplete++
					t.Logf("incomplete:\n%s", block[1])
				default:
					t.Errorf("the server answers %v to\n%s", err, block[1])
				}
			}
		}
	}
	return accepted, incomplete
}

func TestServerAcceptsExamples(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	t.Run("cases", func(t *testing.T) { submitCases(t, server) })
	t.Run("corpus", func(t *testing.T) { submitCorpus(t, server) })
}

func submitCases(t *testing.T, server *apiserver.Server) {
	cases, demanding := caseFile("*"), harness.Path("e2e/docs/testdata/demanding.yaml")
	server.Install(t, cases, demanding)
	if accepted, incomplete := submit(t, server, cases); accepted < 15 || incomplete != 0 {
		t.Errorf("the cases: %d accepted and %d incomplete", accepted, incomplete)
	}
	if accepted, incomplete := submit(t, server, demanding); accepted != 3 || incomplete != 1 {
		t.Errorf("demanding.yaml: %d accepted and %d incomplete, want all accepted but Riddle", accepted, incomplete)
	}
}

func submitCorpus(t *testing.T, server *apiserver.Server) {
	inputs := corpusFolders(t)
	globs := make([]string, len(inputs))
	for i, dir := range inputs {
		globs[i] = filepath.Join(dir, "*")
	}
	server.Install(t, globs...)
	accepted, incomplete := submit(t, server, inputs...)
	t.Logf("%d accepted, %d incomplete", accepted, incomplete)
	if accepted == 0 || incomplete > 0 {
		t.Fail()
	}
}
