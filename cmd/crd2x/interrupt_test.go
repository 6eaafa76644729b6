//go:build linux

package main

import (
	"bufio"
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

func TestSignalsLetWritingFinish(t *testing.T) {
	dir := t.TempDir()
	old, current := twoRevisions(t, dir)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		out := filepath.Join(dir, signal.String())
		golden.WriteTree(t, out, old)
		command := crd2x(dir, []string{"ts", "new.json", "-o", out})
		must(t, command.Start())
		ended := make(chan error, 1)
		go func() { ended <- command.Wait() }()
		for len(ended) == 0 {
			if staged, _ := filepath.Glob(out + "/g1.example.com/.crd2x-*"); staged != nil {
				break
			}
		}
		_ = command.Process.Signal(signal)
		t.Log(<-ended)
		if !maps.EqualFunc(golden.ReadTree(t, out), current, bytes.Equal) {
			t.Errorf("%s left old or temporary files", signal)
		}
	}
}

func TestFailedStdoutExitsWithTwo(t *testing.T) {
	dir := t.TempDir()
	golden.WriteTree(t, dir, map[string][]byte{"crds/vm.json": []byte(crdWith("example.com", `{"type": "object"}`))})
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	must(t, err)
	defer func() { must(t, full.Close()) }()
	for _, line := range []string{
		"version", "--help", "config-schema", "completion bash", "model crds", "ts crds -o ts --check", "ts crds -o ts",
		"init", "generate --watch", "templates export ts", "controller-gen --version",
	} {
		var stderr bytes.Buffer
		command := crd2x(dir, strings.Fields(line))
		command.Stdout, command.Stderr = full, &stderr
		_ = command.Run()
		if command.ProcessState.ExitCode() != 2 || !strings.Contains(stderr.String(), "cannot write to standard output") {
			t.Errorf("%s: %s\n%s", line, command.ProcessState, &stderr)
		}
	}
}

func TestWatchKeepsTheOutputsOfAnEmptiedFile(t *testing.T) {
	dir := t.TempDir()
	golden.WriteTree(t, dir, map[string][]byte{
		"crds/a.json":   []byte(crdWith("a.example.com", `{"type": "object"}`)),
		"crds/b.json":   []byte(crdWith("b.example.com", `{"type": "object"}`)),
		"own/a.py":      []byte("a = 1\n"),
		"own/b.py.tmpl": []byte(`{{file "c.py"}}c = 1`),
		"crd2x.yaml":    []byte("{version: 1, inputs: [crds], outputs: [{target: ts, out: gen/ts}, {target: template, templates: own, out: gen/own}]}"),
	})
	command := crd2x(dir, []string{"generate", "--watch"})
	pipe, err := command.StdoutPipe()
	must(t, err)
	command.Stderr = command.Stdout
	must(t, command.Start())
	defer func() {
		must(t, command.Process.Signal(syscall.SIGTERM))
		must(t, command.Wait())
	}()
	lines := bufio.NewScanner(pipe)
	// awaitRun reads up to the end of the first run that prints a text.
	awaitRun := func(text string) {
		for seen := false; lines.Scan(); {
			seen = seen || strings.Contains(lines.Text(), text)
			if seen && strings.HasPrefix(lines.Text(), "Watching") {
				return
			}
		}
		t.Fatalf("no run printed %q", text)
	}
	awaitRun("written")
	before := golden.ReadTree(t, filepath.Join(dir, "gen"))
	for name, blank := range map[string]string{"crds/a.json": "\ufeff\r\n", "crds/b.json": "", "own/b.py.tmpl": ""} {
		path := filepath.Join(dir, name)
		text, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(path, []byte(blank), 0o666))
		awaitRun(name)
		if !maps.EqualFunc(golden.ReadTree(t, filepath.Join(dir, "gen")), before, bytes.Equal) {
			t.Fatalf("emptying %s changed the outputs", name)
		}
		must(t, os.WriteFile(path, text, 0o666))
		awaitRun("up to date")
	}
	must(t, os.Remove(filepath.Join(dir, "crds/b.json")))
	awaitRun("deleted: gen/ts/b.example.com/v1.ts")
}
