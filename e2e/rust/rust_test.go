// Package rust compiles the output of the Rust example set, and has it read and write manifests.
package rust

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/template"

	kubejson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/roundtrip"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

// crate is one program with a module for each API, so that serde is built once.
type crate struct {
	dir     string
	Modules []string
	Samples []sample
}

// sample is a manifest to read into a Rust type. wantError is a part of the error, if it must be refused.
type sample struct {
	name, wantError string
	Type, JSON      string
}

type reply struct {
	Value json.RawMessage
	Error string
}

func testdata(name string) string { return harness.Path("e2e/rust/testdata/" + name) }

func TestCompilesAndRoundTrips(t *testing.T) {
	harness.Full(t)
	c := &crate{dir: t.TempDir()}
	harness.CRD2X(t, c.dir, "templates", "export", "rust")
	c.addCases(t)
	if os.Getenv("CRD2X_CORPUS") != "" {
		for _, project := range harness.Corpus(t) {
			c.add(t, filepath.Base(project), project, []string{"crds"}, samples.Read(t, filepath.Join(project, "examples/*.yaml"), true))
		}
	}
	c.add(t, "garden", c.dir, []string{samples.GardenAPI()}, nil)
	c.add(t, "cycles", c.dir, []string{harness.Path("e2e/templates/cycles.openapi.yaml")}, nil)
	c.add(t, "built-in", harness.Path("testdata/inputs/kubernetes"), []string{"apps.yaml", "core.json"}, nil)
	c.add(t, "edges", c.dir, []string{testdata("edges.yaml")}, samples.Read(t, testdata("edges-valid.yaml"), true))
	for manifest, wantError := range map[string]string{
		`{"kind": "Other", "metadata": {}}`:     "expected Resource, found Other",
		`{"metadata": {}, "type": ["REPLACE"]}`: "unknown variant `REPLACE`",
	} {
		c.Samples = append(c.Samples, sample{name: manifest, wantError: wantError, Type: "edges::example_com_v1::Resource", JSON: manifest})
	}

	replies := c.run(t)
	facts := []string{`{"apiVersion":"example.com/v1","kind":"Resource","metadata":{}}`, `["example.com","v1","resources",false]`}
	if len(replies) != len(c.Samples)+len(facts) {
		t.Fatalf("%d replies to %d samples", len(replies), len(c.Samples))
	}
	for i, s := range c.Samples {
		s.check(t, replies[i])
	}
	for i, want := range facts {
		if got := string(replies[len(c.Samples)+i].Value); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	t.Logf("%d APIs, %d manifests", len(c.Modules), len(c.Samples))
}

func (c *crate) addCases(t *testing.T) {
	cases, err := os.ReadDir(harness.Path("testdata/cases"))
	harness.Must(t, err)
	for _, entry := range cases {
		name, dir := entry.Name(), harness.Path("testdata/cases/"+entry.Name())
		switch {
		case name == "go-marker-mistakes": // it is there to be refused
		case strings.HasPrefix(name, "go-"):
			module := harness.Module(t, "example.com/case")
			harness.Must(t, os.CopyFS(module, os.DirFS(dir)))
			c.add(t, name, module, []string{"./..."}, nil)
		default:
			c.add(t, name, dir, []string{"."}, samples.Read(t, filepath.Join(dir, "valid.yaml"), true))
		}
	}
}

// add renders inputs, which are relative to dir, as a module, and finds the type of each manifest.
func (c *crate) add(t *testing.T, name, dir string, inputs []string, manifests []samples.Sample) {
	module := strings.ReplaceAll(name, "-", "_")
	c.Modules = append(c.Modules, module)
	out := filepath.Join(c.dir, "src", module)
	harness.CRD2X(t, dir, slices.Concat([]string{"template", "--templates", filepath.Join(c.dir, "rust-templates"), "-o", out}, inputs)...)
	if len(manifests) == 0 {
		return
	}
	type kind struct{ APIVersion, Kind string }
	var api struct {
		Packages []struct {
			Name  string
			Decls []struct {
				Name     string
				Resource *kind
			}
		}
	}
	harness.Must(t, json.Unmarshal([]byte(harness.CRD2X(t, dir, append([]string{"model"}, inputs...)...)), &api))
	types := map[kind]string{}
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			if decl.Resource != nil {
				types[*decl.Resource] = module + "::" + p.Name + "::" + decl.Name
			}
		}
	}
	for _, manifest := range manifests {
		var k kind
		harness.Must(t, json.Unmarshal(manifest.Value, &k))
		if types[k] == "" {
			t.Fatalf("%s: there is no type for %v", manifest.Name, k)
		}
		c.Samples = append(c.Samples, sample{name: manifest.Name, Type: types[k], JSON: string(manifest.Value)})
	}
}

func (c *crate) run(t *testing.T) []reply {
	var program strings.Builder
	harness.Must(t, template.Must(template.ParseFiles(testdata("main.rs.tmpl"))).Execute(&program, c))
	harness.Write(t, c.dir, "src/main.rs", program.String())
	harness.Write(t, c.dir, "Cargo.toml", harness.Read(t, testdata("Cargo.toml")))
	harness.Write(t, c.dir, ".cargo/config.toml", harness.Read(t, testdata("config.toml")))
	var replies []reply
	for line := range strings.Lines(harness.Run(t, c.dir, "cargo", "run", "--offline", "--quiet")) {
		var r reply
		harness.Must(t, json.Unmarshal([]byte(line), &r))
		replies = append(replies, r)
	}
	return replies
}

func (s sample) check(t *testing.T, r reply) {
	if s.wantError != "" || r.Error != "" {
		if s.wantError == "" || !strings.Contains(r.Error, s.wantError) {
			t.Errorf("%s: got the error %q, want %q", s.name, r.Error, s.wantError)
		}
		return
	}
	var was, is roundtrip.Object
	harness.Must(t, kubejson.Unmarshal([]byte(s.JSON), &was))
	harness.Must(t, kubejson.Unmarshal(r.Value, &is))
	for _, d := range roundtrip.Differences(was, is, nil) {
		if !isSameNumber(d) {
			t.Errorf("%s: %s", s.name, d)
		}
	}
}

// isSameNumber accepts 1.0 for 1, which is how serde writes an f64.
func isSameNumber(d roundtrip.Difference) bool {
	was, wasWhole := d.Was.(int64)
	is, isFloat := d.Is.(float64)
	return wasWhole && isFloat && int64(is) == was
}
