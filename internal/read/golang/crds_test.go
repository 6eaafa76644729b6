package golang

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

const kiln = "./testdata/api/v1"

func sharedCase(name string) string { return "../../../testdata/cases/" + name + "/api/v1" }

func mustLoad(t *testing.T, patterns ...string) *api.Snapshot {
	t.Helper()
	program, diags := Load(Request{Dir: ".", Patterns: patterns})
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	packages, crds := program.Schemas()
	return &api.Snapshot{Packages: packages, CRDs: crds}
}

func mustCRDs(t *testing.T, snapshot *api.Snapshot, options api.ExportOptions) (crds []*api.Manifest) {
	t.Helper()
	for _, kind := range snapshot.CRDs {
		crd, diags := snapshot.Export(kind, options)
		if len(diags) > 0 {
			t.Fatal(diags)
		}
		crds = append(crds, crd)
	}
	if len(crds) == 0 {
		t.Fatal("no CRDs")
	}
	return crds
}

// schemaAt returns the JSON of the schema at a path with dots.
func schemaAt(t *testing.T, crd *api.Manifest, path string) string {
	t.Helper()
	s := *crd.Object.Spec.Versions[0].Schema.OpenAPIV3Schema
	for name := range strings.SplitSeq(path, ".") {
		switch {
		case name != "[]":
			s = s.Properties[name]
		case s.Items != nil:
			s = *s.Items.Schema
		default:
			s = *s.AdditionalProperties.Schema
		}
	}
	text, err := json.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestCases(t *testing.T) {
	const open = `{"type":"object","x-kubernetes-preserve-unknown-fields":true}`
	for name, want := range map[string]map[string]string{
		"go-generics": {
			"spec.safe.low":      `{"type":"integer","format":"int32"}`,
			"spec.grades.[].low": `{"type":"string"}`,
			"spec.nested.low":    `{"type":"array","items":{"type":"string"}}`,
			"spec.last.tag":      `{"type":"string","enum":["bar","psi"]}`,
		},
		"go-recursive-type": {"spec.trunk.forks.[]": open, "spec.trunk.grafts.[].scion": open},
		"go-marker-values": {
			"spec.view":    `{"type":"string","enum":["flat","2d","3d"]}`,
			"spec.lamp":    `{"type":"string","enum":["on","off","=",""]}`,
			"spec.medium":  `{"type":"string","enum":["ink","oil"]}`,
			"spec.brushes": `{"type":"array","default":[],"items":{"type":"string"}}`,
			"spec.paints":  `{"type":"array","default":["red","blue"],"items":{"type":"string"}}`,
		},
		"go-marker-mistakes":       {"spec.colour": `{"type":"string","pattern":"^[a-z]+$"}`},
		"go-embedded-pod-template": {"metadata": `{"type":"object"}`, "spec.lead.metadata.labels": `{"type":"object","additionalProperties":{"type":"string"}}`},
	} {
		t.Run(name, func(t *testing.T) {
			crd := mustCRDs(t, mustLoad(t, sharedCase(name)), api.ExportOptions{CutRecursion: true})[0]
			for path, schema := range want {
				if got := schemaAt(t, crd, path); got != schema {
					t.Errorf("%s is %s, want %s", path, got, schema)
				}
			}
		})
	}
}

func TestRecursionIsAnErrorThatNamesTheCycle(t *testing.T) {
	snapshot := mustLoad(t, sharedCase("go-recursive-type"))
	crd, diags := snapshot.Export(snapshot.CRDs[0], api.ExportOptions{})
	if crd != nil || len(diags) != 2 || !strings.HasSuffix(diags[0].Message, "Limb -> forks -> Limb") || !strings.Contains(lineAt(t, diags[0].Pos), "Forks") ||
		!strings.HasSuffix(diags[1].Message, "Limb -> grafts -> Graft -> scion -> Limb") {
		t.Errorf("got %v and %v", crd, diags)
	}
}

func TestRulesKeepTheirOrder(t *testing.T) {
	want := apiextensionsv1.ValidationRules{
		{Rule: "size(self) > 1", Message: "too short"}, {Rule: "!self.endsWith('x')", Message: "must not end in x"}, {Rule: "self == oldSelf", Message: "field is immutable"},
	}
	for range 8 {
		for _, crd := range mustCRDs(t, mustLoad(t, sharedCase("go-stable-order")), api.ExportOptions{}) {
			if got := crd.Object.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Properties["key"].XValidations; !reflect.DeepEqual(got, want) {
				t.Fatalf("the rules are %v", got)
			}
		}
	}
}

func lineAt(t *testing.T, pos diag.Pos) string {
	t.Helper()
	text, err := os.ReadFile(pos.File)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(string(text)))[pos.Line-1]
}

func TestCRDLeadsBackToItsSource(t *testing.T) {
	crd := mustCRDs(t, mustLoad(t, kiln), api.ExportOptions{})[0]
	if spec := crd.Object.Spec; spec.Scope != apiextensionsv1.ClusterScoped || crd.Object.Name != "kilnen.example.com" {
		t.Errorf("code-generator's tags gave %s %s", spec.Scope, crd.Object.Name)
	}
	for _, c := range []struct{ path, keyword, want string }{
		{"", "", "type Kiln struct"},
		{"", "additionalPrinterColumns[1].type", "name=B"},
		{"spec.heat", "default", "default=900"},
		{"spec.heat", "maximum", "maximum=1300"},
		{"spec.heat", "pattern", "Heat int64"},
		{"spec.name", "maxLength", "MaxLength=20"},
		{"spec.name", "x-kubernetes-validations[0].rule", "'field'"},
		{"spec.name", "x-kubernetes-validations[1].rule", "'type'"},
		{"spec.shelves.[]", "maxLength", "items:MaxLength"},
		{"spec.conditions", "x-kubernetes-list-map-keys", "listMapKey=type"},
		{"spec.boxes.[].items", "minItems", "MinItems=1"},
		{"spec.pod.hostname", "", "Hostname string"},
	} {
		if got := lineAt(t, crd.Locate(api.Place{Version: "v1", Fields: strings.FieldsFunc(c.path, func(r rune) bool { return r == '.' }), Rest: api.SplitPath(c.keyword)})); !strings.Contains(got, c.want) {
			t.Errorf("%s of %q is located at %q", c.keyword, c.path, got)
		}
	}
	for path, want := range map[string]bool{"spec": false, "spec.pod": false, "spec.pod.hostname": true, "spec.conditions.[]": true, "apiVersion": true} {
		if got := crd.Imported("v1", strings.Split(path, ".")); got != want {
			t.Errorf("Imported(%s) is %t", path, got)
		}
	}
}
