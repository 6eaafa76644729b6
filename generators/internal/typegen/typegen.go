// Package typegen turns the model into Go packages: types with markers, deepcopy and scheme registration.
package typegen

import (
	"path"
	"slices"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// Request says what to generate.
type Request struct {
	API *model.API
	// CRDs give what a CRD has beside its schema. They may be nil.
	CRDs []*api.CRD
	// Templates are those of the target "go". Without them no files are made.
	Templates *render.Set
	// ImportPath is that of the folder that takes the files. It may be "" as long as no package imports another.
	ImportPath string
	// Markers asks for kubebuilder markers, and for warnings about what they cannot say.
	Markers bool
	// Pos is where the output is configured.
	Pos diag.Pos
}

// Result is the generated packages and their files.
type Result struct {
	// Packages are in the model's order. Each one with Kinds has AddToScheme, SchemeGroupVersion and GroupVersion,
	// and Resource unless a type has that name.
	Packages []*goapi.Package
	// Files are below the folder of Request.ImportPath.
	Files []target.File
}

// Generate writes the Go types of an API.
//
// In the view, a type that is not generated (metav1.Condition, resource.Quantity, apiextensionsv1.JSON, the user's)
// has no Underlying. A struct with OwnJSON has fields tagged "-": one with a JSONName has a key that no tag can spell,
// and the others hold unknown keys and nulls.
func Generate(request Request) (Result, diag.List) {
	b := newBuilder(request)
	b.defineAll()

	var result Result
	var finished []*pkg
	for _, source := range request.API.Packages {
		p := b.packages[source]
		p.finish()
		if len(p.declarations) > 0 {
			p.requestDeepCopy()
			result.Packages = append(result.Packages, p.Package)
			finished = append(finished, p)
		}
	}
	if b.diags.HasErrors() {
		return Result{}, b.diags
	}
	if b.Templates == nil {
		return result, b.diags
	}
	for _, r := range slices.Concat(parallel.Map(finished, (*pkg).render)...) {
		result.Files = append(result.Files, r.file)
		b.diags.Add(r.diags...)
	}
	return result, b.diags
}

type rendered struct {
	file  target.File
	diags diag.List
}

// render makes the package's files. It then frees the declarations, which take more memory than their text.
func (p *pkg) render() []rendered {
	files := parallel.Map(p.files(), func(job fileJob) rendered {
		imports := newImports(p.Path)
		file, diags := gowriter.Render(p.b.Templates, job.name+render.Suffix, path.Join(p.Dir, job.name), job.view(imports), imports)
		return rendered{file, diags}
	})
	p.declarations, p.byDecl, p.names = nil, nil, nil
	return files
}

func (p *pkg) requestDeepCopy() {
	for _, d := range p.declarations {
		d.named.IsAlias = d.isAlias
		if !d.isAlias && d.named.Underlying.Form != goapi.Builtin {
			d.named.Copying = goapi.Copying{Requested: true, Generated: true, AsObject: d.isList || d.named.Kind != nil}
		}
	}
}

const (
	typesFile    = "types.go"
	deepCopyFile = "deepcopy.go"
	docFile      = "doc.go"
	registerFile = "register.go"
)

// IsFileName reports whether a generated package can have a file of this name.
func IsFileName(name string) bool {
	return slices.Contains([]string{typesFile, deepCopyFile, docFile, registerFile, MarkersFile}, name)
}

type fileJob struct {
	name string
	view func(*gowriter.Imports) *fileView
}

// files lists the files of a package. They do not depend on its types, so that a change of schema leaves no stale file
// to break the build.
func (p *pkg) files() []fileJob {
	jobs := []fileJob{{typesFile, p.typesView}, {deepCopyFile, p.deepCopyView}, {docFile, p.packageView}}
	if len(p.Kinds) > 0 {
		jobs = append(jobs, fileJob{registerFile, p.packageView})
	}
	if p.regeneratesCRDs() {
		jobs = append(jobs, fileJob{MarkersFile, p.markersView})
	}
	return jobs
}

// newImports offers the packages that the templates spell out, and keeps imports clear of their variables.
func newImports(self string) *gowriter.Imports {
	imports := gowriter.NewImports(self, "in", "out", "data", "object", "plain", "err")
	for _, standard := range []string{"encoding/json", "fmt", "maps", "reflect", "slices"} {
		imports.Add(standard, "")
	}
	imports.Add("k8s.io/apimachinery/pkg/runtime/schema", "")
	imports.Add("k8s.io/apimachinery/pkg/util/json", "utiljson")
	for _, p := range slices.Concat(machineryPackages, []*goapi.Package{extensionsV1}) {
		imports.Add(p.Path, p.Alias)
	}
	return imports
}
