//go:build linux

package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

// underCaps runs crd2x with shell limits.
func underCaps(dir, limits string, args ...string) (status int, out string) {
	command := exec.Command("bash", append([]string{"-c", "ulimit " + limits + ` && exec crd2x "$@"`, "crd2x"}, args...)...)
	command.Dir, command.Env = dir, append(os.Environ(), "GOMAXPROCS=2")
	text, _ := command.CombinedOutput()
	return command.ProcessState.ExitCode(), string(text)
}

const memoryCap = "-d 1048576" // 1 GiB

func crdWith(group, spec string) string {
	return fmt.Sprintf(`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "vms.%s"},
 "spec": {"group": %[1]q, "scope": "Namespaced", "names": {"kind": "Vm", "plural": "vms"},
  "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": %s}}}}]}}`, group, spec)
}

func objectOf(properties string) string {
	return `{"type": "object", "properties": {` + properties + `}}`
}

// each joins n texts, in which # stands for the number.
func each(n int, text, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(text, "#", fmt.Sprint(i))
	}
	return strings.Join(parts, separator)
}

func TestDeepestInputsFitInMemory(t *testing.T) {
	nested := strings.Repeat(`{"type": "object", "required": ["a"], "properties": {"a": `, 480) + `{"type": "string"}` + strings.Repeat("}}", 480)
	lists := strings.Repeat(`{"type": "array", "items": `, 50) + `{"type": "string"}` + strings.Repeat("}", 50)
	for i, command := range []string{"ts --zod", "client", "jsonschema", "docs", "docs --format html", "crd --fit"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			if i > 0 {
				requireEnv(t, "CRD2X_FULL", "CRD2X_FULL=1 make test")
			}
			dir := t.TempDir()
			golden.WriteTree(t, dir, golden.Module(t, "example.com/deep"))
			golden.WriteTree(t, dir, map[string][]byte{"crd.json": []byte(crdWith("example.com", objectOf(`"nested": `+nested+`, "lists": `+lists)))})
			if status, out := underCaps(dir, memoryCap, strings.Fields(command+" crd.json -o gen")...); status != 0 {
				t.Errorf("exit status %d\n%.600s", status, out)
			}
		})
	}
}

func TestInputsPastTheLimitsAreRefused(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	dir := t.TempDir()
	golden.WriteTree(t, dir, map[string][]byte{
		"aliases.yaml": []byte(bomb),
		"deep.yaml":    []byte("a: " + strings.Repeat("[", 1_000_000)),
		"deep.json":    []byte(strings.Repeat(`{"a":`, 1_000_000)),
		"dashes.yaml":  []byte(strings.Repeat("- ", 1_000_000) + "a"),
		"values.yaml":  []byte("a: [" + strings.Repeat("0,", 11_000_000) + "]"),
		"lists.json":   []byte(crdWith("example.com", strings.Repeat(`{"type": "array", "items": `, 900)+`{"type": "string"}`+strings.Repeat("}", 900))),
		"size.yaml":    nil,
	})
	must(t, os.Truncate(filepath.Join(dir, "size.yaml"), 1<<32)) // a hole, which takes no room
	for _, name := range []string{"aliases.yaml", "deep.yaml", "deep.json", "dashes.yaml", "values.yaml", "lists.json", "size.yaml"} {
		if status, out := underCaps(dir, memoryCap, "ts", name, "-o", "gen"); status != 2 || !strings.HasPrefix(out, name) || !strings.Contains(out, "the limit of") {
			t.Errorf("%s: exit status %d\n%.600s", name, status, out)
		}
	}
}

// twoRevisions writes old.json and new.json, whose many files all differ, and returns what each generates.
func twoRevisions(t *testing.T, dir string) (old, current map[string][]byte) {
	generate := func(name string, fields int) map[string][]byte {
		spec := `{"type": "object", "properties": {` + each(fields, `"p#": {"type": "string"}`, ",") + `}}`
		golden.WriteTree(t, dir, map[string][]byte{name + ".json": []byte(each(100, crdWith("g#.example.com", spec), "\n"))})
		execute(t, dir, "crd2x", "ts", name+".json", "-o", name)
		return golden.ReadTree(t, filepath.Join(dir, name))
	}
	return generate("old", 1), generate("new", 400)
}

func TestKillLeavesWholeFiles(t *testing.T) {
	dir := t.TempDir()
	old, current := twoRevisions(t, dir)
	// The first sign shows that files are being staged, the second that they are being replaced.
	for i, isUnderWay := range []func(out string) bool{
		func(out string) bool {
			found, _ := filepath.Glob(out + "/g1.example.com/.crd2x-*")
			return found != nil
		},
		func(out string) bool { info, _ := os.Stat(out + "/g1.example.com/v1.ts"); return info.Size() > 4000 },
	} {
		out := filepath.Join(dir, fmt.Sprint("out", i))
		golden.WriteTree(t, out, old)
		command := crd2x(dir, []string{"ts", "new.json", "-o", out})
		must(t, command.Start())
		ended := make(chan error, 1)
		go func() { ended <- command.Wait() }()
		for len(ended) == 0 && !isUnderWay(out) {
			continue
		}
		_ = command.Process.Kill()
		<-ended
		left := golden.ReadTree(t, out)
		for path := range old {
			if !bytes.Equal(left[path], old[path]) && !bytes.Equal(left[path], current[path]) {
				t.Errorf("%s is torn", path)
			}
		}
		execute(t, dir, "crd2x", "ts", "new.json", "-o", out)
		if !maps.EqualFunc(golden.ReadTree(t, out), current, bytes.Equal) {
			t.Error("the next run did not repair the folder")
		}
	}
}

func TestFailedWriteChangesNothing(t *testing.T) {
	dir := t.TempDir()
	old, _ := twoRevisions(t, dir)
	refused := func(t *testing.T, out, limits, cause string) {
		status, text := underCaps(dir, limits, "ts", "new.json", "-o", out)
		if status != 2 || !strings.Contains(text, cause) || !maps.EqualFunc(golden.ReadTree(t, out), old, bytes.Equal) {
			t.Errorf("exit status %d, or files changed\n%s", status, text)
		}
	}
	t.Run("a quota", func(t *testing.T) { refused(t, filepath.Join(dir, "old"), "-f 4", "file too large") })
	t.Run("a read-only folder", func(t *testing.T) {
		if os.Geteuid() == 0 {
			t.Skip("root can write anywhere")
		}
		folder := filepath.Join(dir, "old", "g50.example.com")
		must(t, os.Chmod(folder, 0o555))
		defer func() { must(t, os.Chmod(folder, 0o755)) }()
		refused(t, filepath.Join(dir, "old"), memoryCap, "permission denied")
	})
	t.Run("a full or read-only disk", func(t *testing.T) {
		disk := t.TempDir()
		if exec.Command("mount", "-t", "tmpfs", "-o", "size=800k", "tmpfs", disk).Run() != nil {
			t.Skip("cannot mount a small disk")
		}
		defer execute(t, ".", "umount", disk)
		golden.WriteTree(t, disk, old)
		refused(t, disk, memoryCap, "no space left")
		execute(t, ".", "mount", "-o", "remount,ro", disk)
		refused(t, disk, memoryCap, "read-only file system")
	})
}
