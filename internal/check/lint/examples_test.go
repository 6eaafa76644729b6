package lint

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

// exampleCase is an example, and how often its rule must find a fault in it. A count of -1 stands for once or more.
type exampleCase struct {
	rule, name string
	Example
	count int
}

func TestExamplesAreTrue(t *testing.T) {
	var cases []exampleCase
	for _, rule := range Rules() {
		if rule.Reason == "" || rule.Set == "" || slices.ContainsFunc(cases, func(c exampleCase) bool { return c.rule == rule.ID }) {
			t.Errorf("%q needs an id of its own, a set and a reason", rule.ID)
		}
		cases = append(cases, exampleCase{rule.ID, "bad", rule.Bad, -1}, exampleCase{rule.ID, "good", rule.Good, 0})
	}
	runExamples(t, cases)
}

// runExamples loads all cases at once, each in a group and a folder of its own.
func runExamples(t *testing.T, cases []exampleCase) {
	t.Helper()
	dir := t.TempDir()
	var inputs []source.Input
	for i, c := range cases {
		folder := fmt.Sprintf("case%d", i)
		files := exampleFiles(c.Example)
		for name, text := range files {
			writeExampleFile(t, filepath.Join(dir, folder, name), strings.ReplaceAll(text, "example.com", folder+".example.com"))
		}
		if c.Go == "" {
			inputs = append(inputs, source.Input{Text: folder + "/crd.yaml"})
		} else {
			inputs = append(inputs, source.Input{Text: "./" + folder + "/..."})
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile("../../../" + name)
		if err != nil {
			t.Fatal(err)
		}
		writeExampleFile(t, filepath.Join(dir, name), strings.Replace(string(text), "module github.com/crd2x/crd2x", "module example.com/examples", 1))
	}
	session := &read.Session{KeepManifests: true}
	snapshot, diags := session.Load(read.Request{Dir: dir, Inputs: inputs, Wants: api.Wants{Manifests: true, Lint: true}})
	if len(diags) > 0 {
		t.Fatalf("the examples do not load cleanly: %v", diags)
	}
	subject := NewSubject(check.NewAPI(snapshot, api.ExportOptions{AllowFloats: true}), 30)
	if len(subject.faults) > 0 {
		t.Fatalf("an example has no CRD: %v", subject.faults)
	}
	findings := Run(subject, Rules())
	for i, c := range cases {
		folder := fmt.Sprintf("case%d", i)
		found := slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool {
			return f.Rule != c.rule || f.Group != folder+".example.com" && !strings.Contains(f.Pos.File, "/"+folder+"/")
		})
		if len(found) != c.count && (c.count >= 0 || len(found) == 0) {
			t.Errorf("%s, %s: got %d findings: %v", c.rule, c.name, len(found), found)
		}
		for _, f := range found {
			if f.Pos.Line == 0 || f.Remedy == "" {
				t.Errorf("%s, %s: a finding needs a line and a remedy: %v", c.rule, c.name, f)
			}
		}
		for _, crd := range subject.CRDs {
			if c.name == "good" && crd.Group == folder+".example.com" {
				if faults := apiserver.ValidateCRD(crd.Manifest, ""); len(faults) > 0 {
					t.Errorf("%s: the server refuses the good example: %v", c.rule, faults)
				}
			}
		}
	}
}

func exampleFiles(e Example) map[string]string {
	switch {
	case e.OtherGo != "":
		return map[string]string{"v1/types.go": examplePackage("v1", e.Go), "v2/types.go": examplePackage("v2", e.OtherGo)}
	case e.Go != "":
		return map[string]string{"v1/types.go": examplePackage("v1", e.Go)}
	case e.Schema != "":
		return map[string]string{"crd.yaml": exampleCRDHead + strings.ReplaceAll("\n"+strings.TrimSpace(e.Schema), "\n", "\n            ") + "\n"}
	}
	return map[string]string{"crd.yaml": e.CRD}
}

const exampleCRDHead = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:`

const exampleKind = `
// Widget is the kind of the examples.
type Widget struct {
	metav1.TypeMeta   ` + "`json:\",inline\"`" + `
	metav1.ObjectMeta ` + "`json:\"metadata,omitempty\"`" + `
	// Spec is what is wanted.
	Spec WidgetSpec ` + "`json:\"spec\"`" + `
}
`

func examplePackage(version, declarations string) string {
	if !strings.Contains(declarations, "type Widget ") {
		declarations += "\n" + exampleKind
	}
	text := "// +groupName=example.com\npackage " + version + "\n\n"
	for _, pkg := range [][2]string{
		{"metav1", "k8s.io/apimachinery/pkg/apis/meta/v1"}, {"resource", "k8s.io/apimachinery/pkg/api/resource"}, {"corev1", "k8s.io/api/core/v1"},
	} {
		if strings.Contains(declarations, pkg[0]+".") {
			text += fmt.Sprintf("import %s %q\n", pkg[0], pkg[1])
		}
	}
	return text + "\n" + declarations + "\n"
}

func writeExampleFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
