package typegen

import (
	"net/url"
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// link is the externalDocs of a struct's field, or of a kind if field is nil.
type link struct {
	owner *declaration
	field *field
	docs  schema.ExternalDocs
}

// placeLinks writes controller-gen's marker for each externalDocs that holds in every use of its struct, and returns those.
func (p *pkg) placeLinks() map[*model.Verbatim]bool {
	sources := map[link][]*model.Verbatim{}
	for _, r := range p.source.Resources {
		for i, v := range r.Verbatim {
			if l, ok := p.linkOf(r, v); ok {
				sources[l] = append(sources[l], &r.Verbatim[i])
			}
		}
	}
	if len(sources) == 0 {
		return nil
	}
	placed, uses := map[*model.Verbatim]bool{}, map[*model.Decl]int{}
	for _, r := range p.source.Resources {
		if isFromCRD(r) {
			countUses(r.Decl, uses)
		}
	}
	for l, all := range sources {
		if len(all) < uses[l.owner.source] {
			continue
		}
		markers := &l.owner.markers
		if l.field != nil {
			markers = &l.field.markers
		}
		*markers = append(*markers, withArguments("kubebuilder:externalDocs",
			markerArgument{"url", render.GoMarkerString(l.docs.URL)}, markerArgument{"description", optionalString(l.docs.Description)}))
		for _, v := range all {
			placed[v] = true
		}
	}
	return placed
}

// linkOf reports false where the marker has nothing to stand on, or where controller-gen would refuse the URL.
func (p *pkg) linkOf(r *model.Resource, v model.Verbatim) (link, bool) {
	if v.Schema == nil || v.Schema.ExternalDocs == nil {
		return link{}, false
	}
	t, holder := typeAt(&model.Type{Kind: model.Ref, Decl: r.Decl}, v.Path)
	if _, err := url.ParseRequestURI(v.Schema.ExternalDocs.URL); err != nil || t == nil {
		return link{}, false
	}
	if len(v.Path) == 0 {
		return link{p.byDecl[r.Decl], nil, *v.Schema.ExternalDocs}, true
	}
	owner := p.byDecl[holder]
	if owner == nil {
		return link{}, false
	}
	i := slices.IndexFunc(owner.fields, func(f *field) bool { return !f.Embedded && f.JSONName == v.Path[len(v.Path)-1] })
	if i < 0 {
		return link{}, false
	}
	return link{owner, owner.fields[i], *v.Schema.ExternalDocs}, true
}

// countUses counts the places of each type in a CRD's schema, which has no cycles.
func countUses(decl *model.Decl, uses map[*model.Decl]int) {
	uses[decl]++
	decl.Type.Walk(func(t *model.Type) {
		if t.Kind == model.Ref && t.Decl.Derived {
			countUses(t.Decl, uses)
		}
	})
}
