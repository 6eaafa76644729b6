package typegen

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// loss is something in a schema that no marker can say.
type loss struct {
	what, where string
	pos         diag.Pos
}

func (at place) lose(what string) {
	if at.isSilent {
		return
	}
	if at.isElement {
		what += " on items or values"
	}
	p := at.owner.pkg
	p.losses = append(p.losses, loss{what, at.owner.named.Name + at.key, at.pos})
}

// keep returns the markers that fit, and notes the others as lost.
func (at place) keep(markers []marker, fits func(marker) bool) []marker {
	return slices.DeleteFunc(markers, func(m marker) bool {
		if !fits(m) && m.keyword() != "" {
			at.lose(m.keyword())
		}
		return !fits(m)
	})
}

// loseRestated notes what a schema says about the fields of ObjectMeta. Those of an XRD are Crossplane's to add.
func (at place) loseRestated(t *model.Type) {
	owner := at.owner.source
	isXRD := owner != nil && owner.Resource != nil && owner.Resource.FromXRD
	if len(t.Fields) > 0 && !isXRD {
		at.lose("the properties of metadata")
	}
}

// reportLosses gives one warning for each sort of loss in each file. Only types from a CRD are meant to give one again.
func (p *pkg) reportLosses() {
	if !p.b.Markers || !slices.ContainsFunc(p.source.Resources, isFromCRD) {
		return
	}
	type sort struct{ what, file string }
	var firsts []loss
	places, seen := map[sort][]string{}, map[loss]bool{}
	for _, l := range p.losses {
		key := sort{l.what, l.pos.File}
		if places[key] == nil {
			firsts = append(firsts, l)
		}
		if !seen[l] {
			places[key], seen[l] = append(places[key], l.where), true
		}
	}
	for _, l := range firsts {
		p.b.diags.Add(diag.Warnf(l.pos, "markers cannot say %s, so a CRD made from the Go types of %s would differ at %s",
			l.what, p.source.APIVersion(), strings.Join(places[sort{l.what, l.pos.File}], ", ")).As("lost-in-go").
			Fix("keep installing this CRD; if you make none from the types, turn markers off (--markers=false)"))
	}
}

func isFromCRD(r *model.Resource) bool { return r.Decl.Source == "" }
