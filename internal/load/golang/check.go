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
			if fault, ok := errors.AsType[types.Error](err); ok && r.program.IsOwn(pkg) {
				diags.Add(r.judge(pkg, fault)...)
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

// judge tells a mistake of the user's from an error that generating will mend.
func (r *reader) judge(pkg *loader.Package, fault types.Error) diag.List {
	if neverReal.MatchString(fault.Msg) {
		return nil
	}
	pos, mayAwait := r.program.Pos(fault.Pos), mayAwaitCode.MatchString(fault.Msg)
	mistake := diag.List{diag.Errorf(pos, "%s", fault.Msg).Fix("mend the Go source")}
	for name, found := range r.declared[pkg] {
		if fault.Pos < found.spec.Pos() || fault.Pos >= found.spec.End() || !r.reached[symbol{pkg, name}] {
			continue
		}
		switch spec := found.spec.(type) {
		case *ast.TypeSpec:
			if _, isInterface := spec.Type.(*ast.InterfaceType); !isInterface {
				return mistake
			}
		case *ast.ValueSpec: // constants are often made of register-gen's GroupName, which the build tag hides
			if mayAwait && spec.Type != nil && canMend(pkg) {
				return diag.List{diag.Warnf(pos, "%s, so this constant is not among the values of its type", fault.Msg).
					Fix("mend the Go source, or write the value without generated constants")}
			}
		}
	}
	if mayAwait || !r.isRoot[pkg] || slices.ContainsFunc(pkg.Syntax, func(file *ast.File) bool {
		return r.isDerived[file] && file.FileStart <= fault.Pos && fault.Pos <= file.FileEnd
	}) {
		return nil
	}
	return mistake
}
