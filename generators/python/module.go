package python

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/cycles"
	"github.com/crd2x/crd2x/internal/model/ident"
)

// moduleView is the data of module.py.tmpl. Docs are whole docstrings, or "".
type moduleView struct {
	Doc string
	// Imports are sections of statements. LateImports follow the declarations.
	Imports     [][]string
	LateImports []string
	Decls       []declView
}

// declView is a class if it has a Base, and otherwise an alias.
type declView struct {
	Doc, Name string
	Aliases   []string

	Base string
	// Settings are the statements of a class that are no fields.
	Settings []string
	Fields   []fieldView
	// IsSpaced asks for a blank line between fields, since some have docs.
	IsSpaced bool

	Type, Annotation, AliasAnnotation string
}

type fieldView struct {
	Doc, Name, Type string
	// Default is "" for a required field.
	Default string
}

// module builds the view of one package.
type module struct {
	pkg     *model.Package
	files   *layout
	imports imports
	// declared holds the types above the one that is being spelt, which is current.
	declared map[*model.Decl]bool
	current  *model.Decl
	// hasForwardRef is set by a reference to a type that does not exist yet.
	hasForwardRef bool
	pos           diag.Pos
	diags         diag.List
}

func newModule(p *model.Package, files *layout, pos diag.Pos) (moduleView, diag.List) {
	m := module{pkg: p, files: files, pos: pos, declared: map[*model.Decl]bool{}}
	taken := ident.NewScope(slices.Concat(namesOf(p), m.names(namesOf(p)), annotationNames)...)
	m.imports = imports{scope: taken, local: map[imported]string{}, late: map[string]bool{}}
	title := "The types of " + p.Path + "."
	if p.Path == model.MetaPath {
		title = "The metadata that all kinds share."
	}
	view := moduleView{Doc: docstring("", title, p.Description)}
	for _, decl := range cycles.Order(p.Decls) {
		m.current = decl
		if isClass(decl) {
			view.Decls = append(view.Decls, m.class(decl))
		} else {
			view.Decls = append(view.Decls, m.alias(decl))
		}
		m.declared[decl] = true
		if decl.Resource != nil {
			view.Decls = append(view.Decls, m.listClass(decl.Resource))
		}
	}
	view.Imports, view.LateImports = m.imports.sections()
	return view, m.diags
}

func isClass(decl *model.Decl) bool {
	return decl.Type.Kind == model.Object && len(decl.Type.Fields) > 0
}

func (m *module) names(names []string) []string {
	return lists.Map(names, func(name string) string { return typeName(m.pkg, name) })
}

// library imports a name, under an alias if the API has a type of that name, such as a kind called Model.
func (m *module) library(module, name string) string { return m.imports.use(module, name, name) }

func (m *module) typing(name string) string { return m.library("typing", name) }

// runtime imports a name from a module at the top of the package.
func (m *module) runtime(module, name string) string {
	return m.library(relative(m.files.modules[m.pkg], []string{module}), name)
}

func (m *module) class(decl *model.Decl) declView {
	t := decl.Type
	view := declView{Doc: declDoc(indentation, decl), Name: typeName(m.pkg, decl.Name), Aliases: m.names(decl.Aliases)}
	isOpen := t.Open || t.Elem != nil
	switch {
	case decl.Resource != nil && isOpen:
		view.Base = m.runtime("_base", "Resource") + ", " + m.runtime("_base", "OpenModel")
	case decl.Resource != nil:
		view.Base = m.runtime("_base", "Resource")
	case isOpen:
		view.Base = m.runtime("_base", "OpenModel")
	default:
		view.Base = m.runtime("_base", "Model")
	}
	if checks := m.classChecks(t); len(checks) > 0 {
		view.Settings = append(view.Settings, prefixed("__checks__ = ", tuple(checks...)).lines(indentation, 0))
	}
	if t.Elem != nil && !t.Open {
		rest := m.quotedIfForward(func() code { return subscript("dict", atom("str"), m.annotation(t.Elem)) })
		// A type checker would take it for a required argument.
		view.Settings = append(view.Settings, "if not "+m.typing("TYPE_CHECKING")+":\n"+indentation+indentation+"__pydantic_extra__: "+rest.String())
	}
	for i, name := range fieldNames(t) {
		field := m.field(name, t.Fields[i])
		if decl.Resource != nil && (name == "api_version" || name == "kind") {
			field = m.constant(name, map[string]string{"api_version": decl.Resource.APIVersion(), "kind": decl.Resource.Kind}[name])
		}
		view.Fields = append(view.Fields, field)
		view.IsSpaced = view.IsSpaced || field.Doc != ""
	}
	return view
}

// constant is a field that has one value, which the user need not give.
func (m *module) constant(name, value string) fieldView {
	return newField(name, subscript(m.typing("Literal"), atom(quote(value))), quote(value))
}

func newField(name string, annotation code, initial string) fieldView {
	used := len(name + ": ")
	if initial != "" {
		used += len(" = " + initial)
	}
	return fieldView{Name: name, Type: annotation.lines(indentation, used), Default: initial}
}

func (m *module) field(name string, f *model.Field) fieldView {
	isOptional := !f.MustWrite()
	m.hasForwardRef = false
	base, metadata := m.parts(f.Type)
	if isOptional || f.Type.AcceptsNull() {
		base, metadata = m.orNone(f.Type, base, metadata)
	}
	if isOptional && (f.Type.Nullable || f.Type.Resolved().Nullable) && !f.Type.AcceptsNull() {
		metadata = append(metadata, atom(m.runtime("_types", "NotNull")))
	}
	if m.hasForwardRef {
		base = forward(base)
	}
	if impliedKey(name) != f.Name {
		// Inside Annotated, an alias does not replace the keyword argument that type checkers expect.
		metadata = append(metadata, call(m.library("pydantic", "Field"), atom("alias="+quote(f.Name))))
	}
	initial := ""
	if isOptional {
		initial = "None"
	}
	view := newField(name, m.annotated(base, metadata), initial)
	view.Doc = fieldDoc(f)
	return view
}

func (m *module) listClass(r *model.Resource) declView {
	name := typeName(m.pkg, r.Decl.Name)
	view := declView{
		Doc: docstring(indentation, "A list of "+name+" objects."), Name: typeName(m.pkg, r.ListName), Base: m.runtime("_base", "ResourceList"),
		Fields: []fieldView{m.constant("api_version", r.APIVersion()), m.constant("kind", r.ListKind)},
	}
	if i := slices.IndexFunc(m.files.meta.Decls, func(d *model.Decl) bool { return d.Known == schema.ListMeta }); i >= 0 {
		listMeta := m.files.meta.Decls[i]
		view.Fields = append(view.Fields, m.field("metadata", &model.Field{Name: "metadata", Type: &model.Type{Kind: model.Ref, Decl: listMeta, Name: listMeta.Name}}))
	}
	view.Fields = append(view.Fields, newField("items", subscript("list", atom(name)), ""))
	return view
}

func (m *module) alias(decl *model.Decl) declView {
	view := declView{Doc: declDoc("", decl), Name: typeName(m.pkg, decl.Name), Aliases: m.names(decl.Aliases)}
	if len(view.Aliases) > 0 {
		view.AliasAnnotation = m.typing("TypeAlias")
	}
	m.hasForwardRef = false
	value := m.annotation(decl.Type)
	if m.hasForwardRef { // pydantic cannot follow a plain alias that leads back to itself
		view.Type = call(m.library("typing_extensions", "TypeAliasType"), atom(quote(view.Name)), forward(value)).lines("", len(view.Name+" = "))
		return view
	}
	view.Annotation = m.typing("TypeAlias")
	view.Type = value.lines("", len(view.Name+": "+view.Annotation+" = "))
	return view
}
