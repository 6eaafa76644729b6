package typegen

import (
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// MarkersFile holds crd2x's own markers. There can be so many that they would make types.go hard to read.
const MarkersFile = "crd_markers.go"

// overrides collects the +crd2x:schema markers of a package, one for each place.
type overrides struct {
	list    []api.Override
	byPlace map[string]int
}

// set adds keywords to a place. Nil keywords remove the field.
func (o *overrides) set(typeName string, path []string, keywords api.Keywords) {
	added := api.Override{Type: typeName, Path: slices.Clone(path), Keywords: keywords}
	switch i, found := o.byPlace[added.Place()]; {
	case !found:
		if o.byPlace == nil {
			o.byPlace = map[string]int{}
		}
		o.byPlace[added.Place()] = len(o.list)
		o.list = append(o.list, added)
	case keywords == nil:
		o.list[i].Keywords = nil
	case o.list[i].Keywords != nil:
		maps.Copy(o.list[i].Keywords, keywords)
	}
}

// regeneratesCRDs reports whether the package gets the markers from which its CRDs can be generated again.
func (p *pkg) regeneratesCRDs() bool {
	return p.b.Markers && slices.ContainsFunc(p.source.Resources, isFromCRD)
}

// ownMarkers makes the lines of MarkersFile, in a block for each type.
func (p *pkg) ownMarkers() (blocks [][]string) {
	byType := map[string][]string{}
	for _, d := range p.declarations {
		for _, extras := range d.extras {
			byType[d.named.Name] = append(byType[d.named.Name], marker{api.CRDMarker, render.GoMarkerJSON(extras.Marker(d.named.Name))}.String())
		}
	}
	for _, o := range p.overrides.list {
		byType[o.Type] = append(byType[o.Type], marker{api.SchemaMarker, render.GoMarkerJSON(o.String())}.String())
	}
	for _, name := range slices.Sorted(maps.Keys(byType)) {
		blocks = append(blocks, byType[name])
	}
	return blocks
}

// override writes a +crd2x:schema marker with the values that the model has for these keywords at this place.
func (at place) override(keywords ...string) {
	owner := at.owner
	if at.ignoresLosses || !owner.pkg.regeneratesCRDs() {
		return
	}
	use, _ := typeAt(owner.source.Type, at.path)
	if use == nil {
		return
	}
	t := use.Resolved()
	s := &schema.Schema{
		Nullable: isNullable(use), Default: use.Default, Format: t.Format, Enum: t.Enum, Constraints: t.Constraints,
		IntOrString: t.Kind == model.IntOrString, PreserveUnknownFields: t.Open, EmbeddedResource: t.IsResource,
	}
	if len(at.path) == 1 && at.path[0] != api.Element {
		s.Default = owner.source.Type.Field(at.path[0]).Default
	}
	owner.pkg.overrides.set(owner.named.Name, at.path, api.KeywordsOf(s).Pick(keywords...))
}

// typeAt follows a path, and also returns the last declaration that it passed through. The type is nil if a CRD made
// from the Go types has no such place, or has there a type of the user's.
func typeAt(t *model.Type, path []string) (found *model.Type, holder *model.Decl) {
	for _, step := range path {
		if t.Kind == model.Ref {
			holder = t.Decl
		}
		t = t.Resolved()
		if f := t.Field(step); f != nil && fitsTag(step) {
			t = f.Type
		} else if step == api.Element && t.Elem != nil && t.Kind != model.Object {
			t = t.Elem
		} else {
			return nil, nil
		}
	}
	if t.Kind == model.Custom {
		return nil, nil
	}
	return t, holder
}

// addVerbatim writes markers for the parts of a CRD that the model normalizes, so that the original form comes back.
func (p *pkg) addVerbatim() {
	links := p.placeLinks()
	for _, r := range p.source.Resources {
		for i, v := range r.Verbatim {
			if t, _ := typeAt(r.Decl.Type, v.Path); t == nil {
				continue
			}
			var keywords api.Keywords
			if v.Schema != nil {
				keywords = api.KeywordsOf(v.Schema)
			} else if parent, _ := typeAt(r.Decl.Type, v.Path[:len(v.Path)-1]); parent != r.Decl.Type && isFreeObject(parent.Resolved()) {
				continue // RawExtension has no field to remove
			}
			if len(v.Keywords) > 0 {
				keywords = keywords.Pick(v.Keywords...)
			} else if v.Schema != nil { // all of it, also where the Go type says more
				maps.Copy(keywords, keywords.Pick("type", "properties"))
				delete(keywords, "description")
			}
			if links[&r.Verbatim[i]] {
				delete(keywords, "externalDocs")
			}
			if keywords == nil || len(keywords) > 0 {
				p.overrides.set(p.byDecl[r.Decl].named.Name, v.Path, keywords)
			}
		}
	}
}

func pathText(path []string) string {
	return strings.ReplaceAll(strings.Join(append([]string{""}, path...), "."), "."+api.Element, api.Element)
}
