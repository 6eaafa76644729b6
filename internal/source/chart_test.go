package source

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/crd2x/crd2x/internal/source/cache"
)

const chartMetadata = "{apiVersion: v2, name: operator, version: 1.0.0}"

func packed(t *testing.T, files map[string]string) []byte {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	archive := tar.NewWriter(zipped)
	for name, text := range files {
		headerErr := archive.WriteHeader(&tar.Header{Name: "operator/" + name, Size: int64(len(text))})
		if _, err := archive.Write([]byte(text)); errors.Join(headerErr, err) != nil {
			t.Fatal(headerErr, err)
		}
	}
	if err := errors.Join(archive.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func folderOf(t *testing.T, files fstest.MapFS) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestPackedSubchartIsReadOnlyIfItsChartIsNamed(t *testing.T) {
	t.Setenv("PATH", "")
	dir := folderOf(t, fstest.MapFS{
		"app/Chart.yaml":          {},
		"app/charts/operator.tgz": {Data: packed(t, map[string]string{"Chart.yaml": chartMetadata, "crds/vm.yaml": "vm", "crds/../../../x.yaml": "x"})},
		"app/charts/database.tgz": {Data: packed(t, map[string]string{"Chart.yaml": chartMetadata})},
	})
	if found, diags := Discover(dir, []Input{{Text: "."}}); len(diags) != 1 || diags[0].Rule != "packed-subchart-crd" || found.Groups[0].Builds != nil {
		t.Errorf("a folder above the chart: got %v", diags)
	}
	built, diags := Builder{OnlyCRDs: true}.Build(Input{}, filepath.Join(dir, "app"))
	if len(diags) > 0 || len(built.Documents) != 1 || !strings.HasSuffix(built.Documents[0].Name, "operator.tgz/crds/vm.yaml") {
		t.Errorf("the chart: got %v, %v", built.Documents, diags)
	}
}

func TestPinnedChartIsReadOffline(t *testing.T) {
	if _, err := exec.LookPath("helm"); err != nil {
		t.Skip("helm is not installed")
	}
	t.Setenv(cache.Variable, t.TempDir())
	for _, name := range []string{"HELM_CACHE_HOME", "HELM_CONFIG_HOME", "DOCKER_CONFIG"} {
		t.Setenv(name, t.TempDir())
	}
	const manifestType = "application/vnd.oci.image.manifest.v1+json"
	config := []byte(`{"apiVersion":"v2","name":"operator","version":"1.0.0"}`)
	layer := packed(t, map[string]string{"Chart.yaml": chartMetadata, "templates/vm.yaml": "kind: CustomResourceDefinition\nchart: {{ .Chart.Name }}"})
	manifest := fmt.Appendf(nil, `{"schemaVersion":2,"mediaType":%q,"config":{"mediaType":"application/vnd.cncf.helm.config.v1+json","digest":%q,"size":%d},
		"layers":[{"mediaType":"application/vnd.cncf.helm.chart.content.v1.tar+gzip","digest":%q,"size":%d}]}`,
		manifestType, cache.Digest(config), len(config), cache.Digest(layer), len(layer))
	content := map[string][]byte{"list": []byte(`{"tags":["1.0.0"]}`), "1.0.0": manifest, cache.Digest(manifest): manifest, cache.Digest(config): config, cache.Digest(layer): layer}
	registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data := content[path.Base(r.URL.Path)]
		w.Header().Set("Content-Type", manifestType)
		w.Header().Set("Content-Length", strconv.Itoa(len(data)))
		w.Header().Set("Docker-Content-Digest", cache.Digest(data))
		_, _ = w.Write(data)
	}))
	defer registry.Close()
	chart := "oci://" + registry.Listener.Addr().String() + "/charts/operator"
	for _, isOnline := range []bool{true, false} {
		for _, pin := range []string{":1.0.0", "@" + cache.Digest(manifest), ""} {
			built, diags := Builder{OnlyCRDs: true}.Build(Input{}, chart+pin)
			isRead := len(built.Documents) == 1 && bytes.Contains(built.Documents[0].Text(), []byte("chart: operator"))
			if want := isOnline || pin != ""; isRead != want || diags.HasErrors() == want {
				t.Errorf("%q, online %v: got %d documents, %v", pin, isOnline, len(built.Documents), diags)
			}
		}
		registry.Close()
	}
}

func TestGlobSkipsHiddenFilesUnlessItNamesThem(t *testing.T) {
	dir := folderOf(t, fstest.MapFS{"crds/vm.yaml": {}, "crds/.#vm.yaml": {}, ".old/disk.yaml": {}})
	for pattern, want := range map[string]string{
		"crds/*.yaml": "vm.yaml", "**/*.yaml": "vm.yaml", "*": "vm.yaml", "crds/.*.yaml": ".#vm.yaml", ".old/*.yaml": "disk.yaml", "{.old,x}/*.yaml": "disk.yaml",
	} {
		found, diags := Discover(dir, []Input{{Text: pattern}})
		if !slices.EqualFunc(found.Files, []string{want}, func(name, base string) bool { return filepath.Base(name) == base }) {
			t.Errorf("%s: got %v, %v", pattern, found.Files, diags)
		}
	}
}

func TestChartGivesCRDsByAnyRoute(t *testing.T) {
	if _, err := exec.LookPath("helm"); err != nil {
		t.Skip("helm is not installed")
	}
	const crd = "kind: CustomResourceDefinition\nspec: {names: {plural: vms}}\n"
	const inValues = "extra:\n  vm: |\n    kind: CustomResourceDefinition\n    spec: {names: {plural: vms}}\n"
	for route, files := range map[string]map[string]string{
		"XRD":           {"templates/vm.yaml": "kind: CompositeResourceDefinition\nspec: {names: {plural: vms}}"},
		"computed path": {"templates/vm.yaml": `{{ .Files.Get (printf "%s/vm.yaml" "apis") }}`, "apis/vm.yaml": crd},
		"glob":          {"templates/vm.yaml": `{{ range .Files.Glob "**/v*.yaml" }}{{ toString . }}{{ end }}`, "apis/vm.yaml": crd},
		"tpl":           {"templates/vm.yaml": `{{ range .Values.extra }}{{ tpl . $ }}{{ end }}`, "values.yaml": inValues},
		"include": {
			"templates/vm.yaml": `{{ include "outer" . }}`, "apis/vm.yaml": crd,
			"templates/_crd.tpl": `{{ define "outer" }}{{ include "inner" . }}{{ end }}{{ define "inner" }}{{ .Files.Get "apis/vm.yaml" }}{{ end }}`,
		},
	} {
		chart := fstest.MapFS{
			"Chart.yaml": {Data: []byte(chartMetadata)}, "crds/disk.yaml": {},
			"templates/secret.yaml": {Data: []byte(`{{ required "give a token" .Values.token }}`)},
		}
		for name, text := range files {
			chart[name] = &fstest.MapFile{Data: []byte(text)}
		}
		built, diags := Builder{OnlyCRDs: true}.Build(Input{}, folderOf(t, chart))
		if len(built.Documents) != 1 || !bytes.Contains(built.Documents[0].Text(), []byte("plural: vms")) || len(diags) != 1 || diags[0].Rule != "skipped-chart-template" {
			t.Errorf("%s: got %d documents, %v", route, len(built.Documents), diags)
		}
	}
}
