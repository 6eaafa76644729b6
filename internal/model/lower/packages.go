// Package lower turns schemas into model types. Every input form passes through it.
// Its result still has objects and enums inline: package naming declares them.
package lower

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/words"
)

type lowering struct {
	byID  map[string]*definition
	diags diag.List
	// embedding holds the definitions whose properties are being copied, to stop at a cycle.
	embedding map[*definition]bool
	// nestedKinds have an asField, which is defined after all else.
	nestedKinds []*definition
	// intOrStrings has what withoutIntOrString gave, so that constraints which a schema shares stay shared.
	intOrStrings map[*model.Constraints]*model.Constraints
}

func newLowering(byID map[string]*definition) *lowering {
	return &lowering{byID: byID, embedding: map[*definition]bool{}, intOrStrings: map[*model.Constraints]*model.Constraints{}}
}

type definition struct {
	schema.Definition
	decl *model.Decl
	// asField is the type of a kind inside another object, if it is used there.
	asField *model.Decl
}

// API lowers packages into a new model. It leaves them unchanged, so that they can serve another output.
func API(sources []*schema.Package) (*model.API, diag.List) {
	l := newLowering(map[string]*definition{})
	byPath := map[string][]*schema.Package{}
	unserved := unservedStorage(sources) // found first, since a later use of sources would keep every schema alive
	servedSources, diags := served(sources)
	l.diags = diags
	for _, source := range append([]*schema.Package{schema.MetaPackage()}, servedSources...) {
		byPath[source.Path] = append(byPath[source.Path], source)
	}
	api := &model.API{}
	var all []*definition
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		p, definitions := l.declare(byPath[path])
		api.Packages, all = append(api.Packages, p), append(all, definitions...)
	}
	l.defineAll(all)
	l.defineNestedKinds()
	for _, d := range all {
		l.breakAliasCycle(d.decl)
	}
	linkStorageVersions(api, unserved)
	return api, l.diags
}

// declare merges the parts of one package and gives each definition its name.
func (l *lowering) declare(parts []*schema.Package) (*model.Package, []*definition) {
	p := &model.Package{Path: parts[0].Path, Group: parts[0].Group, Version: parts[0].Version, Imported: true}
	var definitions []*definition
	kinds := map[string]*schema.Definition{}
	for _, part := range parts {
		p.Description, p.GoPath = cmp.Or(p.Description, part.Description), cmp.Or(p.GoPath, part.GoPath)
		p.Imported = p.Imported && (part.Imported || part.Path == model.MetaPath)
		for _, source := range part.Definitions {
			if l.byID[source.ID] != nil {
				continue // several documents may each carry the types that they share
			}
			if r := source.Resource; r != nil {
				if first := kinds[r.Kind]; first != nil {
					l.diags.Add(diag.Errorf(r.Pos, "%s of %s is defined here and at %s", r.Kind, r.APIVersion(), first.Resource.Pos).As("duplicate-kind").
						Fix("keep one of the two in the inputs"))
				}
				kinds[r.Kind] = source
			}
			d := &definition{Definition: *source, decl: newDecl(p, source)}
			definitions = append(definitions, d)
			if source.ID != "" {
				l.byID[source.ID] = d
			}
		}
	}
	assignNames(definitions)
	for _, d := range definitions {
		p.Decls = append(p.Decls, d.decl)
		if d.Resource != nil {
			p.Resources = append(p.Resources, d.decl.Resource)
		}
	}
	slices.SortFunc(p.Resources, func(a, b *model.Resource) int { return cmp.Compare(a.Kind, b.Kind) })
	return p, definitions
}

func newDecl(p *model.Package, source *schema.Definition) *model.Decl {
	s := source.Schema
	decl := &model.Decl{
		Package: p, Description: s.Description, Deprecated: isDeprecated(s),
		Source: source.ID, Known: source.Known, Root: source.Root, Pos: s.Pos,
	}
	if source.Resource != nil {
		r := model.Resource{Resource: *source.Resource}
		r.ListKind, r.Decl = cmp.Or(r.ListKind, r.Kind+"List"), decl
		decl.Resource, decl.Deprecated = &r, decl.Deprecated || r.Deprecated
	}
	return decl
}

// assignNames lets kinds choose first, then their lists, then other types. Names that need no change go before the rest.
func assignNames(definitions []*definition) {
	rank := func(d *definition) (rank int) {
		if d.Resource == nil {
			rank += 2
		}
		if words.Identifier(d.Name) != d.Name {
			rank++
		}
		return rank
	}
	slices.SortFunc(definitions, func(a, b *definition) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	taken := map[string]bool{}
	take := func(name, suffix string) string {
		free := words.Identifier(name)
		if taken[free] {
			free = words.Identifier(words.Spelt(name))
		}
		for taken[free] {
			free += suffix
		}
		taken[free] = true
		return free
	}
	kinds := definitions
	if i := slices.IndexFunc(definitions, func(d *definition) bool { return d.Resource == nil }); i >= 0 {
		kinds = definitions[:i]
	}
	for _, d := range kinds {
		d.decl.Name = take(d.Name, "Kind")
	}
	for _, d := range kinds {
		d.decl.Resource.ListName = take(d.decl.Resource.ListKind, "Result")
	}
	for _, d := range definitions[len(kinds):] {
		d.decl.Name = take(d.Name, "Type")
	}
}

// defineAll uses every core where definitions are independent, as those of CRDs are. They are not where one may refer to
// a kind, since the first such reference declares a type.
func (l *lowering) defineAll(all []*definition) {
	if slices.ContainsFunc(all, func(d *definition) bool { return d.ID != "" && d.Resource != nil }) {
		for _, d := range all {
			l.define(d)
		}
		return
	}
	l.diags.Add(slices.Concat(parallel.Map(all, func(d *definition) diag.List {
		own := newLowering(l.byID)
		own.define(d)
		return own.diags
	})...)...)
}

func (l *lowering) define(d *definition) {
	l.embedding[d] = true
	defer delete(l.embedding, d)
	if d.Resource == nil {
		d.decl.Type = l.typeOf(d.Schema)
		d.decl.Type.Default = d.Schema.Default
	} else {
		d.decl.Type = l.manifest(d.Schema, d.decl.Resource)
	}
	if d.ID == "" {
		d.Schema = nil // nothing refers to it, and it takes as much memory as its type
	}
}

// target follows references to the schema that they stand for.
func (l *lowering) target(s *schema.Schema) *schema.Schema {
	for range len(l.byID) {
		s = l.flattened(s)
		if d := l.byID[s.Ref]; d != nil {
			s = d.Schema
		} else {
			break
		}
	}
	return s
}

// breakAliasCycle reports a type that is defined only as itself, which no language can declare.
func (l *lowering) breakAliasCycle(decl *model.Decl) {
	seen := map[*model.Decl]bool{}
	var returns func(t *model.Type) bool
	returns = func(t *model.Type) bool {
		if t.Kind == model.Ref && !seen[t.Decl] {
			seen[t.Decl] = true
			return t.Decl == decl || returns(t.Decl.Type)
		}
		return slices.ContainsFunc(t.Variants, returns)
	}
	if returns(decl.Type) {
		l.diags.Add(diag.Errorf(decl.Pos, "%s is defined as itself", decl.Name).As("endless-type").Fix("give it a type, or put the reference under a property or items"))
		decl.Type = &model.Type{Kind: model.Any}
	}
}
