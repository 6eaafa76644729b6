package ts

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// moduleView is the data of module.ts.tmpl and meta.ts.tmpl. Docs are whole comments with their line end, or "".
type moduleView struct {
	Imports []importView
	Decls   []declView
}

type declView struct {
	Doc, Name string
	Aliases   []string
	// Type is set for `type Name = Type`, which has no fields.
	Type string
	// Extends lists an interface's bases. Choices are what a type with fields is intersected with.
	Extends, Choices []string
	Fields           []fieldView
	// Rest is the type of keys beyond the fields, or "".
	Rest     string
	Resource *resourceView
}

type fieldView struct {
	Doc, Key, Type string
	Optional       bool
}

type resourceView struct {
	Doc, List                         string
	APIVersion, Group, Version, Kind  string
	ListKind, Plural, Singular, Scope string
	ShortNames, Subresources, Verbs   []string
	Columns                           []model.Column
}

// module builds the view of one package.
type module struct {
	options *options
	pkg     *model.Package
	modules namespaces
	pos     diag.Pos
	diags   diag.List
	// defaulted is set only in a module of stored types.
	defaulted defaulted
}

func (o *options) newModule(p *model.Package, pos diag.Pos) (moduleView, diag.List) {
	m := module{options: o, pkg: p, pos: pos}
	var view moduleView
	for _, decl := range p.Decls {
		if !isInlined(decl) {
			view.Decls = append(view.Decls, m.decl(decl))
		}
	}
	view.Imports = m.modules.imports()
	return view, m.diags
}

// isInlined reports whether a declaration is an enum that the source did not name. Its values are written at each
// field, where they tell a reader more than a made-up name would.
func isInlined(decl *model.Decl) bool { return decl.Derived && decl.Type.Kind == model.String }

func (m *module) decl(decl *model.Decl) declView {
	t := decl.Type
	view := declView{Doc: declDoc(decl), Name: decl.Name, Aliases: decl.Aliases}
	if t.Kind != model.Object || len(t.Fields) == 0 {
		view.Type = m.expression(t, "")
		return view
	}
	view.Choices, view.Rest = m.conditions(t), m.rest(t)
	// Linters refuse an interface that adds nothing to its one base, and an alias would hover as that base.
	addsNothing := len(t.Embeds) == 1 && view.Rest == "" && !slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return !f.Inherited })
	extends := len(view.Choices) == 0 && !addsNothing && m.canExtend(t)
	if extends {
		for _, base := range t.Embeds {
			view.Extends = append(view.Extends, m.qualified(base.Decl.Package, base.Name))
		}
	}
	for _, f := range t.Fields {
		if !extends || !f.Inherited {
			view.Fields = append(view.Fields, m.field(f, t))
		}
	}
	if decl.Resource != nil {
		view.Resource = m.resource(decl)
	}
	return view
}

func (m *module) field(f *model.Field, owner *model.Type) fieldView {
	return fieldView{Doc: fieldDoc(f, owner), Key: render.TSKey(f.Name), Type: m.expression(f.Type, "  ") + inheritedMemberType(f), Optional: !f.MustWrite()}
}

// objectMembers are what every object inherits.
var objectMembers = []string{"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf"}

// inheritedMemberType widens an optional field that is named like a member of every object. Where the field is absent, the
// member is what a reader gets, and the compiler would refuse every value that leaves the field out.
func inheritedMemberType(f *model.Field) string {
	if f.MustWrite() || !isObjectMember(f.Name) {
		return ""
	}
	return " | object[" + render.TSString(f.Name) + "]"
}

// canExtend reports whether the embedded structs are interfaces that give exactly the inherited fields.
func (m *module) canExtend(t *model.Type) bool {
	inherited := map[string]*model.Field{}
	for _, f := range t.Fields {
		if f.Inherited {
			inherited[f.Name] = f
		}
	}
	for _, embed := range t.Embeds {
		base := embed.Decl.Type
		if base.Kind != model.Object || len(base.Fields) == 0 || len(base.Choices) > 0 || base.Elem != nil || m.options.hasUnions(base) {
			return false
		}
		for _, f := range base.Fields {
			own := inherited[f.Name]
			if own == nil || own.MustWrite() != f.MustWrite() || isCustom(own.Type) || isCustom(f.Type) {
				return false
			}
			delete(inherited, f.Name)
		}
	}
	return len(inherited) == 0
}

func isCustom(t *model.Type) bool {
	return t.Kind == model.Custom || t.Elem != nil && isCustom(t.Elem)
}

// maxCombinations keeps well below the size at which the compiler gives up on a union.
const maxCombinations = 1000

// typedChoices are the choices of an object that can be written as types: not too large, and without an inherited
// member.
func typedChoices(t *model.Type) []model.Choice {
	var all []model.Choice
	combinations := 1
	for _, choice := range t.Choices {
		isSmall := combinations*len(choice.Fields) <= maxCombinations && len(choice.Fields) <= maxCombinations/10
		if isSmall && !slices.ContainsFunc(choice.Fields, isObjectMember) {
			all, combinations = append(all, choice), combinations*len(choice.Fields)
		}
	}
	return all
}

// isObjectMember reports whether every object inherits a member of this name. The compiler takes such a field to be
// always set, so no union may test it.
func isObjectMember(name string) bool { return slices.Contains(objectMembers, name) }

func (m *module) choice(choice model.Choice) string {
	helper := "AtMostOne"
	if choice.Required {
		helper = "ExactlyOne"
	}
	return m.meta(helper) + "<" + strings.Join(quoted(choice.Fields), " | ") + ">"
}

// rest is the type in an index signature, which every field's type must also fit.
func (m *module) rest(t *model.Type) string {
	switch {
	case t.Open:
		return "unknown"
	case t.Elem == nil:
		return ""
	}
	members := m.members(t.Elem)
	for _, f := range t.Fields {
		members = append(members, m.members(f.Type)...)
		if !f.MustWrite() {
			members = append(members, "undefined")
		}
	}
	return strings.Join(withoutRedundant(members), " | ")
}

func (m *module) resource(decl *model.Decl) *resourceView {
	r := decl.Resource
	m.meta("Resource") // the template names it, so it must be imported
	view := &resourceView{
		Doc: descriptorDoc(decl), List: r.ListName, APIVersion: r.APIVersion(), Group: r.Group, Version: r.Version, Kind: r.Kind,
		ListKind: r.ListKind, Plural: r.Plural, Singular: r.Singular, Scope: "Cluster",
		ShortNames: quoted(r.ShortNames), Columns: r.Columns,
	}
	if r.Namespaced {
		view.Scope = "Namespaced"
	}
	if r.Scale != nil {
		view.Subresources = append(view.Subresources, `"scale"`)
	}
	if r.Status {
		view.Subresources = append(view.Subresources, `"status"`)
	}
	if !slices.Equal(r.Verbs, schema.AllVerbs()) {
		view.Verbs = quoted(r.Verbs)
	}
	return view
}
