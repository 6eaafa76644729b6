package manifests

import (
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/target"
)

// FromMarkers renders the files that generate makes of one sort of marker. It is an error if there are none.
func FromMarkers(in *target.Input, marker, template string, generate func(*gosource.Program) ([]target.File, diag.List)) (target.Result, diag.List) {
	const remedy = "name the Go packages that have these markers, such as ./..."
	if in.Go == nil {
		return target.Result{}, diag.List{diag.Errorf(in.Pos, "this output is made from +%s markers, and no input is a Go package", marker).Fix(remedy)}
	}
	files, diags := generate(in.Go)
	if len(files) == 0 && !diags.HasErrors() {
		diags.Add(diag.Errorf(in.Pos, "the inputs have no +%s marker", marker).Fix(remedy))
	}
	result, faults := Render(in.Templates, template, files)
	return result, append(diags, faults...)
}
