package crd_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model/lower"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/read/crd"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// Any text gives a model, or diagnostics that say where and what to do.
func FuzzRead(f *testing.F) {
	seeds, _ := filepath.Glob("../../../testdata/*/*/crd.yaml")
	for _, seed := range seeds {
		data, _ := os.ReadFile(seed)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		chunks, diags := yamldoc.Split("f", data)
		for _, chunk := range chunks {
			docs, faults := chunk.Parse()
			diags.Add(faults...)
			for _, doc := range docs {
				diags.Add(build(doc)...)
			}
		}
		for _, d := range diags {
			if d.Pos.File != "f" || d.Pos.Line < 1 || d.Remedy == "" {
				t.Errorf("incomplete: %+v", d)
			}
		}
	})
}

func build(doc yamldoc.Node) diag.List {
	crds, diags := crd.Read(doc, true)
	for _, c := range crds {
		api, faults := lower.API(crd.Packages(c))
		diags.Add(faults...)
		tailor.Apply(api, tailor.Rules{})
	}
	return diags
}
