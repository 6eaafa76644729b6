package typegen

import (
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// loss is something in a CRD that none of controller-gen's markers can say.
type loss struct {
	kind        lossKind
	what, where string
	pos         diag.Pos
}

// lossKind says how a loss is handled and reported.
type lossKind int

const (
	// onlyForCRD2X is written in one of crd2x's own markers, so only controller-gen loses it.
	onlyForCRD2X lossKind = iota
	lostWithWarning
	// lostWithNotice is for losses that earlier releases did not report, since a new warning would fail --strict.
	lostWithNotice
)

func (at place) noteLoss(kind lossKind, what string) {
	if at.ignoresLosses {
		return
	}
	if at.isElement {
		what += " on items or values"
	}
	p := at.owner.pkg
	p.losses = append(p.losses, loss{kind, what, at.owner.named.Name + pathText(at.path), at.pos})
}

func (at place) warnOfLoss(what string) { at.noteLoss(lostWithWarning, what) }

// moveToOwnMarker writes a keyword in a +crd2x:schema marker, and notes that controller-gen will lose it.
func (at place) moveToOwnMarker(keyword string) {
	at.override(keyword)
	at.noteLoss(onlyForCRD2X, keyword)
}

// keepFitting returns the markers that fit, and moves the keywords of the others to +crd2x:schema markers.
func (at place) keepFitting(markers []marker, fits func(marker) bool) (kept []marker) {
	for _, m := range markers {
		if fits(m) {
			kept = append(kept, m)
			continue
		}
		if m.keyword() != "" {
			at.moveToOwnMarker(m.keyword())
		}
		if m == schemaless { // without it, the CRD gets the schema of the Go type
			at.override("x-kubernetes-preserve-unknown-fields")
		}
	}
	return kept
}

// noteMetadataProperties notes that a schema declares properties of metadata, which no marker can say. It skips an XRD,
// where Crossplane adds them.
func (at place) noteMetadataProperties(t *model.Type) {
	owner := at.owner.source
	isXRD := owner != nil && owner.Resource != nil && owner.Resource.FromXRD
	if len(t.Fields) > 0 && !isXRD {
		at.noteLoss(onlyForCRD2X, "the properties of metadata")
	}
}

// reportLosses gives one message for each sort of loss in each file.
func (p *pkg) reportLosses() {
	type groupKey struct{ what, file string }
	var firsts []loss
	places, seen := map[groupKey][]string{}, map[loss]bool{}
	for _, l := range p.losses {
		key := groupKey{l.what, l.pos.File}
		if places[key] == nil {
			firsts = append(firsts, l)
		}
		if !seen[l] {
			seen[l] = true
			places[key] = append(places[key], l.where)
		}
	}
	for _, l := range firsts {
		where := strings.Join(places[groupKey{l.what, l.pos.File}], ", ")
		message := diag.Warnf(l.pos, "markers cannot say %s, so a CRD made from the Go types of %s would differ at %s", l.what, p.source.APIVersion(), where).
			As("lost-in-go").Fix("keep installing this CRD; if you make none from the types, turn markers off (--markers=false)")
		if l.kind == onlyForCRD2X {
			message = diag.Warnf(l.pos, "controller-gen has no marker for %s, so its CRD of %s would differ at %s", l.what, p.source.APIVersion(), where).
				As("lost-in-controller-gen").Fix("make the CRD with crd2x crd, which also reads %s", MarkersFile)
		}
		if l.kind != lostWithWarning {
			message.Severity = diag.Notice
		}
		p.b.diags.Add(message)
	}
}

func isFromCRD(r *model.Resource) bool { return r.Decl.Source == "" }
