package defaults

import (
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/roundtrip"
)

type object = roundtrip.Object

func TestDefaultsEqualTheServers(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)

	t.Run("markers", func(t *testing.T) {
		t.Parallel()
		dir := harness.CaseModule(t, "defaults/markers")
		harness.Write(t, dir, "api/v1/register.go", boilerScheme)
		harness.CRD2X(t, dir, "deepcopy", "./api/...")
		harness.CRD2X(t, dir, "defaults", "--strict", "./api/...")
		harness.CRD2X(t, dir, "crd", "./api/...", "-o", "crds")
		api := install(t, server, filepath.Join(dir, "crds/*.yaml"))
		api.compare(t, dir, []string{"example.com/case/api/v1"}, roundtrip.Documents(t, "testdata/boilers.yaml"))
	})

	fromCRDs := func(t *testing.T, crds, examples string) installed {
		dir := harness.Module(t, roundtrip.ModulePath)
		roundtrip.Generate(t, dir, "gen", crds)
		harness.CRD2X(t, dir, "defaults", "--strict", crds, "-o", "gen")
		api := install(t, server, crds)
		api.compare(t, dir, strings.Fields(harness.Run(t, dir, "go", "list", "./gen/...")), roundtrip.Documents(t, examples))
		return api
	}
	t.Run("CRD", func(t *testing.T) {
		t.Parallel()
		fromCRDs(t, harness.Path("testdata/defaults/crd/crd.yaml"), "testdata/radiators.yaml")
	})

	t.Run("corpus", func(t *testing.T) {
		t.Parallel()
		for _, project := range harness.Corpus(t) {
			t.Run(filepath.Base(project), func(t *testing.T) {
				t.Parallel()
				fromCRDs(t, filepath.Join(project, "crds/*.yaml"), filepath.Join(project, "examples/*.yaml"))
			})
		}
	})
}

// The projects' own Go types have fields without pointers, which types made from CRDs do not.
func TestRealMarkersEqualTheServers(t *testing.T) {
	t.Parallel()
	projects := harness.Corpus(t)
	server := apiserver.Start(t)
	for name, importPath := range map[string]string{
		"gateway-api":         "sigs.k8s.io/gateway-api/apis/v1",
		"prometheus-operator": "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			at := slices.IndexFunc(projects, func(project string) bool { return filepath.Base(project) == name })
			if at < 0 {
				t.Skip("the corpus lacks this project")
			}
			dir := harness.Module(t, "example.com/case")
			harness.Write(t, dir, "api/doc.go", fmt.Sprintf(realScheme, importPath))
			harness.CRD2X(t, dir, "defaults", "--strict", "./api")
			harness.CRD2X(t, dir, "crd", importPath, "-o", "crds", "--no-validate")
			api := install(t, server, filepath.Join(dir, "crds/*.yaml"))
			examples := slices.DeleteFunc(roundtrip.Documents(t, filepath.Join(projects[at], "examples/*.yaml")), func(example object) bool {
				return api.address(example) == ""
			})
			api.compare(t, dir, []string{"example.com/case/api"}, examples)
		})
	}
}

const realScheme = `// +k8s:defaulter-gen=TypeMeta
// +k8s:defaulter-gen-input=%s

package api

import v1 %[1]q

var AddToScheme = v1.AddToScheme
`

const boilerScheme = `package v1

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(schema.GroupVersion{Group: "example.com", Version: "v1"}, &Boiler{})
	return nil
}
`

// installed is a server with the address of each apiVersion and kind.
type installed struct {
	server    *apiserver.Server
	addresses map[string]string
}

func (i installed) address(manifest object) string {
	return i.addresses[fmt.Sprint(manifest["apiVersion"], " ", manifest["kind"])]
}

// install serves CRDs without their subresources, since the server drops the status of a new object otherwise.
func install(t *testing.T, server *apiserver.Server, glob string) installed {
	t.Helper()
	api, dir := installed{server, map[string]string{}}, t.TempDir()
	for _, document := range roundtrip.Documents(t, glob) {
		crd := unstructured.Unstructured{Object: document}
		if crd.GetKind() != "CustomResourceDefinition" {
			continue
		}
		crd.SetAnnotations(map[string]string{"api-approved.kubernetes.io": "unapproved, for a test"})
		spec := document["spec"].(object)
		names := spec["names"].(object)
		delete(spec, "conversion")
		spec["scope"] = "Cluster"
		for _, version := range spec["versions"].([]any) {
			delete(version.(object), "subresources")
			apiVersion := fmt.Sprint(spec["group"], "/", version.(object)["name"])
			api.addresses[fmt.Sprint(apiVersion, " ", names["kind"])] = path.Join("/apis", apiVersion, names["plural"].(string))
		}
		harness.Write(t, dir, crd.GetName()+".json", harness.JSON(t, document))
	}
	server.Install(t, filepath.Join(dir, "*.json"))
	return api
}

// compare has the server default what a typed client would send, and holds the packages' functions to the result.
func (i installed) compare(t *testing.T, dir string, packages []string, manifests []object) {
	t.Helper()
	client, changed, values := i.server.Connect(t), 0, 0
	for n, reply := range applyDefaults(t, dir, packages, manifests) {
		sent := reply["Sent"].(object)
		sent["metadata"] = object{"name": "a"}
		_, sendsStatus := sent["status"]
		hasZeroStatus := sendsStatus && manifests[n]["status"] == nil // which only the subresource would let through
		if hasZeroStatus {
			delete(sent, "status")
		}
		response := client.Send(http.MethodPost, i.address(sent)+"?dryRun=All", sent)
		if !response.OK() {
			t.Errorf("manifest %d: %d %s", n, response.Code, response.Body)
			continue
		}
		var stored object
		harness.Must(t, json.Unmarshal(response.Body, &stored))
		defaulted := reply["Defaulted"].(object)
		if hasZeroStatus {
			delete(stored, "status")
			delete(defaulted, "status")
		}
		for _, d := range differences(stored, defaulted) {
			t.Errorf("manifest %d, a %s, from the server's to ours: %s", n, sent["kind"], d)
		}
		if filled := len(differences(sent, stored)); filled > 0 {
			changed, values = changed+1, values+filled
		}
	}
	t.Logf("%d objects were compared, and the server filled %d values into %d of them", len(manifests), values, changed)
}

func differences(was, is object) []roundtrip.Difference {
	return slices.DeleteFunc(roundtrip.Differences(was, is, nil), func(d roundtrip.Difference) bool {
		isPrunedNull := d.Was == nil && d.Is == roundtrip.Absent || d.Was == roundtrip.Absent && d.Is == nil
		return d.Path[0] == "metadata" || isPrunedNull || isRespeltDuration(d)
	})
}

// isRespeltDuration accepts that metav1.Duration writes 90s as 1m30s.
func isRespeltDuration(d roundtrip.Difference) bool {
	length, err := time.ParseDuration(fmt.Sprint(d.Was))
	return err == nil && d.Is == length.String()
}

// applyDefaults returns each manifest as Go writes it before (Sent) and after defaulting (Defaulted).
func applyDefaults(t *testing.T, dir string, packages []string, manifests []object) (replies []object) {
	t.Helper()
	var imports, adders strings.Builder
	for i, importPath := range packages {
		fmt.Fprintf(&imports, "import p%d %q\n", i, importPath)
		fmt.Fprintf(&adders, "p%d.AddToScheme, p%[1]d.RegisterDefaults, ", i)
	}
	harness.Must(t, os.CopyFS(filepath.Join(dir, "probe"), os.DirFS("testdata/manifests")))
	harness.Write(t, dir, "probe/builder.go", "package main\nimport \"k8s.io/apimachinery/pkg/runtime\"\n"+imports.String()+"var builder = runtime.SchemeBuilder{"+adders.String()+"}\n")
	harness.Write(t, dir, "manifests.json", harness.JSON(t, manifests))
	harness.Must(t, json.Unmarshal([]byte(harness.Run(t, dir, "go", "run", "./probe", "manifests.json")), &replies))
	if len(replies) != len(manifests) || len(replies) == 0 {
		t.Fatalf("%d replies to %d manifests", len(replies), len(manifests))
	}
	return replies
}
