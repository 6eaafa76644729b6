package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	kustomizeschema "sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/crd2x/crd2x/internal/golden"
)

func documentInputs(t *testing.T, patterns ...string) (inputs []string) {
	for _, pattern := range patterns {
		found, err := filepath.Glob(filepath.Join("../../testdata", pattern))
		must(t, err)
		if len(found) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, name := range found {
			name, err = filepath.Abs(name)
			must(t, err)
			inputs = append(inputs, name)
		}
	}
	return inputs
}

// writeValidDocument writes dir/doc/openapi.json, and requires that it is valid and gives itself again.
func writeValidDocument(t *testing.T, dir, input string) {
	execute(t, dir, "crd2x", "openapi", input, "-o", "doc")
	doc, err := openapi3.NewLoader().LoadFromFile(filepath.Join(dir, "doc", "openapi.json"))
	must(t, err)
	if err := doc.Validate(t.Context()); err != nil {
		t.Errorf("%.600v", err)
	}
	execute(t, dir, "crd2x", "openapi", "doc", "-o", "again")
	requireSameTree(t, dir, "doc", "again")
}

func requireSameTree(t *testing.T, dir, a, b string) {
	want, got := golden.ReadTree(t, filepath.Join(dir, a)), golden.ReadTree(t, filepath.Join(dir, b))
	if len(want) == 0 || len(want) != len(got) {
		t.Fatalf("%s has %d files and %s has %d", a, len(want), b, len(got))
	}
	for name, data := range want {
		if string(got[name]) != string(data) {
			t.Errorf("%s differs between %s and %s", name, a, b)
		}
	}
}

func TestDocumentReadsBackAsItsCRDs(t *testing.T) {
	// docs/openapi.md lists why diff reports these.
	knownChanges := map[string][]string{
		"implied-by-branches": {"enum-narrowed", "required-added", "validation-loosened"},
		"value-kinds":         {"schema-respelt"},
	}
	inputs := documentInputs(t, "cases/*/crd.yaml", "openapi/document/crd.yaml")
	if corpus := os.Getenv("CRD2X_CORPUS"); corpus != "" {
		projects, err := filepath.Glob(filepath.Join(corpus, "*", "crds"))
		must(t, err)
		inputs = append(inputs, projects...)
	}
	for _, input := range inputs {
		name := filepath.Base(filepath.Dir(input))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			writeValidDocument(t, dir, input)
			for _, target := range []string{"ts", "jsonschema"} {
				execute(t, dir, "crd2x", target, input, "-o", target+"-from-crds")
				execute(t, dir, "crd2x", target, "doc", "-o", target+"-from-doc")
				requireSameTree(t, dir, target+"-from-crds", target+"-from-doc")
			}
			out, _ := crd2x(dir, []string{"diff", "doc", "--against", input, "--format", "json"}).Output() // a change sets the exit status
			var report struct {
				Changes []struct{ Rule, Path string }
			}
			must(t, json.Unmarshal(out, &report))
			for _, change := range report.Changes {
				if !slices.Contains(knownChanges[name], change.Rule) {
					t.Errorf("diff reports %s at %s", change.Rule, change.Path)
				}
			}
		})
	}
}

func TestDocumentFromOtherDocuments(t *testing.T) {
	for _, input := range documentInputs(t, "inputs/kubernetes/apps.yaml", "inputs/kubernetes/core.json", "inputs/plain/garden.yaml") {
		t.Run(filepath.Base(input), func(t *testing.T) { writeValidDocument(t, t.TempDir(), input) })
	}
}

func TestDocumentFromGo(t *testing.T) {
	dir := t.TempDir()
	golden.WriteTree(t, dir, golden.Module(t, "example.com/recursive"))
	golden.WriteTree(t, filepath.Join(dir, "api"), golden.ReadTree(t, documentInputs(t, "cases/go-recursive-type/api")[0]))
	writeValidDocument(t, dir, "./api/...")
}

func TestKustomizeMergesListsByKey(t *testing.T) {
	dir := t.TempDir()
	execute(t, dir, "crd2x", "openapi", documentInputs(t, "openapi/document/crd.yaml")[0], "--kustomize", "-o", ".")
	const vm = "{apiVersion: my-co.example.com/v1, kind: Vm, metadata: {name: a}, spec: "
	golden.WriteTree(t, dir, map[string][]byte{
		"base.yaml":  []byte(vm + "{disks: [{name: root, size: 1}, {name: data, size: 2}], tags: [old], args: [old]}}"),
		"patch.yaml": []byte(vm + "{disks: [{name: data, size: 3}], tags: [new], args: [new]}}"),
	})
	build := func(more string) string {
		defer kustomizeschema.ResetOpenAPI()
		golden.WriteTree(t, dir, map[string][]byte{"kustomization.yaml": []byte("resources: [base.yaml]\npatches: [{path: patch.yaml}]\n" + more)})
		objects, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), dir)
		must(t, err)
		built, err := objects.Resources()[0].MarshalJSON()
		must(t, err)
		return string(built)
	}
	if got := build(""); strings.Contains(got, "root") {
		t.Errorf("kustomize merges even without the document: %s", got)
	}
	const want = `"spec":{"args":["new"],"disks":[{"name":"data","size":3},{"name":"root","size":1}],"tags":["new","old"]}`
	if got := build("openapi: {path: openapi.json}"); !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}
