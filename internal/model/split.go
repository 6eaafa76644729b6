package model

import "slices"

// Variant is a group of uses of one derived type. Two fields with the same structure share a type, but may describe it
// differently. Each is then a variant, so that neither shows the docs or names of the other.
type Variant struct {
	// Name and Aliases are some of the type's names. No two variants share one.
	Name    string
	Aliases []string
	// Description and Known are as in Decl.
	Description, Known string
	// Docs is the type as these uses document it. It is not tailored, so it only gives descriptions and deprecation.
	// A field whose type IsPlain has no Type here.
	Docs *Type
	// Refs are the references that lead here, in the Docs of other variants and in named types, with the name that each goes by.
	Refs map[*Type]string
}

// IsPlain reports whether t has no docs, and no other type inside it or behind it.
func (t *Type) IsPlain() bool {
	return t.Kind != Ref && t.Description == "" && t.Elem == nil && len(t.Fields)+len(t.Embeds)+len(t.Variants) == 0
}

// DropVariants frees each use's own docs. An API that has lost them cannot be split.
func (p *Package) DropVariants() {
	for _, decl := range p.Decls {
		decl.Variants = nil
	}
}

// Split returns a copy of the API in which each variant is a declaration, so that every path has its own docs.
// It is for targets that compare types by structure. Where equal types must be one, as in Go, use the API as it is.
func (a *API) Split() *API {
	s := splitter{packages: map[*Package]*Package{}, variants: map[*Type]*Variant{}, decls: map[part]*Decl{}, wholes: map[*Decl]*Decl{}}
	split := *a
	split.Packages = nil
	for _, p := range a.Packages {
		copied := *p
		copied.Decls, copied.Resources = nil, nil
		s.packages[p] = &copied
		split.Packages = append(split.Packages, &copied)
		for _, decl := range p.Decls {
			for _, v := range decl.Variants {
				for ref := range v.Refs {
					s.variants[ref] = v
				}
			}
		}
	}
	for _, p := range a.Packages {
		for _, decl := range p.Decls {
			if len(decl.Variants) == 0 {
				s.decl(part{whole: decl})
			}
		}
	}
	for _, p := range a.Packages {
		copied := s.packages[p]
		for _, decl := range p.Decls {
			copied.Decls = append(copied.Decls, s.reachedParts(decl)...)
		}
		for _, r := range p.Resources {
			copied.Resources = append(copied.Resources, s.decls[part{whole: r.Decl}].Resource)
		}
	}
	return &split
}

// part is a variant of a type, or all of a type that has none.
type part struct {
	whole   *Decl
	variant *Variant
}

type splitter struct {
	packages map[*Package]*Package
	variants map[*Type]*Variant
	decls    map[part]*Decl
	// wholes are stubs for the types that were divided. A pointer to the original would keep the old API in memory.
	wholes map[*Decl]*Decl
}

func (s *splitter) decl(p part) *Decl {
	if s.decls[p] != nil {
		return s.decls[p]
	}
	decl, docs := *p.whole, p.whole.Type
	s.decls[p] = &decl
	decl.Package, decl.Variants = s.packages[decl.Package], nil
	if decl.Resource != nil {
		resource := *decl.Resource
		resource.Decl = &decl
		decl.Resource = &resource
	}
	if v := p.variant; v != nil {
		if s.wholes[p.whole] == nil {
			s.wholes[p.whole] = &Decl{Name: decl.Name, Package: decl.Package}
		}
		decl.Whole, decl.Description, decl.Known, docs = s.wholes[p.whole], v.Description, v.Known, v.Docs
		decl.Name, decl.Aliases = v.Name, slices.Clone(v.Aliases)
	}
	decl.Type = s.documented(p.whole.Type, docs, p.variant == nil || p.variant == p.whole.Variants[0])
	return &decl
}

// documented copies t, and gives it the descriptions of docs. With reuse, it shares the plain fields that would not
// change. Only one variant of a type may do so, since each *Type must stand for one place.
func (s *splitter) documented(t, docs *Type, reuse bool) *Type {
	if docs == nil {
		docs = t
	}
	copied := *t
	copied.Description = docs.Description
	if t.Kind == Ref {
		target := part{whole: t.Decl}
		if len(t.Decl.Variants) > 0 {
			target.variant = s.variants[docs]
			if !slices.Contains(t.Decl.Variants, target.variant) {
				target.variant = t.Decl.Variants[0]
			}
			copied.Name = target.variant.nameAt(docs)
		}
		copied.Decl = s.decl(target)
	}
	if t.Elem != nil {
		copied.Elem = s.documented(t.Elem, docs.Elem, reuse)
	}
	copied.Embeds, copied.Variants, copied.Fields = slices.Clone(t.Embeds), slices.Clone(t.Variants), slices.Clone(t.Fields)
	for i, embed := range t.Embeds {
		copied.Embeds[i] = s.documented(embed, nil, reuse)
	}
	for i, variant := range t.Variants {
		copied.Variants[i] = s.documented(variant, docs.Variants[i], reuse)
	}
	for i, f := range t.Fields {
		own := docs.FieldNear(i, f.Name)
		if reuse && f.Type.IsPlain() && own.Description == f.Description && own.Deprecated == f.Deprecated {
			continue
		}
		field := *f
		field.Description, field.Deprecated, field.Type = own.Description, own.Deprecated, s.documented(f.Type, own.Type, reuse)
		copied.Fields[i] = &field
	}
	return &copied
}

// FieldNear finds a field by its name, and is quick if the field is at index i.
func (t *Type) FieldNear(i int, name string) *Field {
	if i < len(t.Fields) && t.Fields[i].Name == name {
		return t.Fields[i]
	}
	return t.Field(name)
}

func (v *Variant) nameAt(ref *Type) string {
	if name := v.Refs[ref]; slices.Contains(v.Aliases, name) {
		return name
	}
	return v.Name
}

// reachedParts lists the declarations that stand for whole. The first takes the names of variants that the user has hidden.
func (s *splitter) reachedParts(whole *Decl) []*Decl {
	if len(whole.Variants) == 0 {
		return []*Decl{s.decls[part{whole: whole}]}
	}
	var reached []*Decl
	var orphans []string
	for _, v := range whole.Variants {
		if decl := s.decls[part{whole, v}]; decl != nil {
			reached = append(reached, decl)
		} else {
			orphans = append(append(orphans, v.Name), v.Aliases...)
		}
	}
	if len(reached) > 0 {
		reached[0].Aliases = slices.Sorted(slices.Values(append(reached[0].Aliases, orphans...)))
	}
	return reached
}
