// Package golang reads Go packages: their types as schemas and as a view, and the objects that their markers declare.
// It is the only user of go/types and controller-tools.
package golang

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
)

// Request names Go packages.
type Request struct {
	// Dir is the OS path of the folder that the patterns are relative to.
	Dir string
	// Patterns are as the go command takes them.
	Patterns []string
	// Peers are more packages to load as roots, by import path, each with the place that names it.
	Peers map[string]diag.Pos
	// OpenAPI also loads the types that ask for an OpenAPI definition, with those of apimachinery.
	OpenAPI bool
	// Tags are build tags.
	Tags []string
	// Pos is where the patterns are written, if in a file.
	Pos diag.Pos
	// AsControllerGen only warns of a marker that controller-gen overlooks, where crd2x would honour it.
	AsControllerGen bool
}

// Load lists, parses and type-checks packages. After errors the program is nil, or good only for its Sources.
func Load(request Request) (*Program, diag.List) {
	collector, err := newCollector(request.AsControllerGen)
	if err != nil {
		return nil, diag.List{diag.Errorf(request.Pos, "cannot register the markers: %v", err).As("internal").Fix("report this")}
	}
	program := &Program{
		fset: token.NewFileSet(), collector: collector, checker: newChecker(), packages: map[string]*loader.Package{},
		oldDeepCopy: map[*loader.Package][]goapi.DeepCopyFile{}, bodies: map[*ast.FuncDecl]*types.Info{}, paths: map[string]string{},
		isDerived: map[*ast.File]bool{}, isAPI: map[string]bool{},
	}
	roots, diags := list(request, program)
	if diags.HasErrors() {
		return nil, diags
	}
	program.emptied = emptied(request)
	slices.SortStableFunc(roots, func(a, b *loader.Package) int { return cmp.Compare(a.PkgPath, b.PkgPath) })
	program.roots = slices.CompactFunc(roots, func(a, b *loader.Package) bool { return a.PkgPath == b.PkgPath })

	diags.Add(newReader(program, request).read()...)
	if diags.HasErrors() {
		return program, diags.Sorted()
	}
	for _, faults := range parallel.Map(slices.Collect(maps.Values(program.packages)), func(pkg *loader.Package) diag.List {
		if _, err := collector.MarkersInPackage(pkg); err != nil {
			pkg.AddError(err)
		}
		return takeErrors(pkg)
	}) {
		diags.Add(faults...)
	}
	if diags.HasErrors() {
		return program, diags.Sorted()
	}
	program.indexAll()
	n := normalizer{program: program, asControllerGen: request.AsControllerGen, diags: diags}
	for _, pkg := range program.packages {
		n.normalizeMarkers(pkg)
	}
	for _, pkg := range program.packages {
		if program.IsOwn(pkg) {
			n.lint(pkg)
		}
	}
	return program, n.diags.Sorted()
}
