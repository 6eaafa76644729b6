package view

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/cycles"
	"github.com/crd2x/crd2x/internal/model/effective"
	"github.com/crd2x/crd2x/internal/words"
)

// Options are what the user adds to the data.
type Options struct {
	Vars map[string]string `key:"vars" flag:"var" arg:"NAME=VALUE" help:"a variable for the templates, which read it as .Vars.NAME"`
}

// New makes the view of a model.
func New(api *model.API, options Options) *API {
	names := packageNames(api.Packages)
	view := &API{Vars: map[string]string{}}
	maps.Copy(view.Vars, options.Vars)
	declCycles, valueCycles := cycles.OfDecls(api), cycles.OfValues(api)
	view.Packages = lists.Map(api.Packages, func(p *model.Package) Package {
		b := builder{pkg: p, names: names, imports: map[string]bool{}, declCycles: declCycles, valueCycles: valueCycles}
		decls := lists.Map(p.Decls, b.decl)
		pkg := Package{
			Name: names[p], Path: p.Path, Group: p.Group, Version: p.Version, Description: withLF(p.Description), Imported: p.Imported,
			Imports: nonNil(slices.Sorted(maps.Keys(b.imports))), Resources: lists.Map(p.Resources, resource), Decls: decls,
		}
		if p.Version != "" {
			pkg.APIVersion = p.APIVersion()
		}
		return pkg
	})
	NewGraph(view).markRecursive()
	return view
}

// nonNil copies a list, so that an empty one is [] in JSON.
func nonNil(texts []string) []string { return append([]string{}, texts...) }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func withLF(text string) string { return lineEnds.Replace(text) }

// packageNames makes an identifier of each path. Where two come out alike, their dashes are said in words.
func packageNames(packages []*model.Package) map[*model.Package]string {
	identifier := func(path string) string {
		name := strings.ToLower(strings.Join(words.Split(path), "_"))
		if name == "" || name[0] <= '9' {
			return "x" + name
		}
		return name
	}
	uses := map[string]int{}
	for _, p := range packages {
		uses[identifier(p.Path)]++
	}
	names, taken := map[*model.Package]string{}, map[string]bool{}
	for _, p := range packages {
		name := identifier(p.Path)
		if uses[name] > 1 {
			name = identifier(strings.ReplaceAll(p.Path, "-", " dash "))
		}
		for taken[name] {
			name += "_"
		}
		names[p], taken[name] = name, true
	}
	return names
}

func id(decl *model.Decl) string { return decl.Package.Path + "." + decl.Name }

func resource(r *model.Resource) Resource {
	subresources := []string{}
	if r.Scale != nil {
		subresources = append(subresources, "scale")
	}
	if r.Status {
		subresources = append(subresources, "status")
	}
	return Resource{
		Kind: r.Kind, ListKind: r.ListKind, Group: r.Group, Version: r.Version, APIVersion: r.APIVersion(),
		Plural: r.Plural, Singular: r.Singular, ShortNames: nonNil(r.ShortNames), Categories: nonNil(r.Categories),
		Namespaced: r.Namespaced, Storage: r.Storage, Preferred: r.Preferred,
		Deprecated: r.Deprecated, DeprecationWarning: withLF(r.DeprecationWarning),
		Verbs: nonNil(r.Verbs), Subresources: subresources, SelectableFields: nonNil(r.SelectableFields), Ref: id(r.Decl),
		Columns: lists.Map(r.Columns, func(c model.Column) Column {
			return Column{Name: c.Name, Type: c.Type, Format: c.Format, Description: withLF(c.Description), JSONPath: c.JSONPath, Priority: c.Priority}
		}),
	}
}

// builder makes the declarations of one package.
type builder struct {
	pkg     *model.Package
	names   map[*model.Package]string
	imports map[string]bool

	declCycles, valueCycles cycles.Set[*model.Decl]
	// current is the declaration that is being made.
	current *model.Decl
}

func (b *builder) decl(d *model.Decl) Decl {
	b.current = d
	view := Decl{
		ID: id(d), Name: d.Name, Package: b.names[b.pkg], Aliases: nonNil(d.Aliases), Description: withLF(d.Description),
		Deprecated: d.Deprecated, Source: d.Source, Known: d.Known, Default: string(d.Type.Default), Type: b.typeOf(d.Type, true),
	}
	if d.Resource != nil {
		view.Resource = new(resource(d.Resource))
	}
	return view
}

// typeOf makes one use of a type. byValue means that no array or map lies between it and the current declaration.
func (b *builder) typeOf(t *model.Type, byValue bool) *Type {
	if t == nil {
		return nil
	}
	view := &Type{
		Kind: string(t.Kind), Format: t.Format, Nullable: t.AcceptsNull(), Name: t.Name, Open: t.Open, OpenEnum: t.OpenEnum,
		Elem: b.typeOf(t.Elem, false), Fields: []Field{}, Enum: enum(t.Enum),
		Variants:    lists.Map(t.Variants, func(v *model.Type) *Type { return b.typeOf(v, byValue) }),
		Choices:     lists.Map(t.Choices, func(c model.Choice) Choice { return Choice{Fields: nonNil(c.Fields), Required: c.Required} }),
		Constraints: constraints(t.Constraints), Effective: effectiveOf(t),
	}
	if t.Kind != model.Ref {
		view.Fields = lists.Map(t.Fields, b.field)
		return view
	}
	view.Ref = id(t.Decl)
	view.Cyclic, view.CyclicByValue = b.declCycles.Closes(b.current, t.Decl), byValue && b.valueCycles.Closes(b.current, t.Decl)
	if t.Decl.Package != b.pkg {
		view.Import = b.names[t.Decl.Package]
		b.imports[view.Import] = true
	}
	return view
}

func (b *builder) field(f *model.Field) Field {
	description := f.Description
	if description == "" && f.Type.Elem != nil {
		description = f.Type.Elem.Description
	}
	return Field{
		Name: f.Name, Description: withLF(description), Required: f.Required, Optional: !f.MustWrite(),
		Deprecated: f.Deprecated, Default: string(f.Default), Type: b.typeOf(f.Type, true),
	}
}

func constraints(c *model.Constraints) *Constraints {
	if c == nil {
		return nil
	}
	return &Constraints{
		Minimum: string(c.Minimum), Maximum: string(c.Maximum), ExclusiveMinimum: c.ExclusiveMinimum, ExclusiveMaximum: c.ExclusiveMaximum,
		MultipleOf: string(c.MultipleOf), MinLength: string(c.MinLength), MaxLength: string(c.MaxLength), Pattern: c.Pattern,
		MinItems: string(c.MinItems), MaxItems: string(c.MaxItems), UniqueItems: c.UniqueItems,
		MinProperties: string(c.MinProperties), MaxProperties: string(c.MaxProperties),
		ListType: c.ListType, ListMapKeys: nonNil(c.ListMapKeys), MapType: c.MapType,
		Rules: lists.Map(c.Rules, rule),
	}
}

func effectiveOf(t *model.Type) *Effective {
	c := effective.Of(t)
	if reflect.ValueOf(c).IsZero() {
		return nil
	}
	return &Effective{
		Format: c.Format, HasEnum: c.HasEnum, Enum: enum(c.Enum),
		Minimum: string(c.Minimum), Maximum: string(c.Maximum), ExclusiveMinimum: c.ExclusiveMinimum, ExclusiveMaximum: c.ExclusiveMaximum,
		MultiplesOf: lists.Map(c.MultiplesOf, func(v model.Value) string { return string(v) }),
		MinLength:   string(c.MinLength), MaxLength: string(c.MaxLength), Patterns: nonNil(c.Patterns),
		MinItems: string(c.MinItems), MaxItems: string(c.MaxItems), UniqueItems: c.UniqueItems,
		MinProperties: string(c.MinProperties), MaxProperties: string(c.MaxProperties),
		ListType: c.ListType, ListMapKeys: nonNil(c.ListMapKeys), MapType: c.MapType, Rules: lists.Map(c.Rules, rule),
	}
}

func enum(values []model.EnumValue) []EnumValue {
	view := []EnumValue{}
	for _, v := range values {
		if v.Value != model.Null { // Nullable says it
			view = append(view, EnumValue{Value: string(v.Value), GoName: v.GoName, Description: withLF(v.Description)})
		}
	}
	return view
}

func rule(r model.Rule) Rule { return Rule{Rule: withLF(r.Rule), Message: withLF(r.Message)} }
