// Package property generates Go and TypeScript from random schemas with hostile names and descriptions.
package property

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/roundtrip"
)

// The schemas of the tame group hold only what markers can say.
const tame, wild = "tame.example.com", "3-wild.example.com"

var kinds = []string{"A", "AList2", "ASpec", "Error", "Resource", "Record", "Object", "String", "ObjectMeta", "EmptyObject", "Group", "Kind"}

type batch struct {
	file            string
	crds, manifests []object
}

// newBatch makes the same CRDs and manifests for the same seed: CRD2X_SEED, or else 1.
func newBatch(t *testing.T) batch {
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("CRD2X_SEED"), "1"), 10, 64)
	harness.Must(t, err)
	t.Logf("CRD2X_SEED=%d", seed)
	b := batch{file: filepath.Join(t.TempDir(), "crds.json")}
	random := rand.New(rand.NewPCG(seed, 0))
	for _, group := range []string{tame, wild} {
		m := maker{random, group == wild}
		for i, kind := range kinds {
			schema := m.structure(4)
			schema["properties"].(object)["spec"], schema["description"] = m.structure(4), m.text()
			mustBeStructural(t, schema)
			plural := fmt.Sprintf("things%d", i)
			b.crds = append(b.crds, object{
				"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": plural + "." + group},
				"spec": object{"group": group, "scope": "Cluster", "names": object{"kind": kind, "plural": plural},
					"versions": []any{object{"name": "v1", "served": true, "storage": true, "schema": object{"openAPIV3Schema": schema}}}},
			})
			for range 6 {
				manifest := m.objectValue(schema, false)
				manifest["apiVersion"], manifest["kind"], manifest["metadata"] = group+"/v1", kind, object{"name": "a"}
				b.manifests = append(b.manifests, manifest)
			}
		}
	}
	harness.Write(t, filepath.Dir(b.file), "crds.json", encode(t, object{"apiVersion": "v1", "kind": "List", "items": b.crds}))
	return b
}

func encode[T any](t *testing.T, value T) string {
	text, err := json.MarshalIndent(value, "", " ")
	harness.Must(t, err)
	return string(text)
}

func mustBeStructural(t *testing.T, schema object) {
	var external apiextensionsv1.JSONSchemaProps
	var internal apiextensions.JSONSchemaProps
	harness.Must(t, json.Unmarshal([]byte(encode(t, schema)), &external))
	harness.Must(t, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&external, &internal, nil))
	s, err := structural.NewStructural(&internal)
	harness.Must(t, err)
	harness.Must(t, structural.ValidateStructural(nil, s).ToAggregate())
}

func TestGo(t *testing.T) {
	t.Parallel()
	b, dir := newBatch(t), harness.Module(t, roundtrip.ModulePath)
	if warnings := roundtrip.Generate(t, dir, "gen", b.file); strings.Contains(warnings, " of "+tame) {
		t.Errorf("markers should say all of %s:\n%s", tame, warnings)
	}
	roundtrip.Values(t, dir, b.manifests, nil)
	harness.Run(t, dir, "go", "vet", "./gen/...")

	// The wild group need only give CRDs at all. A description that became a marker would show in the tame one.
	for _, d := range roundtrip.CRDs(t, dir, "gen", b.crds) {
		if d.Path[0] != wild {
			t.Errorf("in the CRD, %s", d)
		}
	}
}

func TestTypeScript(t *testing.T) {
	t.Parallel()
	b, dir := newBatch(t), harness.NodeProject(t)
	harness.CRD2X(t, dir, "ts", b.file, "-o", "gen")
	use := `import type { ResourceMap } from "./gen/index.js";` + "\n"
	for i, manifest := range b.manifests {
		use += fmt.Sprintf("export const value%d: ResourceMap[\"%s/%s\"] = %s;\n", i, manifest["apiVersion"], manifest["kind"], encode(t, manifest))
	}
	harness.Write(t, dir, "use.ts", use)
	harness.Write(t, dir, "tsconfig.json", `{"compilerOptions": {"strict": true, "noEmit": true, "target": "es2022", "lib": ["es2022"], "types": [],
		"module": "nodenext", "exactOptionalPropertyTypes": true, "verbatimModuleSyntax": true, "noUnusedLocals": true}}`)
	harness.TSC(t, dir, "typescript")
}
