// Package gotypes compiles and runs what `crd2x go` makes.
package gotypes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/roundtrip"
)

var (
	cases = harness.Path("testdata/cases/*/crd.yaml")
	edges = testdata("edges.yaml")
)

func testdata(name string) string { return harness.Path("e2e/gotypes/testdata/" + name) }

func generateCases(t *testing.T) string {
	dir := harness.Module(t, roundtrip.ModulePath)
	roundtrip.Generate(t, dir, "gen", cases, edges)
	return dir
}

func TestValuesComeBack(t *testing.T) {
	t.Parallel()
	dir := generateCases(t)
	manifests := append(roundtrip.Documents(t, harness.Path("testdata/cases/*/valid.yaml")), roundtrip.Documents(t, testdata("manifests.yaml"))...)
	roundtrip.Values(t, dir, manifests, func(d roundtrip.Difference) bool {
		isOptionalWithoutDefault := slices.Contains([]string{"lit", "litAt", "wick", "panes"}, d.Key())
		return isOptionalWithoutDefault && d.Was == nil && d.Is == roundtrip.Absent
	})
	harness.Run(t, dir, "go", "vet", "./gen/...")
}

func TestTypesWithControllerRuntime(t *testing.T) {
	t.Parallel()
	dir := generateCases(t)
	server := apiserver.Start(t)
	server.Install(t, edges, harness.Path("testdata/cases/preserve-unknown-fields/crd.yaml"), harness.Path("testdata/cases/metadata-constraint/crd.yaml"))
	harness.Must(t, os.CopyFS(filepath.Join(dir, "use"), os.DirFS(testdata("use"))))
	harness.RunWith(t, []string{"TEST_KUBECONFIG=" + server.Kubeconfig(t)}, dir, "go", "test", "-count=1", "-vet=off", "-timeout=3m", "./use")
}

func TestDeprecatedAndUnservedVersions(t *testing.T) {
	t.Parallel()
	dir := generateCases(t)
	if text := harness.Read(t, dir, "gen/example.com/v1beta1/types.go"); !strings.Contains(text, "//\n// Deprecated: ") {
		t.Errorf("Ferry of v1beta1 is not marked as deprecated:\n%s", text)
	}
	if _, err := os.Stat(filepath.Join(dir, "gen/example.com/v1alpha1")); err == nil {
		t.Error("the unserved version has a package")
	}
}

func TestAnotherGroupMovesNothing(t *testing.T) {
	t.Parallel()
	dir := harness.Module(t, roundtrip.ModulePath)
	names := harness.Path("testdata/cases/group-names/crd.yaml")
	roundtrip.Generate(t, dir, "gen", names)
	harness.CRD2X(t, dir, "go", names, "-o", "gen", "--only", "go.garden.example.com", "--check")
}

func TestTypesOfTheUser(t *testing.T) {
	t.Parallel()
	dir := harness.Module(t, roundtrip.ModulePath)
	harness.Write(t, dir, "gen/edges.example.com/v1/own.go", "package v1\n\ntype Steps struct {\n\tHold *int64 `json:\"hold\"`\n\tSteps []string `json:\"steps\"`\n}\n")
	harness.CRD2X(t, dir, "go", edges, "-o", "gen", "--only", "Kiln", "--strict", "--markers=false",
		"--type", "Kiln.spec.pod=k8s.io/api/core/v1.PodSpec", "--type", "Kiln.spec.extras=map[string]any", "--type", "Kiln.spec.schedule=Steps",
		"--type", "Kiln.spec.shelves[]=encoding/json.RawMessage", "--type", "Kiln.status.firedAt=string", "--type", "Kiln.spec.marks=k8s.io/api/core/v1.ResourceList")
	if text := harness.Read(t, dir, "gen/edges.example.com/v1/types.go"); !strings.Contains(text, "Pod *corev1.PodSpec") || strings.Contains(text, "// +") {
		t.Errorf("want corev1.PodSpec and no markers:\n%s", text)
	}
	harness.Write(t, dir, "kiln.yaml", `apiVersion: edges.example.com/v1
kind: Kiln
metadata: {name: a}
spec: {pod: {containers: [{name: a, resources: {}}]}, extras: {a: {b: [c]}}, schedule: {hold: 1, steps: [up]}, shelves: [top], marks: {cpu: 500m}}
status: {firedAt: "2020-01-02T03:04:05.678+01:00"}
`)
	roundtrip.Values(t, dir, roundtrip.Documents(t, filepath.Join(dir, "kiln.yaml")), nil)
}

func TestOpenAPI(t *testing.T) {
	t.Parallel()
	dir := harness.Module(t, roundtrip.ModulePath)
	clientGo := strings.TrimSpace(harness.Run(t, dir, "go", "list", "-m", "-f", "{{.Dir}}", "k8s.io/client-go"))
	if warnings := roundtrip.Generate(t, dir, "gen", testdata("openapi.yaml"), filepath.Join(clientGo, "openapi/openapitest/testdata/apis__apps__v1_openapi.json")); warnings != "" {
		t.Error(warnings)
	}
	roundtrip.Values(t, dir, roundtrip.Documents(t, testdata("openapi-manifests.yaml")), nil)
	harness.Run(t, dir, "go", "vet", "./gen/...")
}
