package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// execute runs a program that must succeed.
func execute(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = dir
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", program, args, err, out, &stderr)
	}
	return string(out)
}

func goEnv(t testing.TB, name string) string {
	return strings.TrimSpace(execute(t, ".", "go", "env", name))
}

// requireEnv skips a test that needs more than Go and Node, and says what runs it.
func requireEnv(t *testing.T, name, command string) string {
	if os.Getenv(name) == "" {
		t.Skipf("%s is not set; `%s` runs this", name, command)
	}
	return os.Getenv(name)
}

func findCase(t *testing.T, name string) golden.Case {
	for _, c := range golden.Cases(t) {
		if c.Name == name {
			return c
		}
	}
	t.Fatalf("there is no case %s", name)
	return golden.Case{}
}
