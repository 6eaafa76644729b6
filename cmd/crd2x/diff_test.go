package main

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff"
)

func sizedCRD(maximum int) []byte {
	return fmt.Appendf(nil, `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vms.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Vm, plural: vms}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer, maximum: %d}}}}}
`, maximum)
}

func TestDiffAgainstURL(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("SSL_CERT_FILE works on Linux only")
	}
	t.Setenv("SSL_CERT_FILE", "ca.pem")
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(sizedCRD(4)) }))
	defer server.Close()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "ca.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "vm.yaml"), sizedCRD(8), 0o600))
	if out := execute(t, dir, "crd2x", "diff", "vm.yaml", "--against", server.URL+"/crds.yaml"); !strings.Contains(out, "0 breaking, 0 unproven, 1 safe") {
		t.Errorf("a looser bound gives:\n%s", out)
	}
}

func TestChangelogFitsAComment(t *testing.T) {
	report := diffReport{against: "main"}
	for i := range 3000 {
		change := diff.Change{Rule: "field-added", Verdict: diff.Safe, Location: check.Location{Kind: fmt.Sprint("Kind", i%50), Path: fmt.Sprint("spec.f", i)}, Message: "it is new"}
		if i < 300 {
			change.Verdict, change.Example = diff.Breaking, apiserver.Object{"spec": strings.Repeat("a", 200)}
		}
		report.changes = append(report.changes, change)
	}
	page := report.asMarkdown()
	leftOut := fmt.Sprintf("Left out for size: %d changes.", 3000-strings.Count(page, "\n- "))
	if breaking := strings.Count(page, "**Breaking**"); len(page) > 65_536 || breaking != 300 || !strings.Contains(page, leftOut) {
		t.Errorf("the page has %d bytes and %d breaking changes, and should say %q", len(page), breaking, leftOut)
	}
}

// TestActionScript runs the action's last step in a shallow clone, which lacks the old commit.
func TestActionScript(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("../../action.yml")
	must(t, err)
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	must(t, yaml.Unmarshal(data, &action))
	origin := t.TempDir()
	execute(t, origin, "git", "init", "-q", "-b", "main")
	must(t, os.WriteFile(filepath.Join(origin, "crd2x.yaml"), []byte("version: 1\ninputs: [vm.yaml]\ndiff: {against: HEAD}\n"), 0o600))
	for _, maximum := range []int{8, 4} {
		must(t, os.WriteFile(filepath.Join(origin, "vm.yaml"), sizedCRD(maximum), 0o600))
		execute(t, origin, "sh", "-c", "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm next")
	}
	execute(t, origin, "git", "branch", "stable", "HEAD~1")
	base := strings.TrimSpace(execute(t, origin, "git", "rev-parse", "stable"))
	for _, c := range []struct {
		checks, against, base, want string
		status                      int
	}{
		{"diff, lint", "", base, "::error file=vm.yaml", 1},
		{"diff", "origin/stable", "", "1 breaking", 1},
		{"diff", "", "", "no changes against HEAD", 0},
		{"dif", "", "", "checks takes only", 2},
	} {
		command := exec.Command("bash", "-eo", "pipefail", "-c", action.Runs.Steps[len(action.Runs.Steps)-1].Run)
		command.Dir = t.TempDir()
		execute(t, command.Dir, "git", "clone", "-q", "--depth=1", "file://"+origin, ".")
		command.Env = append(command.Environ(), "GITHUB_ACTIONS=true", "GITHUB_WORKSPACE="+command.Dir, "CONFIG=crd2x.yaml", "STRICT=false",
			"CHECKS="+c.checks, "AGAINST="+c.against, "BASE="+c.base)
		if out, err := command.CombinedOutput(); command.ProcessState.ExitCode() != c.status || !strings.Contains(string(out), c.want) {
			t.Errorf("%+v: %v\n%s", c, err, out)
		}
	}
}
