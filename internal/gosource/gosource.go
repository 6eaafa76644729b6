// Package gosource holds loaded Go packages for the targets that need more of them than the model keeps.
package gosource

import (
	"bytes"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/diag"
)

// DeepCopyFile is the name of the file that holds a package's generated deepcopy methods.
const DeepCopyFile = "zz_generated.deepcopy.go"

// Program is one load of Go packages. controller-tools is not safe for concurrent use and outputs are generated in
// parallel, so hold the lock while using the fields. The methods that generate something take it themselves.
//
// The roots have Syntax, Types and TypesInfo, without function bodies, and so has every package that their exported
// types reach. A type of any other package is invalid there.
type Program struct {
	sync.Mutex
	// Roots are the packages that the inputs name, sorted by import path.
	Roots []*loader.Package
	// Packages are the roots and the packages that their types reach, by import path.
	Packages  map[string]*loader.Package
	Fset      *token.FileSet
	Collector *markers.Collector
	Checker   *loader.TypeChecker
	// Sources are the OS paths of the files that the user's packages were read from, without those that crd2x writes.
	Sources []string
	// OldDeepCopy has the generated deepcopy files of the roots. They were not parsed, as they may be stale.
	OldDeepCopy map[*loader.Package][]DeepCopyMethods
	// Emptied are the folders within the patterns whose only Go files are generated from sources that are gone.
	Emptied []string

	indexes map[*types.Package]*index
}

// DeepCopyMethods is a file, by its OS path, with the names of the types to which it gives deepcopy methods.
type DeepCopyMethods struct {
	File  string
	Types []string
}

// ScanDeepCopy finds the types that have deepcopy methods in a source text, which need not be valid.
func ScanDeepCopy(file string, text []byte) DeepCopyMethods {
	found := DeepCopyMethods{File: file}
	for line := range bytes.Lines(text) {
		if receiver, _, ok := bytes.Cut(line, []byte(") DeepCopy")); ok && bytes.HasPrefix(line, []byte("func (")) {
			found.Types = append(found.Types, string(receiver[bytes.LastIndexAny(receiver, "( *")+1:]))
		}
	}
	return found
}

// Pos turns a position in any loaded file into one for messages.
func (p *Program) Pos(pos token.Pos) diag.Pos {
	at := p.Fset.PositionFor(pos, false)
	if !at.IsValid() {
		return diag.Pos{}
	}
	return diag.Pos{File: diag.Path(at.Filename), Line: at.Line, Col: at.Column}
}

// IsOwn reports whether a package is a root, or lies in the user's module or workspace.
func (p *Program) IsOwn(pkg *loader.Package) bool {
	return p.IsRoot(pkg) || pkg.Module != nil && pkg.Module.Main
}

// IsRoot reports whether the inputs name a package.
func (p *Program) IsRoot(pkg *loader.Package) bool {
	_, found := slices.BinarySearchFunc(p.Roots, pkg.PkgPath, func(root *loader.Package, path string) int { return strings.Compare(root.PkgPath, path) })
	return found
}

// IsWritable is false for the module cache and the vendor folder, and true for a module that a replace line finds on disk.
func IsWritable(pkg *loader.Package) bool {
	module := pkg.Module
	return module != nil && (module.Main || module.Replace != nil && module.Replace.Version == "" && module.Dir != "" && strings.HasPrefix(pkg.Dir, module.Dir))
}
