package gosource

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/words"
)

// The limits on the spelling and number of instantiated generics end a type that expands without end.
const (
	MaxInstanceName = 2000
	MaxInstances    = 10_000
)

// IsGeneric reports whether a type has parameters that nothing fills in.
func IsGeneric(t types.Type) bool {
	generic, ok := t.(interface {
		TypeParams() *types.TypeParamList
		TypeArgs() *types.TypeList
	})
	return ok && generic.TypeParams().Len() > generic.TypeArgs().Len()
}

// Instance returns t as an instantiated generic type, or nil if it is none.
func Instance(t types.Type) *types.Named {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.TypeArgs().Len() > 0 {
		return named
	}
	return nil
}

// PlainName is SpanInt32 for Span[int32], and SpanStringList for Span[[]string].
func PlainName(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		parts := []string{words.Identifier(t.Obj().Name())}
		for argument := range t.TypeArgs().Types() {
			parts = append(parts, PlainName(argument))
		}
		return strings.Join(parts, "")
	case *types.Basic:
		return words.Pascal(t.Name())
	case *types.Pointer:
		return PlainName(t.Elem())
	case *types.Map:
		return PlainName(t.Elem()) + "Map"
	case interface{ Elem() types.Type }:
		return PlainName(t.Elem()) + "List"
	case *types.Struct:
		return "Object"
	}
	return "Any"
}

// expander shows the parser of controller-tools, which knows no generics, each instantiation as a plain type of its own.
// The parser reads syntax, so the expander makes up syntax, and records its types where the parser looks for them.
type expander struct {
	program   *Program
	parser    *crd.Parser
	instances int
}

// expandGenerics has the parser's view of each package rewritten as it is added.
func expandGenerics(program *Program, parser *crd.Parser) {
	e := &expander{program: program, parser: parser}
	for path := range program.Packages {
		add := parser.PackageOverrides[path]
		if add == nil {
			add = (*crd.Parser).AddPackage
		}
		parser.PackageOverrides[path] = func(parser *crd.Parser, pkg *loader.Package) {
			add(parser, pkg)
			for _, name := range pkg.Types.Scope().Names() {
				e.rewriteType(crd.TypeIdent{Package: pkg, Name: name})
			}
		}
	}
}

func (e *expander) rewriteType(ident crd.TypeIdent) {
	info := e.parser.Types[ident]
	switch {
	case info == nil:
	case info.RawSpec.TypeParams != nil:
		delete(e.parser.Types, ident)
	case info.Fields != nil:
		for i, field := range info.Fields {
			if needsRewriting(ident.Package, field.RawField.Type) {
				info.Fields[i] = e.withType(ident.Package, field, ident.Package.TypesInfo.TypeOf(field.RawField.Type))
			}
		}
	case needsRewriting(ident.Package, info.RawSpec.Type):
		spec := *info.RawSpec
		spec.Type = e.syntax(ident.Package, ident.Package.TypesInfo.TypeOf(spec.Type), spec.Type.Pos())
		info.RawSpec = &spec
	}
}

// needsRewriting finds instantiations, and local names for another package's scalar, on which the parser would panic.
func needsRewriting(pkg *loader.Package, expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.IndexExpr, *ast.IndexListExpr:
		return true
	case *ast.StarExpr:
		return needsRewriting(pkg, expr.X)
	case *ast.ArrayType:
		return needsRewriting(pkg, expr.Elt)
	case *ast.MapType:
		return needsRewriting(pkg, expr.Value)
	case *ast.Ident:
		named, ok := types.Unalias(pkg.TypesInfo.TypeOf(expr)).(*types.Named)
		if !ok {
			return false
		}
		_, isScalar := named.Underlying().(*types.Basic)
		return Instance(named) != nil || isScalar && pkg.Types.Scope().Lookup(named.Obj().Name()) == nil
	}
	return false
}

func (e *expander) withType(pkg *loader.Package, field markers.FieldInfo, t types.Type) markers.FieldInfo {
	raw := *field.RawField
	raw.Type = e.syntax(pkg, t, raw.Type.Pos())
	field.RawField = &raw
	return field
}

// syntax spells a type as if it stood at pos in pkg.
func (e *expander) syntax(pkg *loader.Package, t types.Type, pos token.Pos) ast.Expr {
	var expr ast.Expr
	switch t = types.Unalias(t); u := t.(type) {
	case *types.Basic:
		expr = &ast.Ident{NamePos: pos, Name: u.Name()}
	case *types.Pointer:
		expr = &ast.StarExpr{Star: pos, X: e.syntax(pkg, u.Elem(), pos)}
	case *types.Slice:
		expr = &ast.ArrayType{Lbrack: pos, Elt: e.syntax(pkg, u.Elem(), pos)}
	case *types.Array:
		expr = &ast.ArrayType{Lbrack: pos, Len: &ast.BasicLit{ValuePos: pos}, Elt: e.syntax(pkg, u.Elem(), pos)}
	case *types.Map:
		expr = &ast.MapType{Map: pos, Key: e.syntax(pkg, u.Key(), pos), Value: e.syntax(pkg, u.Elem(), pos)}
	case *types.Named:
		expr, t = e.name(pkg, u, pos)
	case *types.Interface:
		expr = &ast.InterfaceType{Interface: pos}
	case *types.Struct:
		expr = &ast.StructType{Struct: pos}
	default:
		expr = &ast.BadExpr{From: pos, To: pos}
	}
	pkg.TypesInfo.Types[expr] = types.TypeAndValue{Type: t}
	return expr
}

func (e *expander) name(pkg *loader.Package, named *types.Named, pos token.Pos) (ast.Expr, types.Type) {
	if named.Obj().Pkg() == nil { // error
		return &ast.InterfaceType{Interface: pos}, named
	}
	home := e.program.Packages[named.Obj().Pkg().Path()]
	if Instance(named) != nil {
		if named = e.instantiate(home, named); named == nil {
			return &ast.BadExpr{From: pos, To: pos}, types.Typ[types.Invalid]
		}
	}
	name := &ast.Ident{NamePos: pos, Name: named.Obj().Name()}
	if home == pkg {
		return name, named
	}
	if pkg.Imports()[home.PkgPath] == nil { // a generic's package does not import those of its arguments
		pkg.Imports()[home.PkgPath] = home
	}
	return &ast.SelectorExpr{X: &ast.Ident{NamePos: pos, Name: home.Name}, Sel: name}, named
}

// instantiate declares an instantiation to the parser, and returns a plain type that stands for it.
func (e *expander) instantiate(home *loader.Package, instance *types.Named) *types.Named {
	origin := instance.Obj()
	name := strings.ReplaceAll(strings.TrimPrefix(types.TypeString(instance, nil), home.PkgPath+"."), "~", "-")
	ident := crd.TypeIdent{Package: home, Name: name}
	plain := types.NewNamed(types.NewTypeName(origin.Pos(), home.Types, name, nil), instance.Underlying(), nil)
	if e.parser.Types[ident] != nil {
		return plain
	}
	if e.instances++; len(name) > MaxInstanceName || e.instances > MaxInstances {
		home.AddError(loader.ErrFromNode(fmt.Errorf("%s expands without end", origin.Name()), origin))
		return nil
	}
	info := *e.program.TypeInfo(origin)
	spec := *info.RawSpec
	info.RawSpec, info.Fields, spec.TypeParams = &spec, nil, nil
	e.parser.Types[ident] = &info
	spec.Type = e.syntax(home, instance.Underlying(), spec.Type.Pos())
	if fields, ok := instance.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if declared := e.program.FieldInfo(field); declared.RawField != nil {
				info.Fields = append(info.Fields, e.withType(home, declared, field.Type()))
			}
		}
	}
	return plain
}
