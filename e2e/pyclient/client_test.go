// Package pyclient runs the generated Python client against a real API server.
package pyclient

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// newer makes the CRDs that the server has from those that the models are generated from.
var newer = strings.NewReplacer("true # newer: false", "false", "# newer: ", "", "[Running, Halted]", "[Running, Halted, Paused]", "minimum: 1", "minimum: 0")

func TestAgainstServer(t *testing.T) {
	t.Parallel()
	harness.NeedPython(t, "pydantic", "kubernetes")
	dir := newProject(t, harness.Path("e2e/pyclient/testdata/crds.yaml"))
	harness.Write(t, dir, "newer.yaml", newer.Replace(harness.Read(t, "testdata", "crds.yaml")))
	server := apiserver.Start(t)
	server.Install(t, filepath.Join(dir, "newer.yaml"))
	kubeconfig := server.Kubeconfig(t)
	env := []string{"KUBECONFIG=" + kubeconfig}
	if server.Full {
		for _, name := range []string{"team-a", "team-b"} {
			answer := server.Connect(t).Send("POST", "/api/v1/namespaces", map[string]any{"metadata": map[string]string{"name": name}})
			if !answer.OK() {
				t.Fatalf("creating namespace %s: %s", name, answer.Body)
			}
		}
	}

	for _, module := range []string{"test_calls", "test_watch"} {
		t.Run(module, func(t *testing.T) {
			harness.RunWith(t, env, dir, "python3", "-W", "error::ResourceWarning", "-m", "unittest", module)
		})
	}

	t.Run("the manual's example", func(t *testing.T) {
		got := harness.RunWith(t, env, dir, "python3", "example.py")
		if want := "web 8\nMODIFIED web\nDELETED web\n"; got != want {
			t.Errorf("the example printed %q, want %q", got, want)
		}
	})

	t.Run("built-in kinds", func(t *testing.T) {
		server.RequireFull(t)
		inputs := t.TempDir()
		harness.Write(t, inputs, "core.json", string(server.Connect(t).Send("GET", "/openapi/v3/api/v1", nil).Body))
		harness.RunWith(t, env, newProject(t, inputs), "python3", "-m", "unittest", "test_builtin")
	})
}

func TestBrokenConnections(t *testing.T) {
	t.Parallel()
	harness.NeedPython(t, "pydantic", "kubernetes")
	harness.Run(t, newProject(t, harness.Path("e2e/pyclient/testdata/crds.yaml")), "python3", "-m", "unittest", "test_faults")
}

func TestTypes(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	harness.NeedPython(t, "pydantic", "kubernetes", "mypy")
	dir := newProject(t, harness.Path("e2e/pyclient/testdata/crds.yaml"))
	// Both checkers report an ignore that is not needed, so each one in typed.py is an error that they must find.
	harness.Write(t, dir, "pyrightconfig.json", `{"include": ["gen/client.py", "gen/_client_*.py", "typed.py", "example.py"], "strict": ["gen/client.py", "gen/_client_*.py"], "reportUnnecessaryTypeIgnoreComment": true}`)
	harness.Run(t, dir, "python3", "-m", "mypy", "--strict", "gen", "typed.py", "example.py")
	harness.Run(t, dir, "node", harness.Path("node_modules/pyright/index.js"), "--warnings")
	harness.Run(t, dir, "ruff", "check", "--isolated", "--target-version", "py311", "gen")
}

// newProject makes a folder with the package gen, the Python tests, and the manual's code as example.py.
func newProject(t *testing.T, input string) string {
	t.Helper()
	dir := t.TempDir()
	harness.Must(t, os.CopyFS(dir, os.DirFS("py")))
	harness.CRD2X(t, dir, "python", input, "-o", "gen", "--client")
	var example strings.Builder
	for _, block := range regexp.MustCompile("(?s)```python\n(.*?)```").FindAllStringSubmatch(harness.Read(t, harness.Path("docs/python-client.md")), -1) {
		example.WriteString(block[1])
	}
	harness.Write(t, dir, "example.py", example.String())
	return dir
}
