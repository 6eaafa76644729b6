package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

// Program is one load of Go packages. It is not safe for concurrent use, so only loading touches it.
//
// The roots have Syntax, Types and TypesInfo, without function bodies, and so has every package that their exported
// types reach. A type of any other package is invalid there.
type Program struct {
	// Sources are the OS paths of the files that the user's packages were read from, without those that crd2x writes.
	Sources []string
	// Ignores are the comments that switch warnings off.
	Ignores []diag.Ignore

	// roots are the packages that the inputs name, sorted by import path.
	roots []*loader.Package
	// machinery has the packages that are loaded only for Request.OpenAPI.
	machinery []*loader.Package
	// packages are the roots and the packages that their types reach, by import path.
	packages  map[string]*loader.Package
	fset      *token.FileSet
	collector *markers.Collector
	checker   *loader.TypeChecker
	// oldDeepCopy has the generated deepcopy files that no build tag hides.
	oldDeepCopy map[*loader.Package][]goapi.DeepCopyFile
	emptied     []string
	// isDerived marks the files that a generator made from the API types.
	isDerived map[*ast.File]bool
	// isAPI marks, by import path, the roots of which every exported type was read.
	isAPI map[string]bool
	// viewer made the view. Code goes on with it, so that both have the same types.
	viewer *viewer

	// indexes are by import path.
	indexes map[string]*index
	// bodies has the types in the marshalers that were looked into.
	bodies map[*ast.FuncDecl]*types.Info
	// paths has each file's name as messages show it.
	paths map[string]string
}

// Pos turns a position in any loaded file into one for messages.
func (p *Program) Pos(pos token.Pos) diag.Pos {
	at := p.fset.PositionFor(pos, false)
	if !at.IsValid() {
		return diag.Pos{}
	}
	path, known := p.paths[at.Filename]
	if !known {
		path = diag.Path(at.Filename)
	}
	return diag.Pos{File: path, Line: at.Line, Col: at.Column}
}

// IsOwn reports whether a package is a root, or lies in the user's module or workspace.
func (p *Program) IsOwn(pkg *loader.Package) bool { return p.IsRoot(pkg) || isEditable(pkg) }

// IsRoot reports whether the inputs name a package.
func (p *Program) IsRoot(pkg *loader.Package) bool {
	_, found := slices.BinarySearchFunc(p.roots, pkg.PkgPath, func(root *loader.Package, path string) int { return strings.Compare(root.PkgPath, path) })
	return found
}

// HasAllTypes reports whether a package is a root of which every exported type was read.
func (p *Program) HasAllTypes(importPath string) bool { return p.isAPI[importPath] }

// isEditable is false for a dependency, whose mistakes the user cannot fix.
func isEditable(pkg *loader.Package) bool { return pkg.Module != nil && pkg.Module.Main }

// isWritable is false for the module cache and the vendor folder, and true for a module that a replace line finds on disk.
func isWritable(pkg *loader.Package) bool {
	module := pkg.Module
	return module != nil && (module.Main || module.Replace != nil && module.Replace.Version == "" && module.Dir != "" && strings.HasPrefix(pkg.Dir, module.Dir))
}
