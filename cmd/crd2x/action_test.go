//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

// TestActionBuild gives the action's script a small program in place of crd2x, in a job whose settings would break the build.
func TestActionBuild(t *testing.T) {
	t.Parallel()
	action, temp, toolCache, tools := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	golden.WriteTree(t, action, map[string][]byte{
		"scripts/action-build.sh": []byte(readFile(t, "../../scripts/action-build.sh")),
		"go.mod":                  []byte("module example.com/action\n\ngo 1.26.0\n"),
		"cmd/crd2x/main.go":       []byte("package main\n\nimport \"os\"\n\nfunc main() { os.Stdout.WriteString(\"built\") }\n"),
		"go.sum":                  nil, "examples/a": nil, "generators/a": nil, "internal/a": nil, "templates/a": nil,
	})
	execute(t, tools, "sh", "-c", `for p in dirname find sort xargs cut sha256sum shasum; do if path=$(command -v $p); then ln -s "$path" .; fi; done`)
	goFolder := filepath.Join(goEnv(t, "GOROOT"), "bin")
	run := func(step, path string) string {
		outputs, later := filepath.Join(t.TempDir(), "outputs"), t.TempDir()
		must(t, os.WriteFile(outputs, nil, 0o600))
		execute(t, temp, "env", "GITHUB_OUTPUT="+outputs, "GITHUB_ENV="+later+"/env", "GITHUB_PATH="+later+"/path",
			"RUNNER_TEMP="+temp, "RUNNER_TOOL_CACHE="+toolCache, "RUNNER_OS=Linux", "RUNNER_ARCH=X64",
			"GOFLAGS=-mod=vendor", "GOOS=plan9", "GOWORK=/none/go.work", "GOROOT=/none", "GOTOOLCHAIN=go1.2.3+path",
			"bash", "-c", `PATH=$0 "$BASH" "$@"`, path, action+"/scripts/action-build.sh", step)
		if changed := golden.ReadTree(t, later); len(changed) > 0 {
			t.Errorf("%s changes later steps: %s", step, changed)
		}
		return readFile(t, outputs)
	}
	withGo := goFolder + ":" + tools
	first := run("plan", withGo)
	if !strings.HasPrefix(first, "go="+goFolder+"\nkey=crd2x-Linux-X64-go1.") || run("plan", withGo) != first {
		t.Errorf("the plan is wrong, or changes between runs:\n%s", first)
	}
	golden.WriteTree(t, action, map[string][]byte{"templates/a": []byte("changed")})
	if run("plan", withGo) == first {
		t.Error("a changed template keeps the cache key")
	}
	if got := run("plan", tools); !strings.HasPrefix(got, "go=\n") {
		t.Errorf("without Go, the plan is:\n%s", got)
	}
	must(t, os.MkdirAll(toolCache+"/go/1.26.0", 0o777))
	must(t, os.Symlink(filepath.Dir(goFolder), toolCache+"/go/1.26.0/x64"))
	for _, path := range []string{withGo, tools} {
		run("build", path)
		if got := execute(t, temp, temp+"/crd2x-action/crd2x"); got != "built" {
			t.Errorf("the binary prints %q", got)
		}
		must(t, os.RemoveAll(temp+"/crd2x-action"))
	}
}
