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
	compared map[declPair]bool
	// reported keeps a name from being reported again for each output and each use.
	reported map[qualifiedName]bool
	changes  []Change
	// uses are the paths of the old types whose names crd2x made, and successors the new types at those paths.
	uses       []generatedUse
	successors map[*model.Decl][]*model.Decl
}

type declPair struct{ old, next *model.Decl }

type qualifiedName struct{ pkg, name string }

// generatedUse is the old and the new type of a path. field is the new field at its end.
type generatedUse struct {
	old, next *model.Type
	field     *model.Field
	at        check.Location
}

// CompareGeneratedNames lists the fields whose generated type has another name than before. before and after have a
// model for each output of the config.
func CompareGeneratedNames(before, after map[string]*model.API) []Change {
	g := generatedNames{compared: map[declPair]bool{}, reported: map[qualifiedName]bool{}, successors: map[*model.Decl][]*model.Decl{}}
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
	for _, use := range g.uses {
		g.compareNames(use)
	}
	return g.changes
}

// compare walks the old and the new type at one path, and records the uses of generated names. field is the last field
// on that path in the new API.
func (g *generatedNames) compare(old, next *model.Type, field *model.Field, at check.Location) {
	was, is := old.Resolved(), next.Resolved()
	if was.Kind != is.Kind {
		return
	}
	if old.Kind == model.Ref {
		if old.Decl.Derived && field != nil {
			g.uses = append(g.uses, generatedUse{old, next, field, at})
			if next.Kind == model.Ref {
				g.successors[old.Decl] = append(g.successors[old.Decl], next.Decl)
			}
		}
		pair := declPair{old.Decl, next.Decl}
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

func hasName(decl *model.Decl, name string) bool {
	return decl.Name == name || slices.Contains(decl.Aliases, name)
}

func (g *generatedNames) compareNames(use generatedUse) {
	name := cmp.Or(use.old.Name, use.old.Decl.Name)
	if use.next.Kind != model.Ref {
		g.report(use, name, fmt.Sprintf("the generated type %s is gone", name), "")
		return
	}
	if !hasName(use.next.Decl, name) {
		g.reportRenamed(use, name)
	}
	// An alias that disappears with a removed field is not reported again. But if another type now has that name, code
	// that uses it silently changes its meaning.
	for _, alias := range use.old.Decl.Aliases {
		hasAlias := func(decl *model.Decl) bool { return hasName(decl, alias) }
		isUsedElsewhere := func(other generatedUse) bool { return other.old.Decl == use.old.Decl && other.old.Name == alias }
		if !slices.ContainsFunc(g.successors[use.old.Decl], hasAlias) && slices.ContainsFunc(use.next.Decl.Package.Decls, hasAlias) &&
			!slices.ContainsFunc(g.uses, isUsedElsewhere) {
			g.reportRenamed(use, alias)
		}
	}
}

func (g *generatedNames) reportRenamed(use generatedUse, name string) {
	message := fmt.Sprintf("the generated type %s is now %s", name, cmp.Or(use.next.Name, use.next.Decl.Name))
	if slices.ContainsFunc(use.next.Decl.Package.Decls, func(decl *model.Decl) bool { return hasName(decl, name) }) {
		message += fmt.Sprintf(", and %s names another type", name)
	}
	g.report(use, name, message, "A lock keeps names on their paths: add `lock: crd2x.lock` to the config before such a change, or pin this name under `names`.")
}

func (g *generatedNames) report(use generatedUse, name, message, note string) {
	key := qualifiedName{use.old.Decl.Package.Path, name}
	if !g.reported[key] {
		g.reported[key] = true
		g.changes = append(g.changes, Change{
			Rule: "generated-name-changed", Verdict: Breaking, Location: use.at, Message: message, Note: note, Hurts: []Audience{Code}, Pos: use.field.Pos,
		})
	}
}
