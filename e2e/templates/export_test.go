package templates

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// variants are the flags with which a target comes to all of its templates.
var variants = map[string][][]string{
	"docs": {{"--format", "html"}, {"--split", "kind", "--front-matter"}},
	"ts":   {{"--client", "--zod"}},
}

func TestExportedTemplatesGiveTheBuiltInBytes(t *testing.T) {
	t.Parallel()
	targets, err := os.ReadDir(harness.Path("templates"))
	harness.Must(t, err)
	for _, target := range targets {
		if !target.IsDir() {
			continue
		}
		name := target.Name()
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, inputs := harness.Module(t, "example.com/export"), []string{harness.Path("testdata/cases/multi-version"), harness.Path("testdata/cases/int-or-string")}
			switch name {
			case "go": // it warns of a version that is not served
				inputs = inputs[1:]
			case "deepcopy", "rbac", "register", "webhook": // they take only Go types
				harness.Must(t, os.CopyFS(dir, os.DirFS(harness.Path("testdata/cases/go-stable-order"))))
				inputs = []string{"./api/..."}
			case "conversion":
				harness.Must(t, os.CopyFS(filepath.Join(dir, "api"), os.DirFS(harness.Path("examples/versions/api"))))
				inputs = []string{"./api/...", "--keep-fields", "--round-trip-test"}
			}
			harness.CRD2X(t, dir, "templates", "export", name)
			// A checkout on Windows may have changed the line ends.
			files, err := filepath.Glob(filepath.Join(dir, "templates", name, "*"))
			harness.Must(t, err)
			for _, file := range files {
				harness.Write(t, file, "", strings.ReplaceAll(harness.Read(t, file), "\n", "\r\n"))
			}
			for _, flags := range append(variants[name], nil) {
				args := slices.Concat([]string{name, "-o", "out", "--prune"}, inputs, flags)
				harness.CRD2X(t, dir, args...)
				harness.CRD2X(t, dir, append(args, "--templates", "templates", "--check", "--strict")...)
			}
		})
	}
}

func TestExportedSetsGiveTheBytesOfTheExamples(t *testing.T) {
	t.Parallel()
	for set, folder := range map[string]string{"rust": "examples/rust/templates", "typeddict": "examples/python/templates"} {
		dir, input := t.TempDir(), harness.Path("testdata/cases/enum-odd-strings")
		harness.CRD2X(t, dir, "templates", "export", set)
		harness.CRD2X(t, dir, "template", input, "-o", "out", "--templates", set+"-templates", "--strict")
		harness.CRD2X(t, dir, "template", input, "-o", "out", "--templates", harness.Path(folder), "--check")
	}
}
