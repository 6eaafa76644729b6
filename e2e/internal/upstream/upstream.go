// Package upstream runs Kubernetes' own generators as the tests' oracle, and compares the Go API of their output with crd2x's.
package upstream

import (
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// Run runs a tool of e2e/go.mod, such as conversion-gen, in a module that harness.Module made.
func Run(t testing.TB, dir, generator string, args ...string) {
	t.Helper()
	harness.Run(t, dir, "go", append([]string{"tool", generator}, args...)...)
}

// LoadAPI compiles the matching packages of the module in dir and returns what they export.
func LoadAPI(t testing.TB, dir string, patterns ...string) *apidiff.Module {
	t.Helper()
	config := &packages.Config{Dir: dir, Env: harness.Command(dir, "go").Env, Mode: packages.NeedName | packages.NeedTypes | packages.NeedModule}
	loaded, err := packages.Load(config, patterns...)
	harness.Must(t, err)
	if packages.PrintErrors(loaded) > 0 || len(loaded) == 0 {
		t.Fatalf("%d packages were loaded, some perhaps with errors", len(loaded))
	}
	module := &apidiff.Module{Path: loaded[0].Module.Path}
	for _, p := range loaded {
		module.Packages = append(module.Packages, p.Types)
	}
	return module
}

// CheckCompatible fails the test for each change that could break a user of before. It returns the other changes' messages.
func CheckCompatible(t testing.TB, before, after *apidiff.Module) (compatible []string) {
	t.Helper()
	for _, change := range apidiff.ModuleChanges(before, after).Changes {
		if change.Compatible {
			compatible = append(compatible, change.Message)
		} else {
			t.Error(change.Message)
		}
	}
	return compatible
}
