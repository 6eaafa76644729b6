package golang

import (
	"errors"
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"sync"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
)

// check type-checks the parsed packages, each after those that it needs. The go command has broken any import cycle.
func (r *reader) check() {
	checks := map[*loader.Package]func() diag.List{}
	for pkg, needs := range r.needs {
		checks[pkg] = sync.OnceValue(func() diag.List {
			for needed := range needs {
				checks[needed]()
			}
			return r.checkPackage(pkg)
		})
	}
	for _, diags := range parallel.Map(slices.Collect(maps.Values(checks)), func(check func() diag.List) diag.List { return check() }) {
		r.diags.Add(diags...)
	}
}

var errNotNeeded = errors.New("no API type needs it")

type importer func(path string) (*types.Package, error)

func (i importer) Import(path string) (*types.Package, error) { return i(path) }

func (r *reader) checkPackage(pkg *loader.Package) diag.List {
	var diags diag.List
	config := types.Config{
		IgnoreFuncBodies: true, FakeImportC: true, Sizes: pkg.TypesSizes,
		// After a failed import, the checker keeps quiet about every use of that package.
		Importer: importer(func(path string) (*types.Package, error) {
			imported := pkg.Imports()[path]
			switch {
			case path == "unsafe":
				return types.Unsafe, nil
			case r.needs[pkg][imported]:
				return imported.Types, nil
			case imported != nil && imported.Name != "":
				return types.NewPackage(path, imported.Name), errNotNeeded
			}
			return nil, errNotNeeded
		}),
		Error: func(err error) {
			if fault, ok := errors.AsType[types.Error](err); ok && r.program.IsOwn(pkg) && r.isReal(pkg, fault) {
				diags.Add(diag.Errorf(r.program.Pos(fault.Pos), "%s", fault.Msg).Fix("mend the Go source"))
			}
		},
	}
	pkg.Types, pkg.Errors = types.NewPackage(pkg.PkgPath, pkg.Name), nil
	pkg.TypesInfo = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	_ = types.NewChecker(&config, r.program.Fset, pkg.Types, pkg.TypesInfo).Files(pkg.Syntax) // Error has seen them all
	return diags
}

var (
	// neverReal matches the errors that come from absent deepcopy methods or imports, and the second lines of others.
	neverReal = regexp.MustCompile(`DeepCopy|could not import|invalid type|^\t`)
	// mayAwaitCode matches the errors that some generator's output may mend.
	mayAwaitCode = regexp.MustCompile(`undefined|missing method|does not implement|does not satisfy`)
)

// isReal tells a mistake of the user's from an error that generating will mend.
func (r *reader) isReal(pkg *loader.Package, fault types.Error) bool {
	if neverReal.MatchString(fault.Msg) {
		return false
	}
	for name, found := range r.declared[pkg] {
		if found.spec.Pos() <= fault.Pos && fault.Pos < found.spec.End() && r.reached[symbol{pkg, name}] && !isInterface(found.spec) {
			return true
		}
	}
	return r.isRoot[pkg] && !mayAwaitCode.MatchString(fault.Msg) && !slices.ContainsFunc(pkg.Syntax, func(file *ast.File) bool {
		return r.isDerived[file] && file.FileStart <= fault.Pos && fault.Pos <= file.FileEnd
	})
}

func isInterface(spec ast.Spec) bool {
	declared, ok := spec.(*ast.TypeSpec)
	if ok {
		_, ok = declared.Type.(*ast.InterfaceType)
	}
	return ok
}
