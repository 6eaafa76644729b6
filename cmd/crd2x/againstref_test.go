//go:build unix

package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// The go command here sends the signal, so it comes while the ref's copy is being read.
func TestSignalRemovesTheCopyOfARef(t *testing.T) {
	repo, bin, scratch := t.TempDir(), t.TempDir(), t.TempDir()
	must(t, os.WriteFile(filepath.Join(repo, "go.mod"), []byte("module example.com/a\n"), 0o666))
	must(t, os.WriteFile(filepath.Join(repo, "a.go"), []byte("package a\n"), 0o666))
	execute(t, repo, "sh", "-c", "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test")
	must(t, os.WriteFile(filepath.Join(bin, "go"), []byte("#!/bin/sh\ncase $(pwd) in *crd2x-git-*) kill -TERM $PPID; sleep 1; esac\nexit 1\n"), 0o777))
	command := crd2x(repo, []string{"diff", "./...", "--against", "HEAD"})
	command.Env = append(command.Environ(), "TMPDIR="+scratch, "PATH="+bin+":"+os.Getenv("PATH"))
	out, _ := command.CombinedOutput() // the status is read below
	if status, ok := command.ProcessState.Sys().(syscall.WaitStatus); !ok || status.Signal() != syscall.SIGTERM {
		t.Errorf("it ended with %v, not by the signal:\n%s", command.ProcessState, out)
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("%s is left", left[0].Name())
	}
}
