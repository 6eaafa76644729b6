// Package golang loads Go packages, and turns their types into schemas.
package golang

import (
	"cmp"
	"go/token"
	"maps"
	"slices"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/parallel"
)

// Request names Go packages.
type Request struct {
	// Dir is the OS path of the folder that the patterns are relative to.
	Dir string
	// Patterns are as the go command takes them.
	Patterns []string
	// Tags are build tags.
	Tags []string
	// Pos is where the patterns are written, if in a file.
	Pos diag.Pos
	// AsControllerGen only warns of a marker that controller-gen overlooks, where crd2x would honour it.
	AsControllerGen bool
}

// Load lists, parses and type-checks packages. After errors the program is nil, or good only for its Sources.
func Load(request Request) (*gosource.Program, diag.List) {
	collector, err := gosource.NewCollector()
	if err != nil {
		return nil, diag.List{diag.Errorf(request.Pos, "cannot register the markers: %v", err).Fix("report this")}
	}
	program := &gosource.Program{
		Fset: token.NewFileSet(), Collector: collector, Checker: gosource.NewChecker(),
		Packages: map[string]*loader.Package{}, OldDeepCopy: map[*loader.Package][]gosource.DeepCopyMethods{},
	}
	roots, diags := list(request, program.Fset)
	if diags.HasErrors() {
		return nil, diags
	}
	program.Emptied = emptied(request)
	slices.SortStableFunc(roots, func(a, b *loader.Package) int { return cmp.Compare(a.PkgPath, b.PkgPath) })
	program.Roots = slices.CompactFunc(roots, func(a, b *loader.Package) bool { return a.PkgPath == b.PkgPath })

	if diags.Add(newReader(program, request).read()...); diags.HasErrors() {
		return program, diags.Sorted()
	}
	for _, faults := range parallel.Map(slices.Collect(maps.Values(program.Packages)), func(pkg *loader.Package) diag.List {
		if _, err := collector.MarkersInPackage(pkg); err != nil {
			pkg.AddError(err)
		}
		return gosource.TakeErrors(pkg)
	}) {
		diags.Add(faults...)
	}
	if diags.HasErrors() {
		return program, diags.Sorted()
	}
	s := settler{program: program, asControllerGen: request.AsControllerGen, diags: diags}
	for _, pkg := range program.Packages {
		s.settle(pkg)
	}
	for _, pkg := range program.Packages {
		if program.IsOwn(pkg) {
			s.lint(pkg)
		}
	}
	return program, s.diags.Sorted()
}
