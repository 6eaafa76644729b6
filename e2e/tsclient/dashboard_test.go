package tsclient

import (
	"bufio"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// TestDashboard builds examples/dashboard, runs its unit tests and uses it. With SCREENSHOTS set to a folder, it leaves pictures
// there, among them the README's.
func TestDashboard(t *testing.T) {
	t.Parallel()
	dir := harness.NodeProject(t)
	example := harness.Path("examples/dashboard")
	for _, pattern := range []string{"crd*", "package.json", "tsconfig.json", "src/*.ts*", "test/*.*", "public/*.*"} {
		names, err := fs.Glob(os.DirFS(example), pattern)
		harness.Must(t, err)
		for _, name := range names {
			harness.Write(t, dir, name, harness.Read(t, example, name))
		}
	}
	harness.CRD2X(t, dir, "generate")
	if harness.Read(t, dir, "crd2x.lock") != harness.Read(t, example, "crd2x.lock") {
		t.Error("the lock is out of date: run crd2x generate in examples/dashboard")
	}
	harness.TSC(t, dir, "typescript7")

	t.Run("unit tests", func(t *testing.T) {
		if out := harness.Run(t, dir, "npm", "test"); !strings.Contains(out, "fail 0") || strings.Contains(out, "pass 0") {
			t.Error(out)
		}
	})
	t.Run("Chromium", func(t *testing.T) {
		browser := chromium(t)
		esbuild(t, dir, "src/main.tsx", "--outfile=public/app.js") // not minified, so React makes its development checks
		server := apiserver.Start(t)
		start := serve
		if server.Full {
			start = kubectlProxy
		}
		site := start(t, server, filepath.Join(dir, "public"))
		tests := newProject(t)
		harness.Write(t, tests, "crd.yaml", harness.Read(t, dir, "crd.yaml"))
		runTests(t, tests, "dashboard.test.ts", browser, "PAGE_URL="+site)
	})
}

// The example is tested with the repository's packages, so it must ask for the same versions.
func TestDashboardAsksForTestedVersions(t *testing.T) {
	t.Parallel()
	var example, tested struct{ Dependencies, DevDependencies map[string]string }
	harness.Must(t, json.Unmarshal([]byte(harness.Read(t, harness.Path("examples/dashboard/package.json"))), &example))
	harness.Must(t, json.Unmarshal([]byte(harness.Read(t, harness.Path("package.json"))), &tested))
	maps.Copy(example.Dependencies, example.DevDependencies)
	for name, version := range example.Dependencies {
		if want := tested.DevDependencies[name]; version != want {
			t.Errorf("the example asks for %s %s, but is tested with %q", name, version, want)
		}
	}
}

// namedBlock is a block of code whose first line is a comment with its file's name.
var namedBlock = regexp.MustCompile("(?ms)^```[jt]sx?\n(?:// (\\S+)\n)?(.*?)^```")

// TestReactPage compiles the code of docs/typescript-react.md, and runs the unit tests in it.
func TestReactPage(t *testing.T) {
	t.Parallel()
	dir := harness.NodeProject(t)
	for _, block := range namedBlock.FindAllStringSubmatch(harness.Read(t, harness.Path("docs/typescript-react.md")), -1) {
		if block[1] == "" {
			t.Fatalf("this block does not start with its file's name:\n%s", block[0])
		}
		harness.Write(t, dir, block[1], block[2])
	}
	harness.Write(t, dir, "tsconfig.json", harness.Read(t, harness.Path("examples/dashboard/tsconfig.json")))
	harness.CRD2X(t, dir, "ts", harness.Path("examples/dashboard/crd.yaml"), "-o", "src/gen", "--client", "--precise", "--zod", "--fake")
	harness.TSC(t, dir, "typescript7")
	runTests(t, dir, "test/vms.test.tsx", "NODE_OPTIONS=--import=./test/dom.js")
}

// kubectlProxy does the job of serve with the command in the example's README.
func kubectlProxy(t *testing.T, server *apiserver.Server, dir string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), apiserver.Asset("kubectl"), "proxy", "--kubeconfig", server.Kubeconfig(t), "--port=0",
		"--api-prefix=/k8s/", "--www="+dir, "--www-prefix=/")
	out, err := command.StdoutPipe()
	harness.Must(t, err)
	harness.Must(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	harness.Must(t, err)
	return "http://" + strings.TrimSpace(strings.TrimPrefix(line, "Starting to serve on "))
}
