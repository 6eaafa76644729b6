package crds

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func parseCRD(t *testing.T, text string) *apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	crd := &apiextensionsv1.CustomResourceDefinition{}
	harness.Must(t, yaml.UnmarshalStrict([]byte(text), crd))
	return crd
}

// storesSpec creates a resource of example.com/v1, and compares the spec that the server keeps with want.
func storesSpec(t *testing.T, server *apiserver.Server, kind, spec, want string) {
	t.Helper()
	var sent, wanted unstructured.Unstructured
	const manifest = "{apiVersion: example.com/v1, kind: %s, metadata: {name: a}, spec: %s}"
	harness.Must(t, yaml.Unmarshal(fmt.Appendf(nil, manifest, kind, spec), &sent))
	harness.Must(t, yaml.Unmarshal(fmt.Appendf(nil, manifest, kind, want), &wanted))
	resource := schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: strings.ToLower(kind) + "s"}
	stored, err := dynamic.NewForConfigOrDie(server.Config).Resource(resource).Namespace("default").Create(t.Context(), &sent, metav1.CreateOptions{})
	harness.Must(t, err)
	if got := stored.Object["spec"]; !reflect.DeepEqual(got, wanted.Object["spec"]) {
		t.Errorf("%s: the server kept %v, want %s", kind, got, want)
	}
}

func TestOnServer(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	t.Run("values", func(t *testing.T) { keepsValues(t, server) })
	t.Run("the size warning agrees with kubectl to the byte", func(t *testing.T) { warnsOfSizeAsKubectlRefuses(t, server) })
	t.Run("the fitted corpus installs with kubectl apply", func(t *testing.T) { appliesFittedCorpus(t, server) })
}

func keepsValues(t *testing.T, server *apiserver.Server) {
	install := func(t *testing.T, dir string, args ...string) {
		out := t.TempDir()
		harness.CRD2X(t, dir, append([]string{"crd", "-o", out}, args...)...)
		server.Install(t, filepath.Join(out, "*.yaml"))
	}
	for _, c := range []struct{ input, flag, kind, spec, want string }{
		{input: "go-embedded-pod-template", flag: "--fit", kind: "Caravan", spec: "{lead: {metadata: {labels: {a: b}, annotations: {c: d}}}}"},
		{input: "go-recursive-type", flag: "--cut-recursion", kind: "Orchard", spec: "{trunk: {name: a, forks: [{name: b, forks: [{name: c}]}], grafts: {g: {scion: {name: d}}}}}"},
		{input: "go-generics", kind: "Gauge", spec: "{safe: {low: 1}, grades: [{low: a}], last: {tag: psi, values: [2]}, nested: {low: [x]}}"},
		{input: "go-marker-values", kind: "Easel", spec: "{view: 2d, lamp: '='}", want: "{view: 2d, lamp: '=', frame: {depth: 2}, brushes: [], paints: [red, blue]}"},
	} {
		t.Run(c.input, func(t *testing.T) {
			install(t, harness.CaseModule(t, "cases/"+c.input), strings.Fields("./api/... "+c.flag)...)
			if c.want == "" {
				c.want = c.spec
			}
			storesSpec(t, server, c.kind, c.spec, c.want)
		})
	}
	t.Run("v1beta1 keeps unknown fields", func(t *testing.T) {
		install(t, harness.Path("testdata/crd/v1beta1"), "crds.yaml")
		const spec = "{wood: oak, size: 3, hoops: [{iron: true}, 4], unknown: {deep: [1]}}"
		storesSpec(t, server, "Barrel", spec, spec)
	})
	t.Run("what crd2x refuses the server refuses", func(t *testing.T) {
		out := t.TempDir()
		harness.CRD2X(t, harness.Path("testdata/crd/refused-yaml"), "crd", "crds.yaml", "-o", out, "--no-validate")
		for name, text := range readTree(t, out) {
			_, err := clientset.NewForConfigOrDie(server.Config).ApiextensionsV1().CustomResourceDefinitions().Create(t.Context(), parseCRD(t, text), metav1.CreateOptions{})
			if !apierrors.IsInvalid(err) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	})
}

func TestFitDropsImportedDescriptionsFirst(t *testing.T) {
	t.Parallel()
	dir := harness.CaseModule(t, "cases/go-embedded-pod-template")
	said, ok := try(t, dir, "crd", "./api/...", "-o", "whole")
	if !ok || !regexp.MustCompile(`warning: .* takes \d{6} bytes .* 262144(?s:.*)--fit.*--server-side`).MatchString(said) {
		t.Errorf("the warning lacks the size or the remedies:\n%s", said)
	}
	// A CRD file does not say which types are imported, and must come out as well.
	for _, input := range []string{"./api/...", "whole"} {
		harness.CRD2X(t, dir, "crd", input, "-o", "fitted", "--fit", "--strict")
		text := harness.Read(t, dir, "fitted/example.com_caravans.yaml")
		for _, own := range []string{"Lead runs first.", "Middle runs second.", "Rear runs last.", "Caravan is an example resource.", "List of containers belonging to the pod."} {
			if !strings.Contains(text, own) {
				t.Errorf("%s: %q was dropped", input, own)
			}
		}
		if top := parseCRD(t, text).Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["metadata"]; len(top.Properties) > 0 {
			t.Errorf("%s: the top-level metadata is not bare", input)
		}
	}
}

func warnsOfSizeAsKubectlRefuses(t *testing.T, server *apiserver.Server) {
	const limit = 262144
	server.RequireFull(t)
	kubeconfig := server.Kubeconfig(t)
	for _, annotations := range []string{"{}", "{a: b}"} {
		dir := t.TempDir()
		generate := func(length int) string {
			harness.Write(t, dir, "crd.yaml", strings.Replace(patchable, "metadata:\n", "metadata:\n  annotations: "+annotations+"\n", 1)+
				"    schema: {openAPIV3Schema: {type: object, description: \"<é>\\n"+strings.Repeat("x", length)+"\"}}\n")
			said, _ := try(t, dir, "crd", "crd.yaml", "-o", "out")
			return said
		}
		size, err := strconv.Atoi(regexp.MustCompile(`takes (\d+) bytes`).FindStringSubmatch(generate(limit))[1])
		harness.Must(t, err)
		for over := range 2 {
			isWarned := generate(limit-(size-limit)+over) != ""
			said, err := exec.Command(apiserver.Asset("kubectl"), "--kubeconfig", kubeconfig, "--cache-dir", filepath.Join(dir, "cache"),
				"apply", "--dry-run=server", "-f", filepath.Join(dir, "out")).CombinedOutput()
			if isWarned != (over == 1) || (err != nil) != (over == 1) {
				t.Errorf("%d bytes over: crd2x warned: %v; kubectl said: %.300s", over, isWarned, said)
			}
		}
	}
}

func keepsTheSpecs(t *testing.T, files ...string) {
	for _, file := range files {
		out := t.TempDir()
		harness.CRD2X(t, ".", "crd", file, "-o", out)
		want := parseCRD(t, harness.Read(t, file))
		got := parseCRD(t, harness.Read(t, out, want.Spec.Group+"_"+want.Spec.Names.Plural+".yaml"))
		if !reflect.DeepEqual(got.Spec, want.Spec) {
			t.Errorf("%s changed on its way through", file)
		}
	}
}

func TestCRDFilesPassThroughUnchanged(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"comment-escaping", "enum-odd-strings", "int-or-string", "multi-version", "nullable", "oneof-required", "regex-dialect", "reserved-words"} {
		keepsTheSpecs(t, harness.Path("testdata/cases/"+name+"/crd.yaml"))
	}
}

func appliesFittedCorpus(t *testing.T, server *apiserver.Server) {
	projects := harness.Corpus(t)
	server.RequireFull(t)
	kubeconfig := server.Kubeconfig(t)
	for _, project := range projects {
		out := t.TempDir()
		said, ok := try(t, project, "crd", "crds", "-o", out, "--fit")
		if !ok {
			t.Fatalf("%s: %s", project, said)
		}
		for name, text := range readTree(t, out) {
			if !strings.Contains(said, "no trimming can fit "+parseCRD(t, text).Name) {
				harness.Run(t, out, apiserver.Asset("kubectl"), "--kubeconfig", kubeconfig, "--cache-dir", filepath.Join(filepath.Dir(kubeconfig), "cache"), "apply", "--dry-run=server", "-f", name)
			}
		}
	}
}
