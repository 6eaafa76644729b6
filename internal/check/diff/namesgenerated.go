package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/model"
)

// generatedNames follows the paths that two models share, and compares the names that crd2x made for their types.
type generatedNames struct {
	compared map[[2]*model.Decl]bool
	// reported has packages and names, so that several outputs and uses give one change.
	reported map[[2]string]bool
	changes  []Change
}

// CompareGeneratedNames lists the generated type names that leave a path which is still there. The models are by output.
func CompareGeneratedNames(before, after map[string]*model.API) []Change {
	g := generatedNames{compared: map[[2]*model.Decl]bool{}, reported: map[[2]string]bool{}}
	for _, output := range slices.Sorted(maps.Keys(before)) {
		if after[output] == nil {
			continue
		}
		kinds := map[check.Location]*model.Decl{}
		for _, r := range after[output].Resources() {
			kinds[check.Location{Group: r.Group, Version: r.Version, Kind: r.Kind}] = r.Decl
		}
		for _, r := range before[output].Resources() {
			if at := (check.Location{Group: r.Group, Version: r.Version, Kind: r.Kind}); kinds[at] != nil {
				g.compare(r.Decl.Type, kinds[at].Type, nil, at)
			}
		}
	}
	return g.changes
}

// compare takes the types of a path. field is the new field at its end.
func (g *generatedNames) compare(old, next *model.Type, field *model.Field, at check.Location) {
	was, is := old.Resolved(), next.Resolved()
	if was.Kind != is.Kind {
		return
	}
	if old.Kind == model.Ref {
		if old.Decl.Derived && field != nil {
			g.compareName(old, next, field, at)
		}
		pair := [2]*model.Decl{old.Decl, next.Decl}
		if g.compared[pair] {
			return
		}
		g.compared[pair] = true
	}
	if was.Elem != nil && is.Elem != nil {
		items := at
		items.Path += "[]"
		g.compare(was.Elem, is.Elem, field, items)
	}
	for _, f := range was.Fields {
		if other := is.Field(f.Name); other != nil {
			below := at
			below.Path = strings.TrimPrefix(at.Path+"."+f.Name, ".")
			g.compare(f.Type, other.Type, other, below)
		}
	}
}

func (g *generatedNames) compareName(old, next *model.Type, field *model.Field, at check.Location) {
	name := cmp.Or(old.Name, old.Decl.Name)
	change := Change{Rule: "generated-name-changed", Verdict: Breaking, Location: at, Hurts: []Audience{Code}, Pos: field.Pos}
	switch {
	case next.Kind != model.Ref:
		change.Message = fmt.Sprintf("the generated type %s is gone", name)
	case next.Decl.Name == name || slices.Contains(next.Decl.Aliases, name):
		return
	default:
		change.Message = fmt.Sprintf("the generated type %s is now %s", name, cmp.Or(next.Name, next.Decl.Name))
		change.Note = "A lock keeps names on their paths: add `lock: crd2x.lock` to the config before such a change, or pin this name under `names`."
		if slices.ContainsFunc(next.Decl.Package.Decls, func(d *model.Decl) bool { return d.Name == name || slices.Contains(d.Aliases, name) }) {
			change.Message += fmt.Sprintf(", and %s names another type", name)
		}
	}
	if key := [2]string{old.Decl.Package.Path, name}; !g.reported[key] {
		g.reported[key] = true
		g.changes = append(g.changes, change)
	}
}
