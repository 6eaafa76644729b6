//go:build unix

package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

const commitAll = "git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test"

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
