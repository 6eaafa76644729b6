package output_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/crd2x/crd2x/internal/output"
)

func TestAnUpdateReplacesOnlyWhatItWasMadeFrom(t *testing.T) {
	for onDisk, want := range map[string]string{"read": "updated", "another run's": "another run's"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "lock"), []byte(onDisk), 0o666); err != nil {
			t.Fatal(err)
		}
		file := output.File{Dir: dir, Path: "lock", Data: []byte("updated"), IsUpdate: true, Base: []byte("read")}
		_, diags := output.Write([]output.Set{{Files: []output.File{file}}}, output.Policy{Force: true})
		if got, _ := os.ReadFile(filepath.Join(dir, "lock")); string(got) != want || diags.HasErrors() != (want == onDisk) {
			t.Errorf("over %q: got %q and %v", onDisk, got, diags)
		}
	}
}
