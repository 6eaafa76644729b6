package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

// locator finds the places in an API that a position in its source describes.
type locator map[string][]declaration

// declaration is a schema or a CRD in a file, at one of the places where it is used.
type declaration struct {
	pos diag.Pos
	// firstLine is where the comments of Go source start. It is 0 in a document.
	firstLine int
	place     check.Location
}

func newLocator(snapshot *api.Snapshot) locator {
	l := locator{}
	for _, crd := range snapshot.CRDs {
		if !crd.FromGo {
			l[crd.Pos.File] = append(l[crd.Pos.File], declaration{pos: crd.Pos, place: check.Location{Group: crd.Group, Kind: crd.Kind}})
		}
		for _, version := range crd.Versions {
			snapshot.WalkValues(version, func(value api.Value) bool {
				for _, s := range value.Layers {
					d := declaration{pos: s.Pos, place: valueLocation(version.Resource, value.Fields)}
					if s.Go != nil {
						d.firstLine = cmp.Or(s.Go.FirstLine, s.Pos.Line)
					}
					l[s.Pos.File] = append(l[s.Pos.File], d)
				}
				return true
			})
		}
	}
	return l
}

func valueLocation(r *schema.Resource, fields []string) check.Location {
	return check.Location{Group: r.Group, Version: r.Version, Kind: r.Kind, Path: joinFields(fields)}
}

// places returns the uses in the API of the Go declaration at a position. In a YAML or JSON document, it returns those
// of the innermost schema around the position.
func (l locator) places(pos diag.Pos) (places []check.Location) {
	if pos.Line == 0 {
		return nil
	}
	var innermost diag.Pos
	for _, d := range l[pos.File] {
		switch {
		case d.firstLine > 0:
			if d.firstLine <= pos.Line && pos.Line <= d.pos.Line && !isBelow(places, d.place) {
				places = append(places, d.place)
			}
		case d.pos.Compare(pos) > 0 || d.pos.Col >= pos.Col && d.pos != pos && d.place.Version != "":
		case d.pos.Compare(innermost) > 0:
			innermost, places = d.pos, []check.Location{d.place}
		case d.pos == innermost: // a YAML anchor, which is used in several places
			places = append(places, d.place)
		}
	}
	return places
}

// isBelow reports whether a place is the last of places, or its items, which are declared on the same line.
func isBelow(places []check.Location, place check.Location) bool {
	place.Path = strings.TrimRight(place.Path, api.Element)
	return len(places) > 0 && places[len(places)-1] == place
}

// withPlaces repeats each finding that has no location, once for each place that its position describes.
func (l locator) withPlaces(findings []Finding) (all []Finding) {
	for _, finding := range findings {
		var places []check.Location
		if finding.Kind == "" {
			places = slices.Compact(l.places(finding.Pos))
		}
		if len(places) == 0 {
			all = append(all, finding)
		}
		for _, place := range places {
			all = append(all, Finding{finding.Diagnostic, place})
		}
	}
	return all
}
