package python

import (
	"os"
	"slices"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

func TestCasesAndConstraints(t *testing.T) {
	t.Parallel()
	judge(t, generate(t, caseCRDs(), samples.GaugeCRD()), slices.Concat(samples.Cases(t), samples.Gauges(t, "python")))
}

func corpusExamples(t *testing.T) []samples.Sample {
	var all []samples.Sample
	for _, glob := range corpus(t, "examples/*") {
		all = append(all, samples.Read(t, glob, true)...)
	}
	return all
}

func TestCorpus(t *testing.T) {
	t.Parallel()
	judge(t, generate(t, corpus(t, "crds")...), corpusExamples(t))
}

func TestModels(t *testing.T) {
	t.Parallel()
	run(t, generate(t, testdata("vms.yaml"), caseCRDs()), "test_models.py")
}

func manifest(ok bool, apiVersion, kind, fields string) samples.Sample {
	return samples.Sample{Name: kind + " " + fields, OK: ok, Value: []byte(`{"apiVersion":"` + apiVersion + `","kind":"` + kind + `","metadata":{"name":"a"},` + fields + `}`)}
}

func TestOpenAPI(t *testing.T) {
	t.Parallel()
	dir := generate(t, openAPIs()...)
	run(t, dir, "build_all.py")
	garden := samples.Garden()
	for i, sample := range garden { // an optional field takes None, whether or not it is nullable
		garden[i].OK = sample.OK || string(sample.Value) == `{"name":"a","keeper":null}`
	}
	judge(t, dir, append(garden,
		manifest(true, "a.example.com/v1", "Tree", `"root":{"children":[{"leaf":{"owner":{"leaf":{}}}}]}`),
		manifest(false, "a.example.com/v1", "Tree", `"root":{"children":[{"leaf":{"owner":{"leaf":1}}}]}`)))
}

// Whichever of two modules that import each other comes first, the other's classes do not exist yet.
func TestModulesThatUseEachOther(t *testing.T) {
	t.Parallel()
	dir := generate(t, testdata("hens.yaml"))
	for _, first := range []string{"hen", "egg"} {
		run(t, dir, "hens.py", first)
	}
}

func goCase(t *testing.T, name string) string {
	harness.NeedPython(t, "pydantic")
	module := harness.Module(t, "example.com/case")
	harness.Must(t, os.CopyFS(module, os.DirFS(harness.Path("testdata/cases/"+name))))
	return generateFrom(t, module, "./...")
}

func TestRecursiveGoTypes(t *testing.T) {
	t.Parallel()
	orchard := func(ok bool, scion string) samples.Sample {
		return manifest(ok, "example.com/v1", "Orchard", `"spec":{"trunk":{"name":"a","forks":[{"name":"b","grafts":{"x":{"scion":`+scion+`}}}]}}`)
	}
	judge(t, goCase(t, "go-recursive-type"), []samples.Sample{
		orchard(true, `{"name":"c","forks":[]}`), orchard(false, `{}`), orchard(false, `{"name":1}`), orchard(false, `{"name":"c","froks":[]}`),
	})
}

func TestOtherGoTypes(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	for _, name := range []string{"go-embedded-pod-template", "go-generics", "go-marker-values"} {
		t.Run(name, func(t *testing.T) { run(t, goCase(t, name), "build_all.py") })
	}
	t.Run("Prometheus", func(t *testing.T) {
		dir := generateFrom(t, harness.Path("e2e"), "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1")
		const version = "monitoring.coreos.com/v1"
		judge(t, dir, []samples.Sample{
			manifest(true, version, "Prometheus", `"spec":{"retention":"1d","resources":{"limits":{"cpu":1,"memory":"1Gi"}},"containers":[{"name":"a","livenessProbe":{"httpGet":{"port":"web"}}}]}`),
			manifest(false, version, "Prometheus", `"spec":{"retention":"soon"}`),
			manifest(false, version, "Prometheus", `"spec":{"logLevel":"loud"}`),
			manifest(false, version, "Prometheus", `"spec":{"containers":[{}]}`),
		})
	})
}
