package golang

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/parallel"
)

// Code describes the hand-written functions, with all of the roots as both Roots and Peers. view is the program's own.
func (p *Program) Code(view *goapi.Program) *goapi.Code {
	code := &goapi.Code{Roots: view.Roots, Peers: map[string]*goapi.Root{}, Funcs: map[string][]*goapi.Func{}}
	for _, root := range view.Roots {
		code.Peers[root.Path] = root
	}
	others := p.nearbyPackages()
	for i, files := range parallel.Map(others, p.parseFuncFiles) {
		code.Funcs[others[i].PkgPath] = slices.DeleteFunc(p.viewer.funcs(others[i], files), func(f *goapi.Func) bool {
			return f.Receiver != nil || !slices.ContainsFunc(funcPrefixes(), func(prefix string) bool { return strings.HasPrefix(f.Name, prefix) })
		})
	}
	for _, root := range p.roots {
		code.Funcs[root.PkgPath] = p.viewer.funcs(root, slices.DeleteFunc(slices.Clone(root.Syntax), func(file *ast.File) bool { return p.isDerived[file] }))
	}
	for _, importPath := range goapi.MachineryPackages() {
		if pkg := p.packages[importPath]; pkg != nil {
			code.Machinery = append(code.Machinery, p.viewer.structsOf(pkg.Types)...)
		}
	}
	return code
}

func (v *viewer) structsOf(pkg *types.Package) (structs []*goapi.Named) {
	for _, name := range pkg.Scope().Names() {
		if object, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && object.Exported() && !object.IsAlias() {
			if _, isStruct := object.Type().Underlying().(*types.Struct); isStruct {
				structs = append(structs, v.named(object.Type(), object))
			}
		}
	}
	return structs
}

func calledNames(syntax *ast.FuncDecl) (names []string) {
	for node := range ast.Preorder(syntax) {
		if call, ok := node.(*ast.CallExpr); ok {
			if name, ok := call.Fun.(*ast.Ident); ok {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

func funcPrefixes() []string { return []string{"Convert_", "SetDefaults_", "SetObjectDefaults_"} }

// nearbyPackages are those that the roots import or their types reach, and goapi.MachineryPackages if one of those
// imports them. The roots and the standard library are left out.
func (p *Program) nearbyPackages() (nearby []*loader.Package) {
	found := maps.Clone(p.packages)
	for _, root := range p.roots {
		for _, imported := range root.Imports() {
			found[imported.PkgPath] = cmp.Or(found[imported.PkgPath], imported)
		}
	}
	for _, pkg := range slices.Collect(maps.Values(found)) {
		for _, importPath := range goapi.MachineryPackages() {
			if imported := pkg.Imports()[importPath]; imported != nil && found[importPath] == nil {
				found[importPath] = imported
			}
		}
	}
	for _, importPath := range slices.Sorted(maps.Keys(found)) {
		if pkg := found[importPath]; pkg.Module != nil && !p.IsRoot(pkg) {
			nearby = append(nearby, pkg)
		}
	}
	return nearby
}

// parseFuncFiles parses the hand-written files that have a function with one of funcPrefixes.
func (p *Program) parseFuncFiles(pkg *loader.Package) (files []*ast.File) {
	for _, name := range pkg.GoFiles {
		if strings.HasSuffix(name, ".pb.go") {
			continue
		}
		text, _ := os.ReadFile(name) // the compiler reports a file that cannot be read or parsed
		if !slices.ContainsFunc(funcPrefixes(), func(prefix string) bool { return bytes.Contains(text, []byte("\nfunc "+prefix)) }) || derivingGenerator.Match(head(text)) {
			continue
		}
		if file, err := parser.ParseFile(p.fset, name, text, parser.ParseComments|parser.SkipObjectResolution); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// funcs reads signatures from the syntax, since the checker has not seen most of the packages that they name.
func (v *viewer) funcs(pkg *loader.Package, files []*ast.File) (funcs []*goapi.Func) {
	for _, file := range files {
		scope := fileScope{v, pkg, file}
		for _, decl := range file.Decls {
			syntax, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			f := &goapi.Func{
				Package: v.listedPackage(pkg), Name: syntax.Name.Name, Params: scope.typesOf(syntax.Type.Params), Results: scope.typesOf(syntax.Type.Results),
				Calls: calledNames(syntax), Tags: v.program.tagsIn(syntax.Doc), Pos: v.program.Pos(syntax.Name.Pos()),
			}
			if receivers := scope.typesOf(syntax.Recv); len(receivers) > 0 {
				f.Receiver = receivers[0]
			}
			funcs = append(funcs, f)
		}
	}
	return funcs
}

func (v *viewer) listedPackage(pkg *loader.Package) *goapi.Package {
	if checked := v.program.packages[pkg.PkgPath]; checked != nil {
		return v.packageOf(checked.Types)
	}
	return &goapi.Package{Path: pkg.PkgPath, Name: pkg.Name}
}

// fileScope resolves the names in one file.
type fileScope struct {
	viewer *viewer
	pkg    *loader.Package
	file   *ast.File
}

func (s fileScope) typesOf(list *ast.FieldList) (all []*goapi.Type) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		all = append(all, slices.Repeat([]*goapi.Type{s.typeOf(field.Type)}, max(len(field.Names), 1))...)
	}
	return all
}

func (s fileScope) typeOf(expr ast.Expr) *goapi.Type {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.StarExpr:
		return goapi.PointerTo(s.typeOf(expr.X))
	case *ast.ArrayType:
		if expr.Len == nil {
			return goapi.SliceOf(s.typeOf(expr.Elt))
		}
		return &goapi.Type{Form: goapi.Array, Name: types.ExprString(expr.Len), Elem: s.typeOf(expr.Elt)}
	case *ast.MapType:
		return &goapi.Type{Form: goapi.Map, Key: s.typeOf(expr.Key), Elem: s.typeOf(expr.Value)}
	case *ast.InterfaceType:
		return &goapi.Type{Form: goapi.Interface, Name: types.ExprString(expr)}
	case *ast.Ident:
		if predeclared, ok := types.Universe.Lookup(expr.Name).(*types.TypeName); ok {
			return s.viewer.typeOf(predeclared.Type())
		}
		for _, pkg := range append([]*loader.Package{s.pkg}, s.importedAs(".")...) {
			if s.lookup(pkg, expr.Name) != nil {
				return s.reference(pkg, expr.Name)
			}
		}
		return s.reference(s.pkg, expr.Name)
	case *ast.SelectorExpr:
		if found := s.importedAs(types.ExprString(expr.X)); len(found) > 0 {
			return s.reference(found[0], expr.Sel.Name)
		}
	}
	return &goapi.Type{Form: goapi.Other, Name: types.ExprString(expr)}
}

func (s fileScope) importedAs(qualifier string) (found []*loader.Package) {
	for _, spec := range s.file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		pkg := s.pkg.Imports()[importPath]
		if pkg != nil && (spec.Name != nil && spec.Name.Name == qualifier || spec.Name == nil && cmp.Or(pkg.Name, path.Base(importPath)) == qualifier) {
			found = append(found, pkg)
		}
	}
	return found
}

func (s fileScope) lookup(pkg *loader.Package, name string) *types.TypeName {
	checked := s.viewer.program.packages[pkg.PkgPath]
	if checked == nil {
		return nil
	}
	object, _ := checked.Types.Scope().Lookup(name).(*types.TypeName)
	return object
}

func (s fileScope) reference(pkg *loader.Package, name string) *goapi.Type {
	if object := s.lookup(pkg, name); object != nil {
		return s.viewer.typeOf(object.Type())
	}
	return (&goapi.Named{Package: s.viewer.listedPackage(pkg), Name: name}).Ref()
}
