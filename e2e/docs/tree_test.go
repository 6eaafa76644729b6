package docs

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func TestTreeInChromium(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	chromium, err := exec.LookPath("chromium")
	harness.Must(t, err)
	site := generate(t, "--format", "html", wideCRD(t), harness.Path("e2e/docs/testdata/tree.yaml"), harness.Path("e2e/docs/testdata/recursive.json"))
	t.Log(harness.Run(t, ".", "node", "tree.js", chromium, site))
}

// wideCRD writes a kind whose spec has 70 objects of 70 fields.
func wideCRD(t *testing.T) string {
	schema := "{type: string}"
	for range 2 {
		var fields []string
		for i := range 70 {
			fields = append(fields, fmt.Sprintf("f%d: %s", i, schema))
		}
		schema = "{type: object, properties: {" + strings.Join(fields, ", ") + "}}"
	}
	return roads(t, 1, 1, schema)
}

func TestStoredVersionIsListed(t *testing.T) {
	t.Parallel()
	input := harness.Path("e2e/docs/testdata/tree.yaml")
	for _, render := range []renderer{asSite, asGoldmark} {
		render(t, input, "--only", "Road").shows(t, "Versions v2, v1, v1beta1 (storage, not served), v1alpha1 (not served)")
		render(t, input, "--only", "v2").shows(t, "Versions v2, v1beta1 (storage, not served)")
	}
}

func manyVersions(t *testing.T, groups, versions int) string {
	return roads(t, groups, versions, "{type: object, properties: {lanes: {type: integer}}}")
}

// roads writes CRDs that are each in a group of their own. The version in the middle is stored.
func roads(t *testing.T, groups, versions int, spec string) string {
	var text strings.Builder
	for group := range groups {
		fmt.Fprintf(&text, `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: roads.g%[1]d.example.com}
spec:
  group: g%[1]d.example.com
  names: {kind: Road, plural: roads}
  scope: Cluster
  versions:
`, 1000+group)
		for version := range versions {
			fmt.Fprintf(&text, "  - {name: v%d, served: true, storage: %t, schema: {openAPIV3Schema: {type: object, properties: {spec: %s}}}}\n",
				1000+version, version == versions/2, spec)
		}
	}
	dir := t.TempDir()
	harness.Write(t, dir, "crds.yaml", text.String())
	return filepath.Join(dir, "crds.yaml")
}

func TestOutputIsLinearInVersions(t *testing.T) {
	t.Parallel()
	times := 2
	if os.Getenv("CRD2X_FULL") != "" {
		times = 10
	}
	for shape, inputs := range map[string][2]string{
		"one kind":    {manyVersions(t, 1, 100), manyVersions(t, 1, 100*times)},
		"many groups": {manyVersions(t, 100, 1), manyVersions(t, 100*times, 1)},
	} {
		for format, extension := range map[string]string{"--format=html": ".html", "--split=version": ".md", "--split=kind": ".md", "--split=none": ".md"} {
			var sizes [2]int
			for i, input := range inputs {
				for _, page := range files(t, generate(t, input, format), extension) {
					sizes[i] += len(page)
				}
			}
			t.Logf("%s, %s: %d and %d bytes", shape, format, sizes[0], sizes[1])
			if growth := float64(sizes[1]) / float64(sizes[0]); growth > 1.05*float64(times) {
				t.Errorf("%s, %s: %d times the versions give %.1f times the output", shape, format, times, growth)
			}
		}
	}
}

func TestShortListsLeadToWholeOnes(t *testing.T) {
	t.Parallel()
	s := asSite(t, manyVersions(t, 1, 100))
	s.checkLinks(t)
	const group = "g1000.example.com/"
	site{"oldest": s[group+"v1000/road"]}.shows(t, "All 100 groups and versions", "Versions v1050 (storage), v1011, v1010", "v1001, v1000, all 100 versions")
	site{"newest": s[group+"v1099/road"]}.shows(t, "Versions v1099, v1098", "v1051, v1050 (storage), v1049", "v1001, v1000")
}
