package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/crd2x/crd2x/internal/golden"
)

var update = flag.Bool("update", false, "store the results as the new golden files")

// TestMain puts this test binary on PATH as crd2x.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"crd2x": main, "allocations": printAllocations})
}

func crd2x(dir string, args []string) *exec.Cmd {
	command := exec.Command("crd2x", args...)
	command.Dir = dir
	return command
}

func TestGolden(t *testing.T) {
	for _, c := range golden.Cases(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			c.Prepare(t, dir)
			c.Run(t, dir, crd2x, *update)
		})
	}
}

// TestScripts runs testdata/scripts. Beside testscript's own commands, `module PATH` makes the current folder a Go
// module with crd2x's requirements, and `status N ARGS...` runs crd2x and demands that exit status.
// `bare` leaves only crd2x on the PATH.
func TestScripts(t *testing.T) {
	names := []string{"GOMODCACHE", "GOCACHE", "GOFLAGS", "GOPROXY", "GOTOOLCHAIN", "CGO_ENABLED"}
	values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	testdata, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "../../testdata/scripts",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			for i, value := range strings.Split(string(values), "\n")[:len(names)] {
				env.Setenv(names[i], strings.TrimSpace(value))
			}
			env.Setenv("CRD2X_CACHE", env.WorkDir+"/.cache")
			env.Setenv("TESTDATA", testdata+"/../../testdata")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"module": func(ts *testscript.TestScript, _ bool, args []string) {
				golden.WriteTree(t, ts.MkAbs("."), golden.Module(t, args[0]))
			},
			"bare": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Setenv("PATH", filepath.SplitList(ts.Getenv("PATH"))[0])
			},
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := "exit status 0"
				if err := ts.Exec("crd2x", args[1:]...); err != nil {
					got = err.Error()
				}
				if got != "exit status "+args[0] {
					ts.Fatalf("got %s, want %s", got, args[0])
				}
			},
		},
	})
}
