package conversion

import (
	"cmp"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// fileView is the data of the template.
type fileView struct {
	Name string
	// Conversion and Runtime are the names by which the file knows those packages of apimachinery.
	Conversion, Runtime string
	// Registers means that the file has RegisterConversions.
	Registers     bool
	Registrations []registration
	Functions     []*function
}

// view runs the engine, and returns a file without registration.
func (e *engine) view() fileView {
	return fileView{Name: e.self.Name, Conversion: e.imports.Add(conversionPackage, ""), Runtime: e.imports.Add(runtimePackage, ""), Functions: e.run()}
}

func (e *engine) render(view fileView, in *target.Input) (target.File, diag.List) {
	// An earlier file is replaced whatever its name, since two would not compile.
	file, faults := gowriter.Render(in.Templates, "zz_generated.conversion.go.tmpl", cmp.Or(e.self.HiddenFile("conversion"), "zz_generated.conversion.go"), view, e.imports)
	if in.BesideSources {
		file.Dir = e.self.Folder
	}
	return file, faults
}
