package typegen

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// loss is something in a CRD that none of controller-gen's markers can say.
type loss struct {
	fate        fate
	what, where string
	pos         diag.Pos
}

// fate says what becomes of a loss.
type fate int

const (
	// onlyForCRD2X stands in a marker of crd2x's own.
	onlyForCRD2X fate = iota
	lostWithWarning
	// lostWithNotice is for losses that a release let pass, since a new warning would fail --strict.
	lostWithNotice
)

func (at place) note(f fate, what string) {
	if at.isSilent {
		return
	}
	if at.isElement {
		what += " on items or values"
	}
	p := at.owner.pkg
	p.losses = append(p.losses, loss{f, what, at.owner.named.Name + pathText(at.path), at.pos})
}

func (at place) lose(what string) { at.note(lostWithWarning, what) }

// carry puts a keyword into a marker of crd2x's own.
func (at place) carry(keyword string) {
	at.override(keyword)
	at.note(onlyForCRD2X, keyword)
}

// keep returns the markers that fit, and carries the others.
func (at place) keep(markers []marker, fits func(marker) bool) []marker {
	return slices.DeleteFunc(markers, func(m marker) bool {
		if !fits(m) && m.keyword() != "" {
			at.carry(m.keyword())
		}
		if !fits(m) && m == schemaless { // the Go type's own schema shows through
			at.override("x-kubernetes-preserve-unknown-fields")
		}
		return !fits(m)
	})
}

// noteRestated notes what a schema says about the fields of ObjectMeta. Those of an XRD are Crossplane's to add.
func (at place) noteRestated(t *model.Type) {
	owner := at.owner.source
	isXRD := owner != nil && owner.Resource != nil && owner.Resource.FromXRD
	if len(t.Fields) > 0 && !isXRD {
		at.note(onlyForCRD2X, "the properties of metadata")
	}
}

// reportLosses gives one message for each sort of loss in each file.
func (p *pkg) reportLosses() {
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
		where := strings.Join(places[sort{l.what, l.pos.File}], ", ")
		message := diag.Warnf(l.pos, "markers cannot say %s, so a CRD made from the Go types of %s would differ at %s", l.what, p.source.APIVersion(), where).
			As("lost-in-go").Fix("keep installing this CRD; if you make none from the types, turn markers off (--markers=false)")
		if l.fate == onlyForCRD2X {
			message = diag.Warnf(l.pos, "controller-gen has no marker for %s, so its CRD of %s would differ at %s", l.what, p.source.APIVersion(), where).
				As("lost-in-controller-gen").Fix("make the CRD with crd2x crd, which also reads %s", MarkersFile)
		}
		if l.fate != lostWithWarning {
			message.Severity = diag.Notice
		}
		p.b.diags.Add(message)
	}
}

func isFromCRD(r *model.Resource) bool { return r.Decl.Source == "" }
