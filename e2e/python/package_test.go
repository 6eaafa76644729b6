// Package python runs the generated Python package, and holds it to the API server's verdicts and to Python's checkers.
package python

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

type object = map[string]any

func testdata(name string) string { return harness.Path("e2e/python/testdata/" + name) }

func caseCRDs() string { return harness.Path("testdata/cases/*/crd.yaml") }

func openAPIs() []string {
	return []string{samples.GardenAPI(), harness.Path("e2e/templates/cycles.openapi.yaml"), harness.Path("testdata/inputs/kubernetes/{apps.yaml,core.json}")}
}

// corpus lists a glob in each real project.
func corpus(t *testing.T, glob string) []string {
	var all []string
	for _, project := range harness.Corpus(t) {
		all = append(all, filepath.Join(project, filepath.FromSlash(glob)))
	}
	return all
}

// generate returns a scratch folder with the package gen in it.
func generate(t *testing.T, inputs ...string) string { return generateFrom(t, ".", inputs...) }

func generateFrom(t *testing.T, from string, inputs ...string) string {
	t.Helper()
	harness.NeedPython(t, "pydantic")
	dir := t.TempDir()
	harness.CRD2X(t, from, append([]string{"python", "-o", filepath.Join(dir, "gen")}, inputs...)...)
	return dir
}

// run runs a script of testdata where it can import gen. Warnings are errors: pydantic only warns of a field that hides a method.
func run(t *testing.T, dir, script string, args ...string) string {
	t.Helper()
	return harness.RunWith(t, []string{"PYTHONPATH=" + dir}, dir, "python3", append([]string{"-X", "utf8", "-W", "error", testdata(script)}, args...)...)
}

// verdict is what the package made of a sample. Refusal is "" for one that it took.
type verdict struct {
	Refusal string
	// Fault is a crash, or a change on the way through a model. It is wrong whether or not the sample is valid.
	Fault string
}

func verdicts(t *testing.T, dir string, all []samples.Sample) []verdict {
	t.Helper()
	samples.Write(t, dir, all)
	var got []verdict
	harness.Must(t, json.Unmarshal([]byte(run(t, dir, "judge.py")), &got))
	if len(got) == 0 || len(got) != len(all) {
		t.Fatalf("got %d verdicts for %d samples", len(got), len(all))
	}
	return got
}

// hold fails the test unless a valid sample came back exactly, or an invalid one was refused.
func (v verdict) hold(t *testing.T, sample samples.Sample) {
	t.Helper()
	switch {
	case v.Fault != "":
		t.Errorf("%s: %s", sample.Name, v.Fault)
	case sample.OK && v.Refusal != "":
		t.Errorf("refused %s: %s", sample.Name, v.Refusal)
	case !sample.OK && v.Refusal == "":
		t.Errorf("accepted %s", sample.Name)
	}
}

func judge(t *testing.T, dir string, all []samples.Sample) {
	t.Helper()
	valid := 0
	for i, v := range verdicts(t, dir, all) {
		v.hold(t, all[i])
		if all[i].OK {
			valid++
		}
	}
	t.Logf("%d valid and %d invalid samples", valid, len(all)-valid)
}
