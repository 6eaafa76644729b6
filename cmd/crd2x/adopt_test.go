//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

const commitAll = "git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test"

// TestActionBuild gives the action's script a small program in place of crd2x, in a job whose settings would break the build.
func TestActionBuild(t *testing.T) {
	t.Parallel()
	action, temp, toolCache, tools := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	golden.WriteTree(t, action, map[string][]byte{
		"scripts/action-build.sh": []byte(readFile(t, "../../scripts/action-build.sh")),
		"go.mod":                  []byte("module example.com/action\n\ngo 1.26.0\n"),
		"cmd/crd2x/main.go":       []byte("package main\n\nimport \"os\"\n\nfunc main() { os.Stdout.WriteString(\"built\") }\n"),
		"go.sum":                  nil, "generators/a": nil, "internal/a": nil, "templates/a": nil,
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

// TestPreCommitHook takes crd2x from the PATH, since pre-commit's own build of it is slow.
func TestPreCommitHook(t *testing.T) {
	if _, err := exec.LookPath("pre-commit"); err != nil {
		t.Skip("pre-commit is not installed")
	}
	t.Setenv("PRE_COMMIT_HOME", t.TempDir())
	hooks, project := t.TempDir(), t.TempDir()
	golden.WriteTree(t, hooks, map[string][]byte{".pre-commit-hooks.yaml": []byte(readFile(t, "../../.pre-commit-hooks.yaml"))})
	commit := strings.TrimSpace(execute(t, hooks, "sh", "-c", "git init -q && "+commitAll+" && git rev-parse HEAD"))
	config := regexp.MustCompile("(?s)repos:\n[^`]*").FindString(readFile(t, "../../docs/ci.md"))
	golden.WriteTree(t, project, map[string][]byte{
		".pre-commit-config.yaml": []byte(strings.NewReplacer("URL-OF-YOUR-COPY", hooks, "COMMIT", commit).Replace(config) + "        language: system\n"),
		"crd2x.yaml":              []byte("version: 1\ninputs: [vm.yaml]\noutputs: [{target: ts, out: gen}]\n"),
		"vm.yaml":                 sizedCRD(4),
	})
	execute(t, project, "sh", "-c", "git init -q && pre-commit install -t pre-commit -t commit-msg -t post-commit -t post-checkout")
	if out := execute(t, project, "sh", "-c", "exec 2>&1; ! { "+commitAll+"; }"); !strings.Contains(out, "gen/index.ts") {
		t.Errorf("a commit with drift gives:\n%s", out)
	}
	out := execute(t, project, "sh", "-c", "exec 2>&1; crd2x generate && "+commitAll+" && git checkout -qb other")
	if runs := strings.Count(out, "crd2x check."); runs != 1 {
		t.Errorf("the hook ran %d times:\n%s", runs, out)
	}
}

// TestKeepTheMakefile runs the manual's rules, in a Makefile that has no rule to install controller-gen.
func TestKeepTheMakefile(t *testing.T) {
	requireEnv(t, "CRD2X_FULL", "make test-install")
	t.Parallel()
	page := readFile(t, "../../docs/from-controller-gen.md")
	dir, _ := manualsProject(t, page)
	rules := regexp.MustCompile(`(?m)^-.*\n|^\+`).ReplaceAllString(blocks(page, "diff")[0], "")
	golden.WriteTree(t, dir, map[string][]byte{"Makefile": []byte(rules)})
	execute(t, dir, "sh", "-c", "rm -r config/crd/bases && make manifests generate && ls config/crd/bases/*.yaml api/*/zz_generated.deepcopy.go")
}
