// Package templates tests users' own templates, overrides and generate --watch, through the binary.
package templates

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func python(t *testing.T, dir string, args ...string) string {
	t.Helper()
	program := "python3"
	if _, err := exec.LookPath(program); err != nil || runtime.GOOS == "windows" {
		program = "python"
	}
	return harness.Run(t, dir, program, append([]string{"-X", "utf8", "-W", "error"}, args...)...)
}

// importsInPython renders examples/python, and has Python import it, resolve every name, and check manifests against it.
// It returns how many kinds there are.
func importsInPython(t *testing.T, from string, inputs []string, manifests ...string) int {
	t.Helper()
	dir := t.TempDir()
	harness.CRD2X(t, from, append([]string{"template", "--templates", harness.Path("examples/python/templates"), "-o", filepath.Join(dir, "k8s")}, inputs...)...)
	harness.Write(t, dir, "manifests.json", "["+strings.Join(manifests, ",")+"]")
	kinds, err := strconv.Atoi(strings.TrimSpace(python(t, dir, harness.Path("e2e/templates/check.py"))))
	harness.Must(t, err)
	if kinds == 0 {
		t.Error("the package has no kinds")
	}
	return kinds
}

func TestPythonImportsTheCases(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	cases, err := os.ReadDir(harness.Path("testdata/cases"))
	harness.Must(t, err)
	for _, c := range cases {
		dir := harness.Path("testdata/cases/" + c.Name())
		if c.Name() == "go-marker-mistakes" { // it is there to be refused
			continue
		}
		t.Run(c.Name(), func(t *testing.T) {
			if !strings.HasPrefix(c.Name(), "go-") {
				importsInPython(t, dir, []string{"."}, manifestsIn(t, filepath.Join(dir, "valid.yaml"))...)
				return
			}
			module := harness.Module(t, "example.com/case")
			harness.Must(t, os.CopyFS(module, os.DirFS(dir)))
			importsInPython(t, module, []string{"./..."})
		})
	}
}

func TestPythonImportsTheCorpus(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	var inputs, manifests []string
	for _, project := range harness.Corpus(t) {
		inputs = append(inputs, filepath.Join(project, "crds"))
		manifests = append(manifests, manifestsIn(t, filepath.Join(project, "examples", "*.yaml"))...)
	}
	t.Logf("%d kinds, %d manifests", importsInPython(t, ".", inputs, manifests...), len(manifests))
}

func TestPythonImportsRealGoTypes(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	importsInPython(t, harness.Path("e2e"), []string{"sigs.k8s.io/gateway-api/apis/v1", "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"})
}

func TestPythonImportsOpenAPIWithCycles(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	importsInPython(t, harness.Path("e2e/templates"), []string{"cycles.openapi.yaml"},
		`{"apiVersion": "a.example.com/v1", "kind": "Tree", "metadata": {}, "root": {"children": [{"leaf": {"owner": {}}}]}}`)
}

// The languages at hand read back what quote wrote.
func TestQuotedTextReadsBack(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	const text = "a\"b'c\\d\\u000a\n\r\t$x #{y} ${z} `w` ??/ \u2028\u202e\u0085\x7f\x01 é 漢 😀 */ %s"
	quoted, err := json.Marshal(text)
	harness.Must(t, err)
	dir := t.TempDir()
	harness.Write(t, dir, "crd.yaml", crd("Vm", "cpu"))
	harness.Write(t, dir, "set/all.tmpl", `{{$text := unquote .Vars.text}}
{{file "a.py"}}{{comment "# " $text}}import sys; sys.stdout.buffer.write({{quote "python" $text}}.encode())
{{file "a.mjs"}}{{comment "// " $text}}/*{{"\n"}}{{comment " * " $text}}*/ process.stdout.write({{quote "ts" $text}})
{{file "a.sh"}}{{comment "# " $text}}printf %s {{quote "shell" $text}}
{{file "a.go"}}package main; import "fmt"; func main() { fmt.Print({{quote "go" $text}}) }
{{file "a.json"}}{"text": {{quote "json" $text}}}`)
	harness.CRD2X(t, dir, "template", "crd.yaml", "--templates", "set", "-o", "out", "--var", "text="+string(quoted))
	var decoded struct{ Text string }
	harness.Must(t, json.Unmarshal([]byte(harness.Read(t, dir, "out", "a.json")), &decoded))
	results := map[string]string{
		"json": decoded.Text, "python": python(t, dir, "out/a.py"), "ts": harness.Run(t, dir, "node", "out/a.mjs"), "go": harness.Run(t, dir, "go", "run", "out/a.go"),
	}
	if runtime.GOOS != "windows" {
		results["shell"] = harness.Run(t, dir, "sh", "out/a.sh")
	}
	for language, got := range results {
		if got != text {
			t.Errorf("%s read %q", language, got)
		}
	}
}
