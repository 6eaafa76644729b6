package conversion

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func TestShapesBeyondConversionGenMakeARoundTrip(t *testing.T) {
	t.Parallel()
	dir := harness.CaseModule(t, "conversion/beyond")
	harness.CRD2X(t, dir, "conversion", "--strict", "./api/v1")
	harness.Write(t, dir, "api/v1/beyond_test.go", harness.Read(t, "testdata/beyond_test.go"))
	harness.Run(t, dir, "go", "test", "./api/v1")
}

func TestSuggestedFunctionsCompile(t *testing.T) {
	t.Parallel()
	dir := harness.CaseModule(t, "conversion/missing")
	out, err := harness.Command(dir, harness.Binary(t), "conversion", "./api/...").CombinedOutput()
	files := regexp.MustCompile(`(?ms)^ *package v1$.*?^  }$`).FindAll(out, -1)
	if err == nil || len(files) != 4 {
		t.Fatalf("want an error with four functions, got %v:\n%s", err, out)
	}
	for i, file := range files {
		harness.Write(t, dir, fmt.Sprintf("api/v1/pasted%d.go", i), string(file))
	}
	harness.CRD2X(t, dir, "conversion", "--strict", "./api/...")
	harness.Run(t, dir, "go", "vet", "./api/...")
}
