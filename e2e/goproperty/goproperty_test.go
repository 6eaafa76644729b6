// Package goproperty holds what crd2x makes of random Go API packages to what encoding/json does with them.
//
// CRD2X_GO_TYPES=SEED,COUNT picks another batch, and `go test -artifacts` keeps the packages.
package goproperty

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

const (
	typesPerGroup = 250
	// unoptimized code compiles sooner.
	unoptimized = "-gcflags=" + modulePath + "/...=-N -l"
)

func TestRandomTypes(t *testing.T) {
	var seed uint64
	var count int
	_, err := fmt.Sscanf(cmp.Or(os.Getenv("CRD2X_GO_TYPES"), "1,250"), "%d,%d", &seed, &count)
	harness.Must(t, err)

	dir, node := t.ArtifactDir(), harness.NodeProject(t)
	harness.Must(t, os.CopyFS(dir, os.DirFS(harness.Module(t, modulePath))))
	harness.Must(t, os.CopyFS(dir, os.DirFS("testdata")))
	a := &author{Rand: rand.New(rand.NewPCG(seed, 0))}
	var groups, inputs []string
	for a.count < count {
		group := fmt.Sprintf("g%d", len(groups))
		a.writeGroup(t, dir, group, min(typesPerGroup, count-a.count))
		groups, inputs = append(groups, group), append(inputs, "./api/"+group+"/v1", "./api/"+group+"/marked")
	}
	for _, args := range [][]string{{"deepcopy"}, {"crd", "-o", "crds"}, {"client", "-o", "client"}, {"jsonschema", "-o", filepath.Join(node, "gen")}} {
		harness.CRD2X(t, dir, append(args, inputs...)...)
	}

	harness.Write(t, dir, "check/groups.go", groupsFile(groups, seed))
	t.Log(harness.Run(t, dir, "go", "run", unoptimized, "./check", node))
	t.Run("API server", func(t *testing.T) {
		for _, group := range groups {
			admit(t, filepath.Join(dir, "crds", group+".example.com_things.yaml"), filepath.Join(node, group+".jsonl"))
		}
	})
	t.Run("JSON Schema", func(t *testing.T) {
		harness.Write(t, node, "judge.js", harness.Read(t, "testdata/judge.js"))
		harness.Run(t, node, "node", append([]string{"judge.js"}, groups...)...)
	})
	t.Run("the client compiles", func(t *testing.T) { harness.Run(t, dir, "go", "build", unoptimized, "./client/...") })
}

func groupsFile(groups []string, seed uint64) string {
	var imports, list strings.Builder
	for _, group := range groups {
		fmt.Fprintf(&imports, "import %s \"%s/api/%[1]s/v1\"\nimport apply%[1]s \"%[2]s/client/applyconfiguration/%[1]s/v1\"\n", group, modulePath)
		fmt.Fprintf(&list, "{%q, &%[1]s.Thing{}, apply%[1]s.Thing(\"a\", \"b\")},\n", group)
	}
	return fmt.Sprintf("package main\n%s\nconst seed = %d\nvar groups = []group{\n%s}\n", &imports, seed, &list)
}

// admit runs the API server's pruning and validation on each line of a file.
func admit(t *testing.T, crdFile, valuesFile string) {
	var crd apiextensionsv1.CustomResourceDefinition
	harness.Must(t, yaml.Unmarshal([]byte(harness.Read(t, crdFile)), &crd))
	var props apiextensions.JSONSchemaProps
	harness.Must(t, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(crd.Spec.Versions[0].Schema.OpenAPIV3Schema, &props, nil))
	structural, err := schema.NewStructural(&props)
	harness.Must(t, err)
	harness.Must(t, schema.ValidateStructural(nil, structural).ToAggregate())
	validator, _, err := validation.NewSchemaValidator(&props)
	harness.Must(t, err)
	for line := range strings.Lines(harness.Read(t, valuesFile)) {
		var object map[string]any
		harness.Must(t, json.Unmarshal([]byte(line), &object))
		for _, path := range pruning.PruneWithOptions(object, structural, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}) {
			t.Errorf("the server prunes %s", path)
		}
		for _, fault := range validation.ValidateCustomResource(nil, object, validator) {
			t.Errorf("the server refuses %v", fault)
		}
		if t.Failed() {
			return
		}
	}
}
