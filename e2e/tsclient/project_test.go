// Package tsclient compiles and runs the TypeScript client. The tests themselves are in ts/.
package tsclient

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var crds = harness.Path("testdata/ts/client/crd.yaml")

// newProject makes a folder with the files of ts/, and a client in gen/. args are further inputs and flags.
func newProject(t *testing.T, args ...string) string {
	t.Helper()
	dir := harness.NodeProject(t)
	harness.Must(t, os.CopyFS(dir, os.DirFS("ts")))
	harness.CRD2X(t, dir, append([]string{"ts", "--client", "-o", "gen", crds}, args...)...)
	return dir
}

func esbuild(t *testing.T, dir string, args ...string) string {
	t.Helper()
	return harness.Run(t, dir, harness.Path("node_modules/.bin/esbuild"), append(args, "--bundle", "--format=esm", "--log-level=warning")...)
}

var somePassed = regexp.MustCompile(`(?m)^# pass [1-9]`)

// runTests runs a file of node:test tests with the variables in env.
func runTests(t *testing.T, dir, file string, env ...string) {
	t.Helper()
	bundle := strings.TrimSuffix(filepath.Base(file), ".ts") + ".mjs"
	esbuild(t, dir, file, "--platform=node", "--packages=external", "--sourcemap=inline", "--outfile="+bundle)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "node", "--enable-source-maps", "--test-force-exit", "--test-reporter=tap", bundle)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	out, err := command.CombinedOutput()
	if err != nil || !somePassed.Match(out) {
		t.Fatalf("%s: %v\n%s", file, err, out)
	}
	t.Logf("%s", out)
}
