package tsclient

import (
	"bufio"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// TestDashboard builds examples/dashboard and uses it. With SCREENSHOT set to a path, it also takes the README's picture.
func TestDashboard(t *testing.T) {
	t.Parallel()
	dir := harness.NodeProject(t)
	example := os.DirFS(harness.Path("examples/dashboard"))
	for _, name := range []string{"crd.yaml", "crd2x.yaml", "tsconfig.json", "src/app.tsx", "public/index.html", "public/style.css"} {
		content, err := fs.ReadFile(example, name)
		harness.Must(t, err)
		harness.Write(t, dir, name, string(content))
	}
	harness.CRD2X(t, dir, "generate")
	compile(t, dir, "typescript7")
	esbuild(t, dir, "src/app.tsx", "--outfile=public/app.js") // not minified, so React makes its development checks

	t.Run("Chromium", func(t *testing.T) {
		browser := chromium(t)
		server := apiserver.Start(t)
		server.Install(t, filepath.Join(dir, "crd.yaml"))
		start := serve
		if server.Full {
			start = kubectlProxy
		}
		runTests(t, newProject(t), "dashboard.test.ts", browser, "PAGE_URL="+start(t, server, filepath.Join(dir, "public")))
	})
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
