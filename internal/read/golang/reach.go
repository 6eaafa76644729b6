package golang

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
)

// reader parses and checks only the packages that the roots' exported types and constants reach. That is a small part
// of what they import, and it leaves out the code that cannot compile before anything is generated.
type reader struct {
	program   *Program
	request   Request
	isRoot    map[*loader.Package]bool
	isDerived map[*ast.File]bool
	// byPath makes one package of those that the go command has listed for several modules.
	byPath map[string]*loader.Package
	// declared has the types and constants of each parsed package, and reached those that matter.
	declared map[*loader.Package]map[string]declaration
	reached  map[symbol]bool
	// waiting are the references into packages that are not parsed yet.
	waiting []symbol
	// needs are the imports that each package is checked against.
	needs map[*loader.Package]map[*loader.Package]bool
	diags diag.List
}

type symbol struct {
	pkg  *loader.Package
	name string
}

type declaration struct {
	file *ast.File
	spec ast.Spec
}

func newReader(program *Program, request Request) *reader {
	return &reader{
		program: program, request: request, isRoot: map[*loader.Package]bool{}, reached: map[symbol]bool{},
		isDerived: program.isDerived, byPath: map[string]*loader.Package{},
		declared: map[*loader.Package]map[string]declaration{}, needs: map[*loader.Package]map[*loader.Package]bool{},
	}
}

func (r *reader) read() diag.List {
	for _, root := range r.program.roots {
		r.isRoot[root] = true
		r.byPath[root.PkgPath] = root
	}
	r.open(r.program.roots)
	if r.diags.HasErrors() {
		return r.diags
	}
	if r.request.OpenAPI {
		r.reachDefinitions()
	}
	for _, root := range r.program.roots {
		r.reportListErrors(root, cmp.Or(r.request.Peers[root.ID], r.request.Pos))
		r.reachFromRoot(root)
	}
	for len(r.waiting) > 0 && !r.diags.HasErrors() {
		wave := r.waiting
		r.waiting = nil
		r.open(lists.Distinct(lists.Map(wave, func(s symbol) *loader.Package { return s.pkg })))
		for _, s := range wave {
			r.reach(s)
		}
	}
	slices.Sort(r.program.Sources)
	if !r.diags.HasErrors() {
		r.check()
	}
	return r.diags
}

var apiMarker = regexp.MustCompile(`^//\s*\+(groupName|genclient|kubebuilder:object:|k8s:deepcopy-gen|k8s:conversion-gen|k8s:defaulter-gen)`)

// reachFromRoot starts from the declarations that may be API. A pattern such as ./... also matches controllers, whose
// structs may refer to clients that are yet to be generated.
func (r *reader) reachFromRoot(root *loader.Package) {
	_, isPeer := r.request.Peers[root.PkgPath]
	isAPI := isPeer || slices.ContainsFunc(root.Syntax, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
			return slices.ContainsFunc(group.List, func(line *ast.Comment) bool { return apiMarker.MatchString(line.Text) })
		})
	})
	r.program.isAPI[root.PkgPath] = isAPI
	for name, found := range r.declared[root] {
		isStruct, isTagged := inspectStruct(found.spec)
		if !r.isDerived[found.file] && (isTagged || ast.IsExported(name) && (isAPI || !isStruct)) {
			r.reach(symbol{root, name})
		}
	}
}

func inspectStruct(spec ast.Spec) (isStruct, isTagged bool) {
	if spec, ok := spec.(*ast.TypeSpec); ok {
		if fields, ok := spec.Type.(*ast.StructType); ok {
			return true, slices.ContainsFunc(fields.Fields.List, func(field *ast.Field) bool { return tagOf(field).Present })
		}
	}
	return false, false
}

func tagOf(field *ast.Field) goapi.JSONTag {
	return goapi.JSONTagOf(string(loader.ParseAstTag(field.Tag)))
}

// open parses packages and indexes their declarations.
func (r *reader) open(pkgs []*loader.Package) {
	r.parse(pkgs)
	for _, pkg := range pkgs {
		names := map[string]declaration{}
		for _, file := range pkg.Syntax {
			for _, decl := range file.Decls {
				if group, ok := decl.(*ast.GenDecl); ok && group.Tok != token.VAR {
					indexDeclarations(names, file, group)
				}
			}
		}
		r.declared[pkg], r.needs[pkg] = names, map[*loader.Package]bool{}
		r.program.packages[pkg.PkgPath] = pkg
	}
}

func indexDeclarations(names map[string]declaration, file *ast.File, group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names[spec.Name.Name] = declaration{file, spec}
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				names[name.Name] = declaration{file, spec}
			}
		}
	}
}

func (r *reader) reach(s symbol) {
	names, isParsed := r.declared[s.pkg]
	if !isParsed {
		r.waiting = append(r.waiting, s)
		return
	}
	found, isDeclared := names[s.name]
	if !isDeclared || r.reached[s] {
		return
	}
	r.reached[s] = true
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.InterfaceType, *ast.FuncType, *ast.CommentGroup:
			return false
		case *ast.Field:
			if r.isRoot[s.pkg] || !isPrivateReference(node) {
				ast.Inspect(node.Type, visit)
			}
			return false
		case *ast.SelectorExpr:
			if qualifier, ok := node.X.(*ast.Ident); ok {
				r.reachImported(s.pkg, found.file, qualifier.Name, node.Sel.Name)
				return false
			}
		case *ast.Ident:
			if _, isLocal := names[node.Name]; isLocal {
				r.reach(symbol{s.pkg, node.Name})
			} else if node.IsExported() {
				r.reachImported(s.pkg, found.file, ".", node.Name)
			}
		}
		return true
	}
	ast.Inspect(found.spec, visit)
}

// isPrivateReference reports whether a field is one that neither JSON nor another package's deepcopy looks into.
func isPrivateReference(field *ast.Field) bool {
	_, isPointer := field.Type.(*ast.StarExpr)
	return isPointer && field.Tag == nil && len(field.Names) == 1 && !field.Names[0].IsExported()
}

func (r *reader) reachImported(from *loader.Package, file *ast.File, qualifier, name string) {
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		pkg := from.Imports()[importPath]
		if pkg == nil || importPath == "unsafe" {
			continue
		}
		localName := cmp.Or(pkg.Name, path.Base(importPath))
		if spec.Name != nil {
			localName = spec.Name.Name
		}
		if localName != qualifier {
			continue
		}
		pkg = cmp.Or(r.byPath[pkg.PkgPath], pkg)
		r.byPath[pkg.PkgPath], from.Imports()[importPath] = pkg, pkg
		if !r.needs[from][pkg] && len(pkg.GoFiles) == 0 {
			r.reportListErrors(pkg, r.program.Pos(spec.Path.Pos()))
		}
		r.needs[from][pkg] = true
		r.reach(symbol{pkg, name})
	}
}

// reportListErrors passes on what the go command has against a package.
func (r *reader) reportListErrors(pkg *loader.Package, pos diag.Pos) {
	for _, err := range pkg.Errors {
		message := goMessage(err.Msg)
		remedy := "check the path, and run `go mod tidy` if it is a dependency"
		switch {
		case strings.Contains(message, "build constraints exclude"):
			remedy = "give its build tags with --tags, or `tags` in a config"
		case len(pkg.GoFiles) > 0:
			remedy = "correct the package until `go list` takes it"
			pos = cmp.Or(pos, diag.File(pkg.Dir))
		}
		r.diags.Add(diag.Errorf(pos, "cannot load %s: %s", pkg.ID, message).As("go-packages").Fix("%s", remedy))
	}
}
