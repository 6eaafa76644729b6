package diff_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

const goTypes = `// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type Vm struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata,omitempty"'
	Boot  *Disk  'json:"boot,omitempty"'
	Disks []Disk 'json:"disks,omitempty"'
	Alias Name   'json:"alias,omitempty"'
}

type Disk struct {
	Name   Name   'json:"name,omitempty"'
	Legacy string 'json:"legacy,omitempty"'
}

// +kubebuilder:validation:MaxLength=9
type Name string
`

func loadGo(t *testing.T, text string) *check.API {
	t.Helper()
	dir := t.TempDir()
	files := map[string]string{"types.go": strings.ReplaceAll(text, "'", "`")}
	for _, name := range []string{"go.mod", "go.sum"} { // crd2x's own have the dependencies
		content, err := os.ReadFile("../../../" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(content)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	snapshot, _, diags := pipeline.LoadAPI(read.Request{Dir: dir, Inputs: []source.Input{{Text: "./..."}}}, nil)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return check.NewAPI(snapshot, api.ExportOptions{})
}

func TestSharedGoTypesAreReportedAtTheirLines(t *testing.T) {
	changed := strings.NewReplacer("MaxLength=9", "MaxLength=5", `Legacy string 'json:"legacy,omitempty"'`, "").Replace(goTypes)
	changes, _ := diff.Compare(loadGo(t, goTypes), loadGo(t, changed))
	expect(t, changes, "bound-tightened ns!, field-removed nsr!")
	for i, want := range []struct{ line, others int }{{20, 2}, {15, 1}} {
		if i < len(changes) && (changes[i].Pos.Line != want.line || len(changes[i].Also) != want.others) {
			t.Errorf("%s is at %v and also at %v, want %v", changes[i].Rule, changes[i].Pos, changes[i].Also, want)
		}
	}
}

func TestPublishedKindsAreCompared(t *testing.T) {
	const document = `{"openapi": "3.0.0", "info": {"title": "Kubernetes", "version": "v1"}, "paths": {"/api/v1/notes/{name}": {
"get": {"x-kubernetes-action": "get", "x-kubernetes-group-version-kind": {"group": "", "version": "v1", "kind": "Note"}}}}, "components": {"schemas": {
"io.k8s.api.core.v1.Note": {"type": "object", "x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "Note"}],
"properties": {"apiVersion": {"type": "string"}, "kind": {"type": "string"}, "metadata": {"type": "object"}, "old": {"type": "string"}}}}}}`
	changes := compareTexts(t, document, strings.Replace(document, `"old"`, `"new"`, 1))
	expect(t, changes, "field-added, field-removed nsr!")
	if got := changes[len(changes)-1].Example["apiVersion"]; got != "v1" {
		t.Errorf("the example has apiVersion %v", got)
	}
}

func TestMarkersThatNameNothingAreErrors(t *testing.T) {
	for marker, want := range map[string]string{
		`schema=metav1.Nope {"nullable":true}`:                        "metav1 defines no type Nope",
		`schema=metav1.Condition {"nullable":true}`:                   "",
		`crd=Vm {"versionOrder":["v2","v1"]}`:                         `versionOrder names "v2", which is not a version of Vm`,
		`crd=Vm {"versionOrder":["v2","v1"],"version":{"name":"v2"}}`: "",
	} {
		served := loadGo(t, "// +crd2x:"+marker+"\n\n"+goTypes)
		_, diags := served.Snapshot.Export(served.Snapshot.CRDs[0], api.ExportOptions{})
		if want == "" && len(diags) > 0 || want != "" && (len(diags) != 1 || diags[0].Message != want || diags[0].Pos.Line != 1) {
			t.Errorf("%s gives %v, want %q", marker, diags, want)
		}
	}
}
