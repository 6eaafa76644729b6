// Package samples gives the manifests, each with the API server's verdict, that generated validators are held to.
package samples

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// Sample is a document and whether it is valid.
type Sample struct {
	Name string `json:"name"`
	// Schema names what to judge it by, where its apiVersion and kind do not.
	Schema string          `json:"schema,omitempty"`
	Value  json.RawMessage `json:"value"`
	OK     bool            `json:"ok"`
}

// GaugeCRD has one field for each sort of constraint.
func GaugeCRD() string { return harness.Path("e2e/jsonschema/testdata/gauge.yaml") }

// Gauges lists Gauges with the verdict that an output should give, or with the server's for "".
func Gauges(t *testing.T, output string) []Sample {
	var rows []struct {
		OK     bool
		Spec   json.RawMessage
		Unlike []string
	}
	harness.Must(t, yaml.Unmarshal([]byte(harness.Read(t, harness.Path("e2e/jsonschema/testdata/verdicts.yaml"))), &rows))
	var all []Sample
	for _, row := range rows {
		value := fmt.Appendf(nil, `{"apiVersion":"example.com/v1","kind":"Gauge","metadata":{"name":"a"},"spec":%s}`, row.Spec)
		all = append(all, Sample{Name: string(row.Spec), Value: value, OK: row.OK != slices.Contains(row.Unlike, output)})
	}
	return all
}

// Cases lists the valid and invalid manifests under testdata/cases.
func Cases(t *testing.T) []Sample {
	return append(Read(t, harness.Path("testdata/cases/*/valid.yaml"), true), Read(t, harness.Path("testdata/cases/*/invalid.yaml"), false)...)
}

// Read lists the documents in the files that a glob matches.
func Read(t *testing.T, glob string, ok bool) []Sample {
	files, err := filepath.Glob(glob)
	if err != nil || len(files) == 0 {
		t.Fatalf("no file matches %s", glob)
	}
	var all []Sample
	for _, file := range files {
		decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(harness.Read(t, file)))
		for i := 1; ; i++ {
			var value json.RawMessage
			err := decoder.Decode(&value)
			if errors.Is(err, io.EOF) {
				break
			}
			harness.Must(t, err)
			if strings.HasPrefix(string(value), "{") {
				all = append(all, Sample{Name: fmt.Sprintf("%s#%d", file, i), Value: value, OK: ok})
			}
		}
	}
	return all
}

// GardenAPI is an OpenAPI document with no kinds, and with cycles, unions and allOf.
func GardenAPI() string { return harness.Path("testdata/inputs/plain/garden.yaml") }

// Garden lists values of GardenAPI's schemas.
func Garden() []Sample {
	sample := func(ok bool, schema, value string) Sample {
		return Sample{Name: schema + value, Schema: schema, Value: json.RawMessage(value), OK: ok}
	}
	return []Sample{
		sample(true, "Tree", `{"name":"a","height":null,"season":null,"place":{"y":1},"notes":{"any":1},"branches":[{"name":"b","keeper":{"favourite":{"name":"c"}}}]}`),
		sample(false, "Tree", `{"name":"a","branches":[{"name":"b","keeper":{"favourite":{"name":""}}}]}`),
		sample(false, "Tree", `{}`),
		sample(false, "Tree", `{"name":"a","height":0}`),
		sample(false, "Tree", `{"name":"a","season":"winter"}`),
		sample(false, "Tree", `{"name":"a","keeper":null}`),
		sample(true, "Keeper", `{"code":"abc","id":1,"home":{"x":1}}`),
		sample(false, "Keeper", `{"code":"abcd"}`),
		sample(false, "Keeper", `{"code":"A"}`),
		sample(true, "Tool", `{"sort":"rake","teeth":9}`),
		sample(true, "Tool", `{"sort":"hose","length":2.5,"end":"nozzle"}`),
		sample(false, "Tool", `{"length":2.5}`),
		sample(false, "Rake", `{"teeth":9}`),
	}
}

// Write stores samples as samples.json in dir.
func Write(t *testing.T, dir string, all []Sample) {
	data, err := json.Marshal(all)
	harness.Must(t, err)
	harness.Write(t, dir, "samples.json", string(data))
}
