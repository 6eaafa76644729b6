package manifests

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/kubeyaml"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// FromMarkers renders the objects that one sort of marker declares. It is an error if there are none.
func FromMarkers(in *target.Input, marker, template, path string, objects api.Objects) (target.Result, diag.List) {
	const remedy = "name the Go packages that have these markers, such as ./..."
	switch {
	case in.Snapshot.Go == nil:
		return target.Result{}, diag.List{diag.Errorf(in.Pos, "this output is made from +%s markers, and no input is a Go package", marker).As("needs-go-input").Fix(remedy)}
	case objects.Faults.HasErrors() || len(objects.Items) == 0 && in.ControllerGen != nil:
		return target.Result{}, objects.Faults
	case len(objects.Items) == 0:
		return target.Result{}, diag.List{diag.Errorf(in.Pos, "the inputs have no +%s marker", marker).As("no-markers").Fix(remedy)}
	}
	file, faults := Render(in.Templates, template, path, objects.Items, kubeyaml.ControllerGen)
	return target.Result{Files: []target.File{file}}, slices.Concat(objects.Faults, faults)
}
