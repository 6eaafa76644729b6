package golang

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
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
	// A root is checked after its imports, one after another. Collecting markers needs no types, so other cores do that
	// in the meantime.
	var steps []func() diag.List
	for _, root := range r.program.roots {
		steps = append(steps, checks[root])
	}
	for pkg := range checks {
		steps = append(steps, func() diag.List {
			_, _ = r.program.collector.MarkersInPackage(pkg) // the collector keeps them, and Load reports their errors
			return nil
		})
	}
	for pkg, check := range checks {
		if !r.isRoot[pkg] {
			steps = append(steps, check)
		}
	}
	for _, diags := range parallel.Map(steps, func(step func() diag.List) diag.List { return step() }) {
		r.diags.Add(diags...)
	}
}

var errNotNeeded = errors.New("no API type needs it")

type importer func(path string) (*types.Package, error)

func (i importer) Import(path string) (*types.Package, error) { return i(path) }

func (r *reader) checkPackage(pkg *loader.Package) diag.List {
	var faults []types.Error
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
				faults = append(faults, fault)
			}
		},
	}
	pkg.Types, pkg.Errors = types.NewPackage(pkg.PkgPath, pkg.Name), nil
	pkg.TypesInfo = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	_ = types.NewChecker(&config, r.program.fset, pkg.Types, pkg.TypesInfo).Files(pkg.Syntax) // Error has seen them all
	var diags diag.List
	for _, fault := range faults {
		diags.Add(r.filterTypeError(pkg, fault)...)
	}
	return diags
}

// filterTypeError reports a type error only if it is in a declaration that the API types need. Other errors are left to
// the compiler, since they may come from code that is not generated yet, or from an import that was not loaded.
func (r *reader) filterTypeError(pkg *loader.Package, fault types.Error) diag.List {
	// A soft error leaves the types sound, as when a constraint asks for a method that is yet to be generated. One that
	// starts with a tab continues the one before.
	if fault.Soft || strings.HasPrefix(fault.Msg, "\t") {
		return nil
	}
	pos := r.program.Pos(fault.Pos)
	mistake := diag.Errorf(pos, "%s", fault.Msg).As("go-source").Fix("correct the Go source")
	for name, found := range r.declared[pkg] {
		if fault.Pos < found.spec.Pos() || fault.Pos >= found.spec.End() || !r.reached[symbol{pkg, name}] {
			continue
		}
		switch spec := found.spec.(type) {
		case *ast.TypeSpec:
			if _, isInterface := spec.Type.(*ast.InterfaceType); !isInterface {
				return diag.List{mistake}
			}
		case *ast.ValueSpec:
			if !isUndefinedAt(pkg.TypesInfo, spec, fault.Pos) {
				return diag.List{mistake}
			}
			if spec.Type != nil && isEditable(pkg) { // constants are often made of register-gen's GroupName, which the build tag hides
				return diag.List{diag.Warnf(pos, "%s, so this constant is not among the values of its type", fault.Msg).As("undefined-constant").
					Fix("correct the Go source, or write the value without generated constants")}
			}
		}
	}
	return nil
}

// isUndefinedAt reports whether there is an undeclared identifier at a position.
func isUndefinedAt(info *types.Info, within ast.Node, pos token.Pos) bool {
	for node := range ast.Preorder(within) {
		if name, ok := node.(*ast.Ident); ok && name.Pos() == pos {
			return info.Uses[name] == nil && info.Defs[name] == nil
		}
	}
	return false
}
