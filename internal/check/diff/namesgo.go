package diff

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

// goNames walks the kinds of both APIs by their JSON keys, and compares the names of the Go types and fields on the
// way.
type goNames struct {
	// successors has the new package of each old one, by its old import path.
	successors map[string]*goapi.Root
	// onWire has the old types that some kind uses. If one is removed with its field or kind, that is already reported.
	onWire   map[*goapi.Named]bool
	compared map[namedPair]bool
	reported map[string]bool
	changes  []Change
}

type namedPair struct{ old, next *goapi.Named }

// CompareGoNames lists the exported Go types and fields that are gone, although the wire form stays.
func CompareGoNames(before, after *api.Snapshot) []Change {
	if before.Go == nil || after.Go == nil {
		return nil
	}
	g := goNames{successors: map[string]*goapi.Root{}, onWire: map[*goapi.Named]bool{}, compared: map[namedPair]bool{}, reported: map[string]bool{}}
	for _, root := range before.Go.Roots {
		g.successors[root.Path] = successor(root, after.Go.Roots)
	}
	for _, root := range before.Go.Roots {
		for _, t := range root.Types {
			if !t.IsExported() || !t.EmbedsMeta("TypeMeta") || !t.EmbedsMeta("ObjectMeta") {
				continue
			}
			g.markOnWire(t.Ref())
			if next := g.successorOf(t); next != nil {
				g.compare(t.Ref(), next.Ref(), check.Location{Group: root.Group, Version: root.Version, Kind: t.Name})
			}
		}
	}
	for _, root := range before.Go.Roots {
		if root.HasGroup && g.successors[root.Path] != nil {
			g.compareOffWire(root)
		}
	}
	return g.changes
}

// successor finds an old package in the new API by its import path or, if it has moved, by its group and version.
func successor(old *goapi.Root, roots []*goapi.Root) *goapi.Root {
	i := slices.IndexFunc(roots, func(r *goapi.Root) bool { return r.Path == old.Path })
	if i < 0 && old.HasGroup {
		i = slices.IndexFunc(roots, func(r *goapi.Root) bool { return r.HasGroup && r.Group == old.Group && r.Version == old.Version })
	}
	if i < 0 {
		return nil
	}
	return roots[i]
}

// successorOf returns the type or alias of the same name in the new API, or nil.
func (g *goNames) successorOf(t *goapi.Named) *goapi.Named {
	if root := g.successors[t.Package.Path]; root != nil {
		return root.Type(bareName(t))
	}
	return nil
}

// bareName is a name without type arguments.
func bareName(t *goapi.Named) string {
	name, _, _ := strings.Cut(t.Name, "[")
	return name
}

func (g *goNames) markOnWire(t *goapi.Type) {
	if t == nil {
		return
	}
	if t.Named != nil && !g.onWire[t.Named] {
		g.onWire[t.Named] = true
		g.markOnWire(t.Named.Underlying)
	}
	g.markOnWire(t.Elem)
	g.markOnWire(t.Key)
	for _, f := range t.Fields {
		g.markOnWire(f.Type)
	}
}

func (g *goNames) report(key string, at check.Location, pos diag.Pos, note, format string, args ...any) {
	if !g.reported[key] {
		g.reported[key] = true
		g.changes = append(g.changes, Change{Rule: "go-name-changed", Verdict: Breaking, Location: at, Message: fmt.Sprintf(format, args...), Note: note, Hurts: []Audience{Code}, Pos: pos})
	}
}

func (g *goNames) compare(old, next *goapi.Type, at check.Location) {
	old, next = old.Dereference(), next.Dereference()
	if old.Named != nil {
		pair := namedPair{old.Named, next.Named}
		if _, isOwn := g.successors[old.Named.Package.Path]; !isOwn || g.compared[pair] {
			return
		}
		g.compared[pair] = true
		g.compareType(old.Named, next, at)
	}
	was, is := old.Resolved(), next.Resolved()
	switch {
	case was.Elem != nil && is.Elem != nil:
		at.Path += "[]"
		g.compare(was.Elem, is.Elem, at)
	case was.Form == goapi.Struct && is.Form == goapi.Struct:
		g.compareFields(old, next, at)
	}
}

func (g *goNames) compareType(old *goapi.Named, next *goapi.Type, at check.Location) {
	switch {
	case !old.IsExported() || g.successorOf(old) != nil || old.Ref().Resolved().Form != next.Resolved().Form:
	case next.Named == nil:
		g.report(old.ID(), at, old.Pos, "", "the Go type %s is gone", old.Name)
	default:
		name := next.Named.Name
		if root := g.successors[old.Package.Path]; root == nil || root.Path != next.Named.Package.Path {
			name = next.Named.ID()
		}
		g.report(old.ID(), at, firstKnown(next.Named.Pos, old.Pos), "An alias under the old name keeps code compiling.", "the Go type %s is now %s", old.Name, name)
	}
}

func firstKnown(pos, otherwise diag.Pos) diag.Pos {
	if pos.File == "" {
		return otherwise
	}
	return pos
}

func (g *goNames) compareFields(old, next *goapi.Type, at check.Location) {
	owner, fields := "", wireFields(next, map[*goapi.Type]bool{})
	if old.Named != nil {
		owner = old.Named.Name + "."
	}
	for _, f := range old.Resolved().Fields {
		isSelectable := slices.ContainsFunc(next.Resolved().Fields, func(other *goapi.Field) bool { return other.Name == f.Name }) ||
			next.Named != nil && next.Named.Field(f.Name) != nil
		i := slices.IndexFunc(fields, func(other *goapi.Field) bool { return other.JSONName == f.JSONName })
		switch key := f.Pos.String() + f.Name; {
		case f.Inlined:
			g.compareInlined(f, next, at)
		case !token.IsExported(f.Name):
		case f.JSONName == "" && !isSelectable:
			g.report(key, at, f.Pos, "", "the Go field %s%s, which is not on the wire, is gone", owner, f.Name)
		case f.JSONName != "" && i >= 0:
			below := at
			below.Path = strings.TrimPrefix(at.Path+"."+f.JSONName, ".")
			if !isSelectable && !f.Embedded { // an embedded field goes by the name of its type
				g.report(key, below, fields[i].Pos, "", "the Go field %s%s is now %s", owner, f.Name, fields[i].Name)
			}
			g.compare(f.Type, fields[i].Type, below)
		}
	}
}

// compareInlined compares the fields of an embedded struct. next is the new type of the struct that embedded it.
func (g *goNames) compareInlined(embedded *goapi.Field, next *goapi.Type, at check.Location) {
	old := embedded.Type.Dereference()
	if old.Named == nil || g.compared[namedPair{old.Named, next.Named}] {
		return
	}
	if _, isOwn := g.successors[old.Named.Package.Path]; !isOwn {
		return
	}
	g.compared[namedPair{old.Named, next.Named}] = true
	fields := wireFields(next, map[*goapi.Type]bool{})
	stays := slices.ContainsFunc(wireFields(old, map[*goapi.Type]bool{}), func(f *goapi.Field) bool {
		return slices.ContainsFunc(fields, func(other *goapi.Field) bool { return other.JSONName == f.JSONName })
	})
	if stays && old.Named.IsExported() && g.successorOf(old.Named) == nil {
		g.report(old.Named.ID(), at, embedded.Pos, "", "the embedded Go type %s is gone", old.Named.Name)
	}
	g.compareFields(old, next, at)
}

// wireFields lists the fields that a struct has in JSON, its own before those of the structs that it inlines.
func wireFields(t *goapi.Type, seen map[*goapi.Type]bool) []*goapi.Field {
	t = t.Dereference().Resolved()
	if seen[t] {
		return nil
	}
	seen[t] = true
	fields := slices.DeleteFunc(slices.Clone(t.Fields), func(f *goapi.Field) bool { return f.JSONName == "" })
	for _, f := range t.Fields {
		if f.Inlined {
			fields = append(fields, wireFields(f.Type, seen)...)
		}
	}
	return fields
}

// compareOffWire reports the removed types of an API package that no kind used. Their locations have the type's name as
// the kind.
func (g *goNames) compareOffWire(root *goapi.Root) {
	for _, t := range root.Types {
		item := root.Type(strings.TrimSuffix(t.Name, "List"))
		wentWithKind := item != nil && g.onWire[item] && g.successorOf(item) == nil
		if t.IsExported() && !g.onWire[t] && !t.IsGeneric && !wentWithKind && g.successorOf(t) == nil {
			g.report(t.ID(), check.Location{Group: root.Group, Version: root.Version, Kind: t.Name}, t.Pos, "", "the Go type %s is gone", t.Name)
		}
	}
}
