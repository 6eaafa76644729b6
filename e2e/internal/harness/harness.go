// Package harness gives the end-to-end tests the crd2x binary, scratch modules and the project's Node tools.
package harness

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

var root = sync.OnceValue(func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "cmd", "crd2x")); err == nil {
			break
		}
	}
	return dir
})

// Path is the absolute path of a file in the repository, given with slashes.
func Path(path string) string { return filepath.Join(root(), filepath.FromSlash(path)) }

var binary = sync.OnceValues(func() (string, error) {
	if err := refuseCaching(); err != nil {
		return "", err
	}
	if path := os.Getenv("CRD2X"); path != "" {
		return filepath.Abs(path)
	}
	path := Path("bin/crd2x.exe") // the suffix does no harm elsewhere
	build := exec.Command("go", "build", "-o", path, "./cmd/crd2x")
	build.Dir = root()
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})

// refuseCaching keeps go test from replaying this run's result. Its cache sees no file outside this module, so neither
// crd2x nor testdata, but it stores nothing for a test that has opened a file that is still new.
func refuseCaching() error {
	path, tomorrow := Path("e2e/.uncached"), time.Now().Add(24*time.Hour)
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		return err
	}
	return os.Chtimes(path, tomorrow, tomorrow)
}

// Binary is the crd2x under test: the one that CRD2X names, or else a fresh build.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := binary()
	Must(t, err)
	return path
}

// CRD2X runs crd2x in dir, and fails the test unless it succeeds.
func CRD2X(t testing.TB, dir string, args ...string) string {
	t.Helper()
	return Run(t, dir, Binary(t), args...)
}

// quickBuild compiles the scratch modules, which run once if at all, without optimising. Their dependencies keep the
// usual flags, and so come from the build cache.
const quickBuild = ` '-gcflags=example.com/...=-N -l -dwarf=false' -ldflags=-w`

// Command prepares a program to run in dir. Go's tools get the settings with which they take the least time.
func Command(dir, program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = dir
	command.Env = command.Environ()
	if program == "go" || program == "golangci-lint" {
		command.Env = append(command.Env, "GOFLAGS="+os.Getenv("GOFLAGS")+quickBuild, "GOGC=300")
	}
	return command
}

// Run runs a program in dir and returns its standard output. It fails the test unless the program succeeds.
func Run(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	return RunWith(t, nil, dir, program, args...)
}

// RunWith is Run with more environment variables. Unlike t.Setenv, it works in a parallel test.
func RunWith(t testing.TB, env []string, dir, program string, args ...string) string {
	t.Helper()
	command := Command(dir, program, args...)
	command.Env = append(command.Env, env...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", filepath.Base(program), args, err, out, &stderr)
	}
	return string(out)
}

// Write puts a file, given with slashes, under dir.
func Write(t testing.TB, dir, path, content string) {
	t.Helper()
	path = filepath.Join(dir, filepath.FromSlash(path))
	Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	Must(t, os.WriteFile(path, []byte(content), 0o666))
}

// Read returns a file's content.
func Read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	Must(t, err)
	return string(data)
}

// Module makes a scratch Go module with this module's requirements, so that it builds from the same caches.
func Module(t testing.TB, path string) string {
	t.Helper()
	dir := t.TempDir()
	_, rest, _ := bytes.Cut([]byte(Read(t, Path("e2e/go.mod"))), []byte("\n"))
	Write(t, dir, "go.mod", "module "+path+"\n"+string(rest))
	Write(t, dir, "go.sum", Read(t, Path("e2e/go.sum")))
	return dir
}

// Corpus lists the projects under CRD2X_CORPUS, each a folder with crds/ and examples/. Without it the test is skipped.
func Corpus(t testing.TB) []string {
	t.Helper()
	dir := os.Getenv("CRD2X_CORPUS")
	if dir == "" {
		t.Skip("CRD2X_CORPUS is not set")
	}
	projects, err := filepath.Glob(filepath.Join(dir, "*", "crds"))
	if err != nil || len(projects) == 0 {
		t.Fatalf("no */crds under %s", dir)
	}
	for i, crds := range projects {
		projects[i] = filepath.Dir(crds)
	}
	return projects
}

// Full skips the test unless CRD2X_FULL is set. It is for tests that are slow or need more than Go and Node.
func Full(t testing.TB) {
	t.Helper()
	if os.Getenv("CRD2X_FULL") == "" {
		t.Skip("CRD2X_FULL is not set")
	}
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// CaseModule copies a golden case, named by its path below testdata, into a scratch module. It leaves out the expected output.
func CaseModule(t testing.TB, name string) string {
	t.Helper()
	dir := Module(t, "example.com/case")
	Must(t, os.CopyFS(dir, os.DirFS(Path("testdata/"+name))))
	Must(t, os.RemoveAll(filepath.Join(dir, "want")))
	return dir
}

// JSON encodes a value.
func JSON[T any](t testing.TB, value T) string {
	t.Helper()
	data, err := json.Marshal(value)
	Must(t, err)
	return string(data)
}

// JSONOf is like JSON, for a value that was decoded from JSON and so must encode. It needs no test at hand.
func JSONOf[T any](value T) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
