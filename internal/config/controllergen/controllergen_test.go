package controllergen

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/crd2x/crd2x/internal/read/golang/toolargs"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

func TestVersionIsTheLibrarys(t *testing.T) {
	module, _ := gomod.Find(".")
	if got := module.Requires["sigs.k8s.io/controller-tools"].Version; got != toolargs.Version {
		t.Errorf("go.mod has controller-tools %s, and CRDs would name %s", got, toolargs.Version)
	}
}

func TestPatterns(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"go.mod", "api/go.mod", "api/v1/types.go", "testdata/go.mod"} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string][]string{
		"./...":             {"./...", "./api/..."},
		`.\api\...`:         {"./api/..."},
		"./api/v1/types.go": {"./api/v1"},
		"example.com/a/...": {"example.com/a/..."},
	} {
		if got := patterns([]string{path}); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
