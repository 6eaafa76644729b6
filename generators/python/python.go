// Package python generates a package of pydantic v2 models.
package python

import (
	"path"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:        "python",
	AlsoKnownAs: []string{"py", "pydantic"},
	Summary:     "A Python package of pydantic models, and optionally a client",
	Example: `  crd2x python config/crd/bases -o src/myapp/k8s
  crd2x python ./api/... -o src/myapp/k8s --client --check`,
	Needs: target.Needs{Model: true},
	New:   func() target.Generator { return &options{} },
}

type options struct {
	Client bool `key:"client" help:"add a typed client over the official kubernetes package"`
}

// runtimeFiles are the same for every API.
var runtimeFiles = []string{"__init__.py", "_base.py", "_checks.py", "_lenient.py", "_types.py", "_wire.py"}

// typedMarker tells type checkers to read the package's annotations. They ignore a comment in it.
const typedMarker = "py.typed"

// page is a file that a template makes.
type page struct {
	path, template string
	view           any
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	files := newLayout(in.API)
	type rendered struct {
		file  target.File
		diags diag.List
	}
	render := func(p page) rendered {
		data, diags := in.Templates.Execute(p.template, p.path, p.view)
		return rendered{target.File{Path: p.path, Data: data}, diags}
	}
	parts := parallel.Map(in.API.Packages, func(p *model.Package) rendered {
		view, diags := newModule(p, files, in.Pos)
		part := render(page{files.file(p), "module.py.tmpl", view})
		return rendered{part.file, append(diags, part.diags...)}
	})
	pages := []page{{"_kinds.py", "_kinds.py.tmpl", newKinds(in.API, files)}, {"_formats.py", "_formats.py.tmpl", newFormats()}}
	static := runtimeFiles
	if o.Client {
		pages, static = append(pages, newStatusPage(in.API, files)), slices.Concat(static, clientFiles)
	}
	parts = append(parts, parallel.Map(append(pages, files.groups...), render)...)

	result := target.Result{Files: []target.File{{Path: typedMarker, Comment: mark.Syntax{Open: "#"}}}}
	for _, name := range static {
		result.Files = append(result.Files, target.File{Path: name, Data: in.Templates.Static(name)})
	}
	var diags diag.List
	for _, part := range parts {
		result.Files = append(result.Files, part.file)
		diags.Add(part.diags...)
	}
	return result, diags
}

// CouldWrite accepts modules, but not the stubs that others derive from them.
func (*options) CouldWrite(file string, _ []byte) bool {
	return path.Ext(file) == ".py" || file == typedMarker
}
