package openapi

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/lower"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// load returns a nil API if there were errors.
func load(texts ...string) (*model.API, diag.List) {
	var documents []*Document
	var diags diag.List
	for i, text := range texts {
		roots, _ := yamldoc.Chunk{File: fmt.Sprint("file", i), Text: yamldoc.Text([]byte(strings.ToValidUTF8(text, "")))}.Parse()
		for _, root := range roots {
			document, faults := Read(root)
			diags.Add(faults...)
			if document != nil {
				documents = append(documents, document)
			}
		}
	}
	packages, faults := Packages(documents)
	api, more := lower.API(packages)
	diags = slices.Concat(diags, faults, more)
	if diags.HasErrors() {
		return nil, diags
	}
	return api, diags
}

func mustLoad(t *testing.T, texts ...string) *model.API {
	t.Helper()
	api, diags := load(texts...)
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	return api
}

const widgets = `
openapi: 3.0.0
paths:
  /apis/example.com/v1/cacti:
    get:
      x-kubernetes-group-version-kind: &kind {group: example.com, version: v1, kind: Cactus}
      parameters: [{name: watch}]
      responses: {"200": {content: {application/json: {schema: {$ref: "#/components/schemas/com.example.v1.CactusCollection"}}}}}
components:
  schemas:
    com.example.v1.CactusCollection:
      x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: CactusCollection}]
    com.example.v1.Cactus:
      type: object
      x-kubernetes-group-version-kind: [*kind]
      required: [spines]
      properties:
        spines: {type: integer, default: 0, maximum: 9223372036854775807}
        sealed: {type: object}
`

func TestCustomResourceKeepsItsOwnMeaning(t *testing.T) {
	r := mustLoad(t, widgets, widgets).Resources()[0]
	if r.Plural != "cacti" || r.ListKind != "CactusCollection" || r.Namespaced || !slices.Equal(r.Verbs, []string{"list", "watch"}) || len(r.Decl.Package.Decls) != 1 {
		t.Errorf("got %+v", r)
	}
	spines := r.Decl.Type.Field("spines")
	if spines.Default != "0" || spines.Type.Constraints.Maximum != "9223372036854775807" || spines.Pos.String() != "file0:18:9" {
		t.Errorf("got %+v with %+v", spines, spines.Type.Constraints)
	}
	if r.Decl.Type.Field("sealed").Type.Open {
		t.Error("a CRD's bare object is pruned, not open")
	}
}

func TestFaultsOfKinds(t *testing.T) {
	for want, texts := range map[string][]string{
		"is defined differently": {widgets, strings.Replace(widgets, "default: 0", "default: 1", 1)},
		"not a usable name":      {strings.Replace(widgets, "kind: Cactus}", "kind: ../Cactus}", 1)},
		"no path serves":         {strings.Replace(widgets, "/apis/", "/other/", 1)},
	} {
		if _, diags := load(texts...); len(diags) != 1 || !strings.Contains(diags[0].Message, want) {
			t.Errorf("got %v, want %q", diags, want)
		}
	}
}

func TestPackagesOfNames(t *testing.T) {
	for name, want := range map[string]string{
		"io.k8s.api.rbac.v1.PolicyRule":                      "rbac.authorization.k8s.io/v1 PolicyRule",
		"io.k8s.api.storage.v1beta1.VolumeError":             "storage.k8s.io/v1beta1 VolumeError",
		"io.k8s.apimachinery.pkg.apis.meta.v1.LabelSelector": "meta LabelSelector",
		"io.argoproj.workflow.v1alpha1.Step":                 "io.argoproj.workflow/v1alpha1 Step",
		"google.protobuf.Any":                                "meta-api GoogleProtobufAny",
	} {
		api := mustLoad(t, fmt.Sprintf("swagger: '2.0'\ninfo: {title: Meta}\ndefinitions: {%s: {type: string}}", name))
		path, decl, _ := strings.Cut(want, " ")
		if !slices.ContainsFunc(api.Packages, func(p *model.Package) bool { return p.Path == path && p.Decl(decl) != nil }) {
			t.Errorf("%s is not declared as %s", name, want)
		}
	}
}

func TestInheritanceThatDoublesAtEachLevelEnds(t *testing.T) {
	text := "swagger: '2.0'\ndefinitions:\n  T0: {properties: {a: {type: string}}}\n"
	for i := range 40 {
		text += fmt.Sprintf("  T%d: {allOf: [{$ref: '#/definitions/T%d'}, {$ref: '#/definitions/T%[2]d'}]}\n", i+1, i)
	}
	if _, diags := load(text); len(diags) != 1 || !strings.Contains(diags[0].Message, "expands past the limit") {
		t.Errorf("got %v", diags)
	}
}

func TestOtherDocumentsAreLeftAlone(t *testing.T) {
	for _, text := range []string{"openapi: {path: schema.json}", "swagger: true", "kind: Config\nopenapi: 3.0.0", "[1]"} {
		if api := mustLoad(t, text); len(api.Packages) != 1 {
			t.Errorf("%s was read", text)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(widgets)
	files, _ := filepath.Glob("../../../testdata/inputs/*/*.[yj][as]*")
	for _, file := range files {
		if text, err := os.ReadFile(file); err == nil {
			f.Add(string(text))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		api, diags := load(text)
		for _, d := range diags {
			if d.Remedy == "" || d.Pos.Line == 0 {
				t.Errorf("no position or remedy: %+v", d)
			}
		}
		if api == nil {
			return
		}
		tailor.Apply(api, tailor.Rules{})
		for _, p := range api.Packages {
			if !filepath.IsLocal(p.Path) {
				t.Errorf("the package path %q leaves the output folder", p.Path)
			}
		}
	})
}
