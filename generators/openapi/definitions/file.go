package definitions

import (
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/generators/internal/importpath"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/words"
)

// FileName is the usual name of the file that has GetOpenAPIDefinitions.
const FileName = "zz_generated.openapi.go"

type fileView struct {
	Package     string
	Definitions []*typeView
}

// typeView is one type's function. Name is the Go expression of its model name.
type typeView struct {
	Name, Function string
	// V2 is nil unless OpenAPI v2 needs another schema.
	Main, V2 *definitionView
}

// definitionView has either the call of a type's own method, or a schema. Its strings are Go expressions.
type definitionView struct {
	Call         string
	Schema       *schemaView
	Dependencies []string
}

// builder makes the view of the file.
type builder struct {
	*Source
	// self is the import path of the file's package.
	self    string
	imports *gowriter.Imports
	// current is the type that is being defined, and references are the types that it refers to, by ID.
	current    *goapi.Named
	references map[string]*goapi.Named
	// inlining are the types whose schemas are being written out in place.
	inlining map[*goapi.Type]bool
	diags    diag.List
}

// Definitions renders the file that has GetOpenAPIDefinitions.
func (s *Source) Definitions(in *target.Input, fileName string) (target.File, diag.List) {
	view, self := fileView{Package: "openapi"}, ""
	if in.Module != nil {
		self = in.Module.ImportPath
		view.Package = gowriter.PackageName(path.Base(self))
	}
	if i := slices.IndexFunc(s.roots, func(root *goapi.Root) bool { return root.Path == self }); i >= 0 {
		view.Package = s.roots[i].Name
	}
	b := &builder{Source: s, self: self, imports: gowriter.NewImports(self, "ref"), inlining: map[*goapi.Type]bool{}}
	for _, importPath := range []string{"k8s.io/kube-openapi/pkg/common", "k8s.io/kube-openapi/pkg/validation/spec", "k8s.io/utils/ptr"} {
		b.imports.Add(importPath, "")
	}
	if !slices.ContainsFunc(s.wanted, func(t *goapi.Named) bool { return s.isRoot(t.Package.Path) }) {
		b.diags.Add(diag.Warnf(in.Pos, "no type in the inputs gets an OpenAPI definition").As("empty-output").
			Fix("write // +k8s:openapi-gen=true in the package's doc.go"))
	}
	view.Definitions = b.defineAll()
	if b.diags.HasErrors() {
		return target.File{Path: fileName}, b.diags
	}
	file, faults := gowriter.Render(in.Templates, FileName+".tmpl", fileName, view, b.imports)
	return file, append(b.diags, faults...)
}

// defineAll defines the wanted types and all that they refer to, sorted by ID.
func (b *builder) defineAll() (sorted []*typeView) {
	views, types := map[string]*typeView{}, map[string]*goapi.Named{}
	queue := slices.DeleteFunc(slices.Clone(b.wanted), func(t *goapi.Named) bool { return !t.IsExported() })
	for ; len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; views[t.ID()] == nil {
			views[t.ID()], types[t.ID()] = b.define(t), t
			for _, id := range slices.Sorted(maps.Keys(b.references)) {
				queue = append(queue, b.references[id])
			}
		}
	}
	functions, owners := map[string]bool{}, map[string]string{}
	for _, id := range slices.Sorted(maps.Keys(views)) {
		view, t := views[id], types[id]
		if other, clash := owners[view.Name]; clash {
			b.diags.Add(diag.Errorf(t.Pos, "%s and %s both have the model name %s", other, id, view.Name).As("duplicate-model-name").
				Fix("give each package its own +%s", modelPackageTag))
		}
		base := "schema" + words.Title(packageAlias(t.Package)) + t.Name
		view.Function = base
		for n := 2; functions[view.Function]; n++ {
			view.Function = base + strconv.Itoa(n)
		}
		functions[view.Function], owners[view.Name] = true, id
		sorted = append(sorted, view)
	}
	return sorted
}

// define builds the definition of a type from its OpenAPI methods if it has them, and otherwise from its fields.
func (b *builder) define(t *goapi.Named) *typeView {
	b.current, b.references = t, map[string]*goapi.Named{}
	view := &typeView{Name: b.nameOf(t)}
	has := func(method string) bool { return t.IsExported() && t.HasMethod(method) }
	switch {
	case has("OpenAPIDefinition"):
		view.Main = &definitionView{Call: b.call(t, "OpenAPIDefinition")}
	case has("OpenAPISchemaType") && has("OpenAPISchemaFormat"):
		format := "Format: " + b.call(t, "OpenAPISchemaFormat")
		view.Main = &definitionView{Schema: b.typeSchema(t, "Type: "+b.call(t, "OpenAPISchemaType"), format)}
		if has("OpenAPIV3OneOfTypes") && !has("OpenAPIV3Definition") {
			oneOf := "OneOf: common.GenerateOpenAPIV3OneOfSchema(" + b.call(t, "OpenAPIV3OneOfTypes") + ")"
			view.Main, view.V2 = &definitionView{Schema: b.typeSchema(t, oneOf, format)}, view.Main
		}
	case has("OpenAPIV3Definition"):
	case has("OpenAPIV3OneOfTypes"):
		b.fault(t.Pos, "add the methods OpenAPISchemaType and OpenAPISchemaFormat", "%s has OpenAPIV3OneOfTypes, but no type for OpenAPI v2", t.Name)
		fallthrough
	default:
		view.Main = &definitionView{Schema: b.typeSchema(t, typeKeyword("object"))}
		b.addFields(view.Main.Schema, t.Underlying)
		for _, id := range slices.Sorted(maps.Keys(b.references)) {
			view.Main.Dependencies = append(view.Main.Dependencies, b.nameOf(b.references[id]))
		}
	}
	if has("OpenAPIV3Definition") {
		view.Main, view.V2 = &definitionView{Call: b.call(t, "OpenAPIV3Definition")}, view.Main
	}
	return view
}

// nameOf is the Go expression of a type's model name.
func (b *builder) nameOf(t *goapi.Named) string {
	if b.NamedByHand[t.ID()] && t.IsExported() {
		return b.call(t, "OpenAPIModelName")
	}
	if name := b.taggedName(t); name != "" {
		return strconv.Quote(name)
	}
	return strconv.Quote(t.ID())
}

// call spells a call of a type's method. It uses new, which works for pointer and value receivers.
func (b *builder) call(t *goapi.Named, method string) string {
	return "new(" + b.qualify(t.Package.Path, t.Name) + ")." + method + "()"
}

func (b *builder) qualify(importPath, name string) string {
	pkg := &goapi.Package{Path: importPath}
	pkg.Alias = packageAlias(pkg)
	return b.imports.Qualify(pkg, name)
}

// packageAlias is "metav1" for meta/v1, and "resource" for api/resource.
func packageAlias(pkg *goapi.Package) string {
	name := path.Base(pkg.Path)
	if importpath.EndsInVersion(pkg.Path) {
		name = path.Base(path.Dir(pkg.Path)) + name
	}
	return gowriter.PackageName(name)
}

// fault reports an error in a type of the inputs. Errors in other packages are ignored, and those types keep as much of
// their schema as could be built.
func (b *builder) fault(pos diag.Pos, remedy, format string, args ...any) {
	fault := diag.Errorf(pos, format, args...).As("openapi-definition").Fix("%s", remedy)
	isRepeat := func(d diag.Diagnostic) bool { return d.Pos == pos && d.Message == fault.Message }
	if b.isRoot(b.current.Package.Path) && !slices.ContainsFunc(b.diags, isRepeat) {
		b.diags.Add(fault)
	}
}
