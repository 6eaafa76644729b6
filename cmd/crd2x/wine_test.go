//go:build linux

package main

import (
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

// windowsPath is how Wine shows a Linux path.
func windowsPath(path string) string { return "Z:" + strings.ReplaceAll(path, "/", `\`) }

// startWine returns the path of crd2x.exe, which make has built, and a way to run Windows programs.
func startWine(t *testing.T) (string, func(dir, program string, args ...string) *exec.Cmd) {
	home := requireEnv(t, "CRD2X_WINE", "make test-windows")
	exe := filepath.Join(home, "crd2x.exe")
	execute(t, "../..", "go", "mod", "download")
	environment := append(os.Environ(), "WINEPREFIX="+filepath.Join(home, "prefix"), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "LC_ALL=C.UTF-8",
		"WINEPATH="+windowsPath(home+"/go/bin"), "GOROOT="+windowsPath(home+"/go"), "GOCACHE="+windowsPath(home+"/cache"),
		"GOPATH="+windowsPath(home+"/gopath"), "GOMODCACHE="+windowsPath(goEnv(t, "GOMODCACHE")), "GOPROXY=off", "CGO_ENABLED=0",
		"GOFLAGS=-work -buildvcs=false") // under Wine 8 the go command cannot remove its work folder
	linux := func(dir, program string, args ...string) *exec.Cmd {
		command := exec.Command(program, args...)
		command.Dir, command.Env = dir, slices.Clone(environment)
		return command
	}
	// Started apart and kept up, Wine's services hold none of a test's pipes open.
	_ = linux(".", "wineserver", "--persistent").Run() // it may be running already
	must(t, linux(".", "wine", "cmd", "/c", "exit").Run())
	t.Cleanup(func() { _ = linux(".", "wineserver", "--kill").Run() })
	return exe, func(dir, program string, args ...string) *exec.Cmd {
		return linux(dir, "wine", append([]string{program}, args...)...)
	}
}

func TestWindows(t *testing.T) {
	exe, wine := startWine(t)
	plain := func(dir string, args []string) *exec.Cmd { return wine(dir, exe, args...) }

	for _, c := range golden.Cases(t) {
		t.Run("golden/"+c.Name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "my 项目")
			c.Prepare(t, dir)
			checkOutWithCRLF(t, dir)
			c.Run(t, dir, func(dir string, args []string) *exec.Cmd { return plain(dir, withBackslashes(dir, args)) }, false)
		})
	}

	for name, input := range map[string]string{"go-stable-order": "api/...", "multi-version": "*.yaml"} {
		t.Run("slashes and drive letters/"+name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "my 项目")
			golden.WriteTree(t, dir, golden.ReadTree(t, "../../testdata/cases/"+name))
			golden.WriteTree(t, dir, golden.Module(t, "example.com/case"))
			execute(t, dir, "crd2x", "ts", "./"+input, "-o", "gen")
			for _, spell := range []func(string) string{
				func(path string) string { return "./" + path },
				func(path string) string { return windowsPath(dir + "/" + path) },
				func(path string) string { return "z:" + dir + "/" + path },
			} {
				if out, err := plain(dir, []string{"ts", spell(input), "-o", spell("gen"), "--check", "--prune"}).CombinedOutput(); err != nil {
					t.Errorf("%s: %v\n%s", spell(input), err, out)
				}
			}
		})
	}

	t.Run("a locked or read-only file loses nothing", func(t *testing.T) {
		t.Parallel()
		dir := t.TempDir()
		findCase(t, "ts/multi-version").Prepare(t, dir)
		execute(t, dir, "crd2x", "ts", "crd.yaml", "-o", "gen", "--only", "v1")
		before := golden.ReadTree(t, dir)
		refused := func(command *exec.Cmd, why string) {
			out, _ := command.CombinedOutput()
			if command.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), "gen/index.ts: error: "+why) {
				t.Errorf("exit status %d:\n%s", command.ProcessState.ExitCode(), out)
			}
			if !maps.EqualFunc(before, golden.ReadTree(t, dir), bytes.Equal) {
				t.Error("files changed")
			}
		}
		// cmd keeps the file open, without sharing deletion, for as long as it is the program's standard input.
		refused(wine(dir, "cmd", "/c", windowsPath(exe)+` ts crd.yaml -o gen < gen\index.ts`), "cannot write this file")
		must(t, os.Chmod(filepath.Join(dir, "gen/index.ts"), 0o444))
		refused(plain(dir, []string{"ts", "crd.yaml", "-o", "gen"}), "this file needs to change, but is read-only")
	})
}

// checkOutWithCRLF changes the files as git's autocrlf does.
func checkOutWithCRLF(t *testing.T, dir string) {
	files := golden.ReadTree(t, dir)
	for path, content := range files {
		if !bytes.ContainsAny(content, "\r\x00") {
			files[path] = bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n"))
		}
	}
	golden.WriteTree(t, dir, files)
}

// withBackslashes respells the arguments that are paths into dir, as PowerShell's completion would.
func withBackslashes(dir string, args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		first, _, _ := strings.Cut(strings.TrimPrefix(arg, "paths="), "/")
		if _, err := os.Stat(filepath.Join(dir, first)); err == nil || i > 0 && args[i-1] == "-o" {
			args[i] = strings.ReplaceAll(arg, "/", `\`)
		}
	}
	return args
}
