package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/golden"
	"github.com/crd2x/crd2x/internal/pipeline"
)

func readText(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

// TestVersion1LockKeepsItsNames holds every release to a lock that has each kind of line, and names that the rule would not give.
func TestVersion1LockKeepsItsNames(t *testing.T) {
	const frozen, hash = "../../testdata/lock/v1", "d0d84e33d753c9d65ed525911a8e70b002ad6d4dbce459aace963d836487fdea"
	lock := readText(t, frozen, "crd2x.lock")
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(lock))); got != hash {
		t.Fatalf("the lock has the hash %s: restore it, and make crd2x work with it as it was", got)
	}
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(frozen)))
	golden.WriteTree(t, dir, map[string][]byte{"templates/names.md.tmpl": []byte(
		`{{range .Packages}}{{range .Decls}}{{$is := ""}}{{range .Type.Fields}}{{$is = .Name}}{{end}}{{range .Type.Enum}}{{$is = "enum"}}{{end}}` +
			` {{.Name}}={{$is}} {{range .Aliases}}{{.}}={{$is}} {{end}}{{end}}{{end}}`)})
	execute(t, dir, "crd2x", "template", "crd.yaml", "--templates", "templates", "--lock", "crd2x.lock", "--strict", "-o", "out")
	names := strings.Fields(readText(t, dir, "out", "names.md"))
	for _, want := range []string{"AppToken=path", "AppAWSToken=roleArn", "AppMode=enum", "AppSpeed=enum", "AppPort=number", "ContainerPort=number", "Oddity=odd"} {
		if !slices.Contains(names, want) {
			t.Errorf("%s is not among %q", want, names)
		}
	}
	for line := range strings.Lines(lock) {
		if !strings.Contains(readText(t, dir, "crd2x.lock"), line) {
			t.Errorf("the lock has lost %q", line)
		}
	}
}

func TestLockMergesInGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	base := readText(t, "../../testdata/lock/v1/crd.yaml")
	// with adds a field above another, so that git can merge the CRD too.
	with := func(crd, key, above string) string {
		return strings.Replace(crd, above+": {", key+": {type: object, properties: {"+key+"ID: {type: string}}}\n                "+above+": {", 1)
	}
	for name, test := range map[string]struct{ ours, theirs, attributes string }{
		"apart":             {"backup", "tracing", ""},
		"at the same place": {"backup", "cache", "crd2x.lock merge=union\n"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			git := func(args ...string) {
				execute(t, dir, "git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"}, args...)...)
			}
			commit := func(crd string) {
				golden.WriteTree(t, dir, map[string][]byte{"crd.yaml": []byte(crd), ".gitattributes": []byte(test.attributes)})
				execute(t, dir, "crd2x", "ts", "crd.yaml", "-o", "gen", "--lock", "crd2x.lock")
				git("add", "crd.yaml", "crd2x.lock", ".gitattributes")
				git("commit", "-m", "change")
			}
			git("init", "-b", "ours")
			commit(base)
			git("checkout", "-b", "theirs")
			commit(with(base, test.theirs, "ports"))
			git("checkout", "ours")
			commit(with(base, test.ours, "aws"))
			git("merge", "--no-edit", "theirs")
			said := execute(t, dir, "crd2x", "ts", "crd.yaml", "-o", "gen", "--lock", "crd2x.lock")
			lock := readText(t, dir, "crd2x.lock")
			if !strings.Contains(said, "crd2x.lock, up to date") || !strings.Contains(lock, "App.spec."+test.ours+"\n") || !strings.Contains(lock, "App.spec."+test.theirs+"\n") {
				t.Errorf("the merge should need no change, and have both fields:\n%s%s", said, lock)
			}
		})
	}
}

func TestLockFromWindowsIsUpToDate(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../testdata/lock/v1")))
	args := []string{"ts", "crd.yaml", "-o", "web/my app", "--lock", "crd2x.lock"}
	execute(t, dir, "crd2x", args...)
	saved := "\ufeff" + strings.ReplaceAll(readText(t, dir, "crd2x.lock"), "\n", "\r\n")
	golden.WriteTree(t, dir, map[string][]byte{"crd2x.lock": []byte(saved)})
	execute(t, dir, "crd2x", append(args, "--check")...)
	execute(t, dir, "crd2x", args...)
	if got := readText(t, dir, "crd2x.lock"); got != saved {
		t.Errorf("the lock was rewritten:\n%q", got)
	}
}

func TestWatchGivesAFieldThatComesBackItsNames(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../testdata/lock/v1")))
	golden.WriteTree(t, dir, map[string][]byte{"crd2x.yaml": []byte("{version: 1, inputs: [crd.yaml], lock: crd2x.lock, outputs: [{target: ts, out: gen}]}")})
	whole := readText(t, dir, "crd.yaml")
	half, _, _ := strings.Cut(whole, "mode: {")
	var last []pipeline.LockOutcome
	for i, save := range []struct {
		crd              string
		isLocked, isTold bool
	}{{half, false, true}, {half, false, false}, {whole, true, false}} {
		golden.WriteTree(t, dir, map[string][]byte{"crd.yaml": []byte(save.crd)})
		settings, _ := config.Read(filepath.Join(dir, "crd2x.yaml"), generators.Targets)
		last = pipeline.Run{Outputs: settings.Outputs, LastLocks: last}.Execute().Locks
		if strings.Contains(readText(t, dir, "crd2x.lock"), " AppSpeed App.spec.mode") != save.isLocked || (last[0].Losses != nil) != save.isTold {
			t.Errorf("save %d: got %v and\n%s", i, last[0].Losses, readText(t, dir, "crd2x.lock"))
		}
	}
}
