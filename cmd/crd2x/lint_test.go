package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func lintJSON(t *testing.T, files map[string]string, args ...string) (report jsonLint, status int) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	command := crd2x(dir, append([]string{"lint", "--format", "json"}, args...))
	out, err := command.Output()
	if json.Unmarshal(out, &report) != nil {
		t.Fatalf("lint printed %q: %v", out, err)
	}
	return report, command.ProcessState.ExitCode()
}

func TestLintReportsAWaiverThatMatchesNothing(t *testing.T) {
	files := map[string]string{
		"crd.yaml": `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: vms.example.com},
spec: {group: example.com, scope: Cluster, names: {kind: Vm, plural: vms}, versions: [{name: v1, served: true, storage: true,
schema: {openAPIV3Schema: {type: object, properties: {mode: {type: string, enum: [a;b]}}}}}]}}`,
		"crd2x.yaml": `version: 1
inputs: [crd.yaml]
outputs: [{target: ts, out: ts}]
lint:
  waive:
  - {rule: joined-enum, path: Vm.mode, reason: It matches.}
  - {rule: joined-enum, path: Vm.gone, reason: It is stale.}
  - {rule: no-floats, path: Vm, reason: The rule is off.}
  - {rule: crd-size, path: Vm, reason: Another command needs it.}
`,
	}
	report, status := lintJSON(t, files)
	if status != 0 || report.Waived != 1 || len(report.StaleWaivers) != 1 || report.StaleWaivers[0].Line != 7 {
		t.Errorf("got status %d and %+v, want only the waiver on line 7", status, report)
	}
	if report, _ := lintJSON(t, files, "crd.yaml"); len(report.StaleWaivers) > 0 {
		t.Errorf("a part of the API cannot show that a waiver is stale: %+v", report)
	}
}

func TestLintPlacesADependencysFaultAtTheUsersField(t *testing.T) {
	report, status := lintJSON(t, map[string]string{
		"go.mod": "module example.com/app\n\ngo 1.24\n\nrequire (\n\texample.com/dep v0.0.0\n\tk8s.io/apimachinery v0.0.0\n)\n\n" +
			"replace example.com/dep => ./dep\n\nreplace k8s.io/apimachinery => ./machinery\n",
		"machinery/go.mod":                    "module k8s.io/apimachinery\n",
		"machinery/pkg/apis/meta/v1/types.go": "package v1\n\ntype TypeMeta struct{}\n\ntype ObjectMeta struct{}\n",
		"dep/go.mod":                          "module example.com/dep\n",
		"dep/types.go":                        "package dep\n\ntype Disk struct {\n\t// +kubebuilder:validation:Enum=\"a;b\"\n\tMode string `json:\"mode\"`\n}\n",
		"v1/types.go": "// +groupName=example.com\npackage v1\n\nimport \"example.com/dep\"\nimport metav1 \"k8s.io/apimachinery/pkg/apis/meta/v1\"\n\n" +
			"type Vm struct {\n\tmetav1.TypeMeta `json:\",inline\"`\n\tmetav1.ObjectMeta `json:\"metadata\"`\n\tDisk dep.Disk `json:\"disk\"`\n}\n",
	}, "./v1")
	isAtField := func(f jsonLintFinding) bool {
		return f.Rule == "joined-enum" && f.File == "v1/types.go" && f.Line == 10 && f.Path == "disk.mode"
	}
	if status != 1 || !slices.ContainsFunc(report.Findings, isAtField) {
		t.Errorf("got status %d and %+v", status, report.Findings)
	}
}
