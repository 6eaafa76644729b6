package golang

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// viewer copies from go/types what the generators of Go need to know.
type viewer struct {
	program  *Program
	packages map[*types.Package]*goapi.Package
	// names has each named type by its spelling, which tells instantiations apart.
	names     map[string]*goapi.Named
	instances int
	deepCopy  map[*loader.Package][]goapi.DeepCopyFile
}

// View describes the roots and the types that they reach.
func (p *Program) View() *goapi.Program {
	v := &viewer{program: p, packages: map[*types.Package]*goapi.Package{}, names: map[string]*goapi.Named{}, deepCopy: map[*loader.Package][]goapi.DeepCopyFile{}}
	p.viewer = v
	view := &goapi.Program{Emptied: p.emptied}
	for _, root := range p.roots {
		view.Roots = append(view.Roots, v.root(root))
	}
	return view
}

func (v *viewer) root(pkg *loader.Package) *goapi.Root {
	values := v.program.indexOf(pkg.Types).markers
	root := &goapi.Root{
		Package: v.packageOf(pkg.Types), Folder: pkg.Dir, InMainModule: isEditable(pkg), Writable: isWritable(pkg), Markers: markerTexts(values),
		Declared: map[string]bool{}, Imports: map[string]string{}, CallsRegister: callsRegister(pkg), OldDeepCopy: v.deepCopyFiles(pkg),
	}
	root.Group, root.HasGroup = values.Get("groupName").(string)
	root.Version = root.Markers.Get("versionName")
	if root.Version == "" {
		root.Version = pkg.Name
	}
	for _, name := range pkg.Types.Scope().Names() {
		root.Declared[name] = true
	}
	for path, imported := range pkg.Imports() {
		root.Imports[path] = imported.Name
	}
	for _, file := range pkg.IgnoredFiles {
		root.HiddenFiles = append(root.HiddenFiles, filepath.Base(file))
	}
	slices.Sort(root.HiddenFiles)
	loader.EachType(pkg, func(_ *ast.File, _ *ast.GenDecl, spec *ast.TypeSpec) {
		if object, ok := pkg.TypesInfo.Defs[spec.Name].(*types.TypeName); ok && object.Parent() == pkg.Types.Scope() {
			root.Types = append(root.Types, v.named(object.Type(), object))
		}
	})
	return root
}

func callsRegister(pkg *loader.Package) bool {
	for _, file := range pkg.Syntax {
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.SelectorExpr); ok && call.Sel.Name == "Register" {
				if builder, ok := call.X.(*ast.Ident); ok && (builder.Name == "SchemeBuilder" || builder.Name == "localSchemeBuilder") {
					return true
				}
			}
		}
	}
	return false
}

func (v *viewer) packageOf(pkg *types.Package) *goapi.Package {
	if v.packages[pkg] == nil {
		v.packages[pkg] = &goapi.Package{Path: pkg.Path(), Name: pkg.Name()}
		if loaded := v.program.packages[pkg.Path()]; loaded != nil {
			v.packages[pkg].Tags = v.program.packageTags(loaded)
		}
	}
	return v.packages[pkg]
}

func (v *viewer) typeOf(t types.Type) *goapi.Type {
	switch t := t.(type) {
	case *types.Basic:
		if t.Kind() != types.Invalid && t.Kind() != types.UnsafePointer {
			return goapi.BuiltinType(t.Name())
		}
	case *types.Alias:
		return v.reference(t, t.Obj(), t.TypeArgs())
	case *types.Named:
		return v.reference(t, t.Obj(), t.TypeArgs())
	case *types.Pointer:
		return goapi.PointerTo(v.typeOf(t.Elem()))
	case *types.Slice:
		return goapi.SliceOf(v.typeOf(t.Elem()))
	case *types.Array:
		return &goapi.Type{Form: goapi.Array, Name: strconv.FormatInt(t.Len(), 10), Elem: v.typeOf(t.Elem())}
	case *types.Map:
		return &goapi.Type{Form: goapi.Map, Key: v.typeOf(t.Key()), Elem: v.typeOf(t.Elem())}
	case *types.Struct:
		return &goapi.Type{Form: goapi.Struct, Fields: v.fields(t)}
	case *types.Interface:
		return &goapi.Type{Form: goapi.Interface, Name: typeString(t)}
	}
	return &goapi.Type{Form: goapi.Other, Name: typeString(t)}
}

func (v *viewer) reference(t types.Type, object *types.TypeName, arguments *types.TypeList) *goapi.Type {
	if object.Pkg() == nil { // error and any
		return &goapi.Type{Form: goapi.Interface, Name: object.Name()}
	}
	use := v.named(t, object).Ref()
	for argument := range arguments.Types() {
		use.Args = append(use.Args, v.typeOf(argument))
	}
	return use
}

func (v *viewer) named(t types.Type, object *types.TypeName) *goapi.Named {
	key := types.TypeString(t, nil)
	if found := v.names[key]; found != nil {
		return found
	}
	named := &goapi.Named{
		Package: v.packageOf(object.Pkg()), Name: object.Name(), Pos: v.program.Pos(object.Pos()),
		IsAlias: object.IsAlias(), IsGeneric: isGeneric(t), OwnJSON: marshals(t) && !v.program.writesItsShape(t), Methods: methodNames(t),
	}
	v.names[key] = named
	if info := v.program.TypeInfo(object); info != nil {
		named.Doc, named.Markers, named.Tags = info.Doc, markerTexts(info.Markers), v.program.typeTags(info)
		named.Defaults = v.defaults(object.Pkg(), named.Tags, nil)
		named.Copying = v.copying(t, object, info.Markers)
	}
	if isInstance(t) {
		v.instances++
	}
	switch alias, isAlias := t.(*types.Alias); {
	case named.IsGeneric || isInstance(t) && (len(key) > maxInstanceName || v.instances > maxInstances):
	case isAlias:
		named.Underlying = v.typeOf(alias.Rhs())
	default:
		named.Underlying = v.typeOf(t.Underlying())
		if definedAs, ok := types.Unalias(v.program.definedAs(t, object)).(*types.Named); ok {
			named.DefinedAs = v.typeOf(definedAs)
		}
	}
	return named
}

func methodNames(t types.Type) (names []string) {
	if contract, ok := t.Underlying().(*types.Interface); ok {
		for method := range contract.Methods() {
			names = append(names, method.Name())
		}
	} else if named, ok := t.(*types.Named); ok {
		for method := range named.Origin().Methods() {
			names = append(names, method.Name())
		}
	}
	return names
}

func (v *viewer) fields(s *types.Struct) []*goapi.Field {
	onWire := jsonFields(s)
	fields := make([]*goapi.Field, s.NumFields())
	for i := range fields {
		field, tag := s.Field(i), goapi.JSONTagOf(s.Tag(i))
		fields[i] = &goapi.Field{
			Name: field.Name(), JSONName: ownKey(onWire, i), Tag: tag.Value, RawTag: s.Tag(i), Embedded: field.Embedded(),
			Doc: v.program.FieldInfo(field).Doc, Type: v.typeOf(field.Type()), Package: v.packageOf(field.Pkg()), Pos: v.program.Pos(field.Pos()),
			Tags: v.program.fieldTags(v.program.FieldInfo(field)),
		}
		fields[i].Defaults = v.defaults(field.Pkg(), fields[i].Tags, v.program.FieldInfo(field).Markers)
		if inner := inlinedStruct(field, tag); inner != nil {
			fields[i].Inlined, fields[i].Hidden = true, hiddenKeys(onWire, i, inner)
		}
	}
	return fields
}

func markerTexts(values markers.MarkerValues) goapi.Markers {
	if len(values) == 0 {
		return nil
	}
	texts := goapi.Markers{}
	for name, all := range values {
		for _, value := range all {
			texts[name] = append(texts[name], markerText(value))
		}
	}
	return texts
}

func markerText(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case bool:
		return strconv.FormatBool(value)
	case Tag:
		return strings.TrimSpace(string(value))
	case markers.RawArguments:
		return string(value)
	case crdmarkers.Resource:
		return value.Path
	}
	return ""
}
