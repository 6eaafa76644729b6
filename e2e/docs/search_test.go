package docs

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func TestSearchInChromium(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	chromium, err := exec.LookPath("chromium")
	harness.Must(t, err)
	site := generate(t, "--format", "html", "sigs.k8s.io/gateway-api/apis/v1", mazeAPI(t), atlasCRD(t), harness.Path("e2e/docs/testdata/recursive.json"))
	t.Log(harness.Run(t, ".", "node", "search.js", chromium, site))
}

func TestLongListsInMarkdown(t *testing.T) {
	t.Parallel()
	page := files(t, generate(t, atlasCRD(t)), ".md")["maps.example.com/v1"]
	if want := "**Allowed values:** [30 values](#maps.example.com-v1-"; !strings.Contains(page, want) {
		t.Errorf("the long enum lacks %q:\n%s", want, page)
	}
	if fields := strings.Index(page, "| `optional`"); fields < 0 || strings.Index(page, "Also named") < fields {
		t.Errorf("the other names do not follow the fields:\n%s", page)
	}
}

// mazeAPI has 21 types, and a million paths to the field "exit".
func mazeAPI(t *testing.T) string {
	const depth = 20
	ref := func(i int) string {
		return fmt.Sprintf(`{"$ref": "#/components/schemas/com.example.maps.v2.Room%d"}`, i)
	}
	var rooms strings.Builder
	for i := range depth {
		fmt.Fprintf(&rooms, `"com.example.maps.v2.Room%d": {"type": "object", "properties": {"left": %s, "right": %[2]s}},`, i, ref(i+1))
	}
	dir := t.TempDir()
	harness.Write(t, dir, "maze.json", fmt.Sprintf(`{"openapi": "3.0.0", "info": {"title": "Mazes", "version": "v2"},
"paths": {"/apis/maps.example.com/v2/mazes/{name}": {"get": {"x-kubernetes-action": "get", "x-kubernetes-group-version-kind": %[1]s, "responses": {}}}},
"components": {"schemas": {%[2]s
"com.example.maps.v2.Room%[3]d": {"type": "object", "properties": {"exit": {"type": "string"}}},
"com.example.maps.v2.Maze": {"type": "object", "x-kubernetes-group-version-kind": [%[1]s], "properties": {"spec": %[4]s}}}}}`,
		`{"group": "maps.example.com", "version": "v2", "kind": "Maze"}`, rooms.String(), depth, ref(0)))
	return filepath.Join(dir, "maze.json")
}

// atlasCRD has an enum of 30 values, and five fields that are a SecretKeySelector. A second kind is in a subgroup.
func atlasCRD(t *testing.T) string {
	zones := make([]string, 30)
	for i := range zones {
		zones[i] = fmt.Sprint("zone-", i+1)
	}
	fields := "zone: {type: string, enum: [" + strings.Join(zones, ", ") + "]}"
	for _, name := range []string{"north", "south", "east", "west", "centre"} {
		fields += ", " + name + "Secret: {type: object, required: [key], properties: {key: {type: string}, name: {type: string}, optional: {type: boolean}}}"
	}
	dir := t.TempDir()
	harness.Write(t, dir, "atlas.yaml", `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: atlantes.maps.example.com}
spec:
  group: maps.example.com
  scope: Cluster
  names: {kind: Atlas, plural: atlantes}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {`+fields+`}}}}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: legends.keys.maps.example.com}
spec:
  group: keys.maps.example.com
  scope: Cluster
  names: {kind: Legend, plural: legends}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
`)
	return filepath.Join(dir, "atlas.yaml")
}
