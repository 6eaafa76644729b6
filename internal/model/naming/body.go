package naming

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
)

// declare makes the declaration and its variants. mergeBodies finishes it, once all inline types are references.
func (s *sharedType) declare(p *model.Package) *model.Decl {
	s.decl = &model.Decl{
		Name: s.foremost, Foremost: s.foremost, Neutral: s.neutral, Coined: s.coined, Package: p, Type: body(s.first), Derived: true,
		Aliases:     slices.DeleteFunc(s.allNames(), func(name string) bool { return name == s.foremost }),
		Description: common(s.uses, (*use).description), Pos: s.first.root.Pos,
	}
	if s.first.field != nil {
		s.decl.Pos = s.first.field.Pos
	}
	if s.first.known != nil {
		s.decl.Known = s.first.known.goType()
	}
	for _, v := range s.variants {
		declared := &model.Variant{
			Name: v.name, Aliases: v.aliases, Docs: body(v.uses[0]), Refs: map[*model.Type]string{},
			Description: common(v.uses, (*use).description), Known: common(v.uses, (*use).kubernetesType),
		}
		for _, at := range v.slots {
			declared.Refs[at.uses[0].typ] = s.nameAt(at, v.name)
		}
		s.decl.Variants = append(s.decl.Variants, declared)
	}
	return s.decl
}

// body is the type of a use, without what belongs to the use.
func body(u *use) *model.Type {
	t := *u.typ
	t.Nullable, t.Description, t.Default = false, "", ""
	return &t
}

// nameAt is the name that all uses in a slot go by, or else the declared one. Kubernetes' names go first.
func (s *sharedType) nameAt(at *slot, declared string) string {
	name := common(at.uses, func(u *use) string { return u.name })
	if s.names[name] == nil || !at.uses[0].pinned && slices.Contains(slices.Collect(kubernetesNames(at.uses)), declared) {
		return declared
	}
	return name
}

// refer replaces each use with a reference.
func (s *sharedType) refer() {
	for _, at := range s.slots {
		name := s.nameAt(at, s.neutral)
		for _, u := range at.uses {
			*u.typ = model.Type{Kind: model.Ref, Decl: s.decl, Name: name, Nullable: u.typ.Nullable, Description: u.typ.Description, Default: u.typ.Default}
		}
	}
}

// mergeBodies gives the declaration a type of its own, whose docs are true of every use.
func (s *sharedType) mergeBodies() {
	docs := make([]*model.Type, len(s.variants))
	for i, v := range s.decl.Variants {
		docs[i] = v.Docs
	}
	s.decl.Type = s.merged(s.decl.Type, docs)
}

// trimDocs frees the types in the variants that document nothing.
func (s *sharedType) trimDocs() {
	for _, v := range s.decl.Variants {
		for _, f := range v.Docs.Fields {
			if f.Type != nil && f.Type.IsPlain() {
				f.Type = nil
			}
		}
	}
}

// merged copies t. docs has the same place in each variant, where references already lead to the right declarations.
func (s *sharedType) merged(t *model.Type, docs []*model.Type) *model.Type {
	copied := *t
	if t.Kind == model.Ref {
		copied.Decl, copied.Name = docs[0].Decl, docs[0].Name
	}
	copied.Description = s.describeEach(lists.Map(docs, func(d *model.Type) string { return d.Description }))
	if t.Elem != nil {
		copied.Elem = s.merged(t.Elem, lists.Map(docs, func(d *model.Type) *model.Type { return d.Elem }))
	}
	copied.Variants, copied.Fields, copied.Choices = slices.Clone(t.Variants), slices.Clone(t.Fields), slices.Clone(t.Choices)
	for i, variant := range t.Variants {
		copied.Variants[i] = s.merged(variant, lists.Map(docs, func(d *model.Type) *model.Type { return d.Variants[i] }))
	}
	for i, f := range t.Fields {
		field, all := *f, lists.Map(docs, func(d *model.Type) *model.Field { return d.FieldNear(i, f.Name) })
		field.Description = s.describeEach(lists.Map(all, func(f *model.Field) string { return f.Description }))
		field.Deprecated = !slices.ContainsFunc(all, func(f *model.Field) bool { return !f.Deprecated })
		field.Type = s.merged(f.Type, lists.Map(all, func(f *model.Field) *model.Type { return f.Type }))
		copied.Fields[i] = &field
	}
	return &copied
}

// describeEach takes a text for each variant. If they differ, it gives each in a paragraph that says where it holds.
func (s *sharedType) describeEach(texts []string) string {
	if !slices.ContainsFunc(texts, func(text string) bool { return text != texts[0] }) {
		return texts[0]
	}
	var distinct, paragraphs []string
	uses := map[string][]*use{}
	for i, text := range texts {
		flat := strings.Join(strings.Fields(text), " ")
		if uses[flat] == nil {
			distinct = append(distinct, text)
		}
		uses[flat] = append(uses[flat], s.variants[i].uses...)
	}
	if len(distinct) == 1 {
		return distinct[0]
	}
	for _, text := range distinct {
		// Without blank lines, no "Deprecated:" of one use starts a paragraph and so speaks for all.
		lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
		if len(lines) > 0 {
			paragraphs = append(paragraphs, "In "+places(uses[strings.Join(strings.Fields(text), " ")])+":\n"+strings.Join(lines, "\n"))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// places names the shallowest of the uses, and counts the others.
func places(uses []*use) string {
	first := slices.MinFunc(uses, func(a, b *use) int { return cmp.Compare(a.step.depth, b.step.depth) })
	path := first.root.Name + "." + first.step.path()
	if len(uses) > 1 {
		return fmt.Sprintf("%s and %d more", path, len(uses)-1)
	}
	return path
}
