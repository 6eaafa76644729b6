package ts

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// defaultsModule is the part of the client that gives Stored<T> its defaulted fields.
const defaultsModule = "client-defaults"

func (o *options) storedPath(p *model.Package) string { return o.modulePath(p) + ".stored" }

const storedPrefix = "Stored"

func storedName(decl *model.Decl) string { return storedPrefix + decl.Name }

// defaulted holds the declarations in which the server fills in a field, at any depth.
type defaulted map[*model.Decl]bool

func findDefaulted(api *model.API) defaulted {
	found := defaulted{}
	for grew := true; grew; {
		grew = false
		for _, p := range api.Packages {
			for _, decl := range slices.Backward(p.Decls) { // a type mostly comes before those that it uses
				isFilled := func(f *model.Field) bool { return isFilledIn(decl, f) }
				if !found[decl] && p.Path != model.MetaPath && (slices.ContainsFunc(decl.Type.Fields, isFilled) || found.inside(decl.Type)) {
					found[decl], grew = true, true
				}
			}
		}
	}
	return found
}

// inside reports whether t refers to a declaration with defaults.
func (d defaulted) inside(t *model.Type) (found bool) {
	t.Walk(func(inner *model.Type) { found = found || inner.Kind == model.Ref && d[inner.Decl] })
	return found
}

var zeroValues = []model.Value{`""`, "0", "false", "[]", "{}"}

// isFilledIn reports whether a field that a manifest may leave out is always there when it is read back.
func isFilledIn(owner *model.Decl, f *model.Field) bool {
	value := f.EffectiveDefault()
	if value == "" || value == model.Null || f.MustWrite() {
		return false
	}
	// Built-in and aggregated APIs answer from Go structs, which may omit a zero value even though it is the default.
	isFromOpenAPI := owner.Source != "" && owner.Package.GoPath == "" && !owner.Derived
	isServedByGo := isFromOpenAPI || strings.HasPrefix(owner.Source, "k8s.io/")
	return f.Required || !isServedByGo || !slices.Contains(zeroValues, value)
}

// storedDecl declares a type as it is read back. An interface restates only the fields that differ.
func (m *module) storedDecl(decl *model.Decl) declView {
	t := decl.Type
	view := declView{Name: storedName(decl)}
	// The declared name can change with the CRD, so users need the name of each use here too.
	for _, alias := range decl.Aliases {
		view.Aliases = append(view.Aliases, storedPrefix+alias)
	}
	if t.Kind != model.Object || len(t.Fields) == 0 {
		view.Type = m.expression(t, "")
		return view
	}
	view.Choices = m.conditions(t)
	extends := len(view.Choices) == 0
	if extends {
		view.Extends = []string{m.qualified(decl.Package, decl.Name)}
	}
	if !extends || t.Elem != nil {
		view.Rest = m.rest(t)
	}
	for _, f := range t.Fields {
		isFilled := isFilledIn(decl, f)
		if extends && !isFilled && !m.defaulted.inside(f.Type) {
			continue
		}
		field := m.field(f, t)
		if isFilled {
			field.Type, field.Optional = m.expression(f.Type, "  "), false
		}
		if extends && !f.Deprecated { // editors show the base's description
			field.Doc = ""
		}
		view.Fields = append(view.Fields, field)
	}
	if extends && len(view.Fields) == 0 && view.Rest == "" {
		view.Type, view.Extends = " "+view.Extends[0], nil
	}
	return view
}

// defaultsView is the data of client-defaults.ts.tmpl.
type defaultsView struct {
	Imports []importView
	Kinds   []storedKind
}

type storedKind struct{ Key, Written, Stored string }

// storedFiles makes a module of stored types beside each package that has defaults, and the client's table of them.
func (o *options) storedFiles(in *target.Input) (files []target.File, diags diag.List) {
	found := findDefaulted(in.API)
	var table defaultsView
	var modules namespaces
	for _, p := range in.API.Packages {
		m := module{options: o, pkg: p, pos: in.Pos, defaulted: found}
		var view moduleView
		for _, decl := range p.Decls {
			if found[decl] {
				view.Decls = append(view.Decls, m.storedDecl(decl))
			}
		}
		if len(view.Decls) == 0 {
			continue
		}
		view.Imports = m.modules.imports()
		data, faults := in.Templates.Execute("module.ts.tmpl", p.Path, view)
		files, diags = append(files, target.File{Path: o.storedPath(p) + ".ts", Data: data}), append(diags, faults...)
		for _, r := range p.Resources {
			if found[r.Decl] && found.agreesWithStorage(r) {
				table.Kinds = append(table.Kinds, storedKind{
					Key:     render.TSString(r.APIVersion() + "/" + r.Kind),
					Written: modules.of(o.specifier(defaultsModule, o.modulePath(p)), p.Path) + "." + r.Decl.Name,
					Stored:  modules.of(o.specifier(defaultsModule, o.storedPath(p)), p.Path+" stored") + "." + storedName(r.Decl),
				})
			}
		}
	}
	table.Imports = modules.imports()
	data, faults := in.Templates.Static(defaultsModule+".ts"), diag.List(nil)
	if len(table.Kinds) > 0 {
		data, faults = in.Templates.Execute("stored.ts.tmpl", defaultsModule+".ts", table)
	}
	return append(files, target.File{Path: defaultsModule + ".ts", Data: data}), append(diags, faults...)
}

// agreesWithStorage reports whether the kind's storage version has every default that r has. On a read the server
// fills in only the storage version's defaults, so any other default may be missing from the object.
func (d defaulted) agreesWithStorage(r *model.Resource) bool {
	if r.StoredAs == nil {
		return true
	}
	own, storage := &model.Type{Kind: model.Ref, Decl: r.Decl}, r.StoredAs.Decl
	return storage != nil && d.filledIn(own, storage.Type, map[storedPair]bool{})
}

// storedPair is a type, and the type at the same path in the storage version.
type storedPair struct{ own, storage *model.Type }

// filledIn reports whether storage fills in every field that t does.
func (d defaulted) filledIn(t, storage *model.Type, seen map[storedPair]bool) bool {
	if !d.inside(t) || seen[storedPair{t, storage}] {
		return true
	}
	seen[storedPair{t, storage}] = true
	own, storage := t.Resolved(), storage.Resolved()
	for _, f := range own.Fields {
		counterpart := storage.Field(f.Name)
		if f.EffectiveDefault() != "" && (counterpart == nil || counterpart.EffectiveDefault() == "" && !counterpart.Required) {
			return false
		}
		if d.inside(f.Type) && (counterpart == nil || !d.filledIn(f.Type, counterpart.Type, seen)) {
			return false
		}
	}
	return own.Elem == nil || !d.inside(own.Elem) || storage.Elem != nil && d.filledIn(own.Elem, storage.Elem, seen)
}
