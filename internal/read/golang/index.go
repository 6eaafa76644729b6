package golang

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/parallel"
)

// index has the docs and markers of one package, by the objects of go/types.
type index struct {
	types     map[string]*markers.TypeInfo
	fields    map[token.Pos]markers.FieldInfo
	constants map[types.Type][]Constant
	// markers are the package's own.
	markers markers.MarkerValues
	// comments has the marker comments of each type and field. It is filled in only for the user's packages.
	comments map[ast.Node][]Marker
	// starts has where the comments of each type and field start, for the same packages.
	starts map[ast.Node]token.Pos
}

// Constant is a constant of a named type.
type Constant struct {
	*types.Const
	Doc string
	// IsLiteral means that its value is written out, not computed.
	IsLiteral bool
}

// TypeInfo returns the doc and markers of a type, or nil if its package is not loaded.
func (p *Program) TypeInfo(name *types.TypeName) *markers.TypeInfo {
	return p.indexOf(name.Pkg()).types[name.Name()]
}

// FieldInfo returns the doc and markers of a field, which may be one of an instantiated generic.
func (p *Program) FieldInfo(field *types.Var) markers.FieldInfo {
	return p.indexOf(field.Pkg()).fields[field.Pos()]
}

// Constants returns the constants of a type that its own package declares, in source order.
func (p *Program) Constants(name *types.TypeName) []Constant {
	return p.indexOf(name.Pkg()).constants[name.Type()]
}

func (p *Program) indexOf(checked *types.Package) *index {
	if checked == nil || p.indexes[checked.Path()] == nil {
		return &index{}
	}
	return p.indexes[checked.Path()]
}

// indexAll indexes every package, in parallel. Their markers must be free of errors.
func (p *Program) indexAll() {
	pkgs := slices.Collect(maps.Values(p.packages))
	p.indexes = map[string]*index{}
	for i, x := range parallel.Map(pkgs, p.newIndex) {
		p.indexes[pkgs[i].PkgPath] = x
	}
}

func (p *Program) newIndex(pkg *loader.Package) *index {
	x := &index{types: map[string]*markers.TypeInfo{}, fields: map[token.Pos]markers.FieldInfo{}, constants: map[types.Type][]Constant{}}
	byNode, _ := p.collector.MarkersInPackage(pkg) // loading has reported the errors
	_ = markers.EachType(p.collector, pkg, func(info *markers.TypeInfo) {
		x.types[info.Name] = info
		ast.Inspect(info.RawSpec.Type, func(node ast.Node) bool {
			if syntax, ok := node.(*ast.StructType); ok {
				fields := info.Fields
				if syntax != info.RawSpec.Type {
					fields = unnamedStructFields(syntax, byNode)
				}
				if checked, ok := pkg.TypesInfo.TypeOf(syntax).(*types.Struct); ok && checked.NumFields() == len(fields) {
					for i, field := range fields {
						x.fields[checked.Field(i).Pos()] = field
					}
				}
			}
			return true
		})
	})
	x.addConstants(pkg)
	x.markers, _ = markers.PackageMarkers(p.collector, pkg) // loading has reported the errors
	if p.IsOwn(pkg) {
		x.addComments(pkg)
	}
	return x
}

func (x *index) addComments(pkg *loader.Package) {
	x.comments, x.starts = map[ast.Node][]Marker{}, map[ast.Node]token.Pos{}
	for _, file := range pkg.Syntax {
		maps.Copy(x.starts, commentStarts(file))
		for _, marker := range Markers(file) {
			x.comments[marker.Node] = append(x.comments[marker.Node], marker)
		}
	}
}

func unnamedStructFields(syntax *ast.StructType, byNode map[ast.Node]markers.MarkerValues) []markers.FieldInfo {
	var fields []markers.FieldInfo
	for _, field := range syntax.Fields.List {
		for range max(len(field.Names), 1) {
			fields = append(fields, markers.FieldInfo{Doc: Doc(field.Doc), Tag: loader.ParseAstTag(field.Tag), Markers: byNode[field], RawField: field})
		}
	}
	return fields
}

func (x *index) addConstants(pkg *loader.Package) {
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			group, ok := decl.(*ast.GenDecl)
			if !ok || group.Tok != token.CONST {
				continue
			}
			for _, spec := range group.Specs {
				spec := spec.(*ast.ValueSpec)
				doc := cmp.Or(spec.Doc, spec.Comment)
				if !group.Lparen.IsValid() {
					doc = cmp.Or(group.Doc, doc)
				}
				for i, name := range spec.Names {
					if c, ok := pkg.TypesInfo.Defs[name].(*types.Const); ok {
						constant := Constant{Const: c, Doc: Doc(doc)}
						if i < len(spec.Values) {
							_, constant.IsLiteral = spec.Values[i].(*ast.BasicLit)
						}
						x.constants[c.Type()] = append(x.constants[c.Type()], constant)
					}
				}
			}
		}
	}
}

// Doc is the text of a comment without its markers, and without the notes that Kubernetes keeps from readers.
func Doc(comment *ast.CommentGroup) string {
	var lines []string
	for line := range strings.Lines(comment.Text()) {
		if strings.HasPrefix(line, "---") {
			break
		}
		if !strings.HasPrefix(strings.TrimSpace(line), "+") && !strings.HasPrefix(line, "TODO") {
			lines = append(lines, line)
		}
	}
	return strings.TrimSpace(strings.Join(lines, ""))
}

// GroupVersion returns what a package's markers declare. The version is "" for a package that is no API version.
func (p *Program) GroupVersion(pkg *loader.Package) (group, version string) {
	values := p.indexOf(pkg.Types).markers
	group, hasGroup := values.Get("groupName").(string)
	if !hasGroup {
		return "", ""
	}
	version, _ = values.Get("versionName").(string)
	return group, cmp.Or(version, pkg.Name)
}
