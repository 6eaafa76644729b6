package golang

import (
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// machineryPaths are the packages that kube_codegen.sh adds to openapi-gen's inputs.
func machineryPaths() []string {
	return []string{"k8s.io/apimachinery/pkg/api/resource", schema.MetaV1, "k8s.io/apimachinery/pkg/runtime", "k8s.io/apimachinery/pkg/version"}
}

// takeMachinery removes from the listed packages those that only Request.OpenAPI asked for. A module may lack them.
func (p *Program) takeMachinery(listed []*loader.Package, request Request) []*loader.Package {
	return slices.DeleteFunc(listed, func(pkg *loader.Package) bool {
		names := func(pattern string) bool {
			prefix, isWild := strings.CutSuffix(pattern, "/...")
			return pattern == pkg.ID || isWild && strings.HasPrefix(pkg.ID+"/", prefix+"/")
		}
		_, isPeer := request.Peers[pkg.ID]
		if !request.OpenAPI || !slices.Contains(machineryPaths(), pkg.ID) || isPeer || isEditable(pkg) || slices.ContainsFunc(request.Patterns, names) {
			return false
		}
		if len(pkg.GoFiles) > 0 {
			p.machinery = append(p.machinery, pkg)
		}
		return true
	})
}

// reachDefinitions starts from the types that ask for an OpenAPI definition.
func (r *reader) reachDefinitions() {
	for _, pkg := range r.program.machinery {
		r.byPath[pkg.PkgPath] = pkg
	}
	r.open(r.program.machinery)
	asks := func(line string) bool { return strings.TrimSpace(line) == "+"+goapi.OpenAPITag+"=true" }
	for _, pkg := range slices.Concat(r.program.roots, r.program.machinery) {
		all := slices.ContainsFunc(r.program.docComments(pkg), asks)
		loader.EachType(pkg, func(file *ast.File, decl *ast.GenDecl, spec *ast.TypeSpec) {
			if !r.isDerived[file] && (all && spec.Name.IsExported() || slices.ContainsFunc(commentLines(decl.Doc, spec.Doc), asks)) {
				r.reach(symbol{pkg, spec.Name.Name})
			}
		})
	}
}

func (p *Program) docComments(pkg *loader.Package) []string {
	for _, file := range pkg.Syntax {
		if filepath.Base(p.fset.File(file.FileStart).Name()) == "doc.go" {
			return commentLines(file.Comments...)
		}
	}
	return nil
}

func commentLines(groups ...*ast.CommentGroup) (lines []string) {
	for _, group := range groups {
		for line := range strings.Lines(group.Text()) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
	}
	return lines
}

// OpenAPI adds to the view what openapi-gen reads. It needs a load with Request.OpenAPI, and View before it.
func (p *Program) OpenAPI() *goapi.OpenAPI {
	view := &goapi.OpenAPI{
		Comments: map[diag.Pos][]string{}, PackageComments: map[string][]string{},
		Constants: map[string][]goapi.StringConstant{}, NamedByHand: map[string]bool{},
	}
	for _, path := range slices.Sorted(maps.Keys(p.packages)) {
		pkg := p.packages[path]
		view.PackageComments[path] = p.docComments(pkg)
		for _, file := range pkg.Syntax {
			for _, group := range file.Comments {
				if len(group.List) > 0 {
					end := p.Pos(group.End())
					view.Comments[diag.Pos{File: end.File, Line: end.Line + 1}] = commentLines(group)
				}
			}
			if !p.isDerived[file] {
				addNamedByHand(view, pkg, file)
			}
		}
		p.addStringConstants(view, pkg.Types.Scope())
	}
	for _, pkg := range p.machinery {
		described := &goapi.Package{Path: pkg.PkgPath, Name: pkg.Name}
		for _, name := range pkg.Types.Scope().Names() {
			if object, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName); ok {
				described.Types = append(described.Types, p.viewer.named(object.Type(), object))
			}
		}
		view.Machinery = append(view.Machinery, described)
	}
	return view
}

func addNamedByHand(view *goapi.OpenAPI, pkg *loader.Package, file *ast.File) {
	for _, decl := range file.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if ok && function.Name.Name == "OpenAPIModelName" && function.Recv.NumFields() == 1 {
			receiver := strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*")
			view.NamedByHand[pkg.PkgPath+"."+receiver] = true
		}
	}
}

func (p *Program) addStringConstants(view *goapi.OpenAPI, scope *types.Scope) {
	for _, name := range scope.Names() {
		c, ok := scope.Lookup(name).(*types.Const)
		if !ok || c.Val().Kind() != constant.String {
			continue
		}
		if named, ok := types.Unalias(c.Type()).(*types.Named); ok {
			id := types.TypeString(named, nil)
			view.Constants[id] = append(view.Constants[id], goapi.StringConstant{Name: name, Value: constant.StringVal(c.Val()), Pos: p.Pos(c.Pos())})
		}
	}
}
