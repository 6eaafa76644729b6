package conversion

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
)

// moveFinder pairs the fields of a spoke with those of its hub, by their markers or else their names.
type moveFinder struct {
	engine *engine
	plan   *hubPlan
	// markerFaults has an entry for each marker in the converted structs: its error, or nil if it took effect.
	markerFaults map[diag.Pos]*diag.Diagnostic
}

// place is a struct, and the fields that lead to it from a function's type. Its Type is nil if there is no such struct.
type place struct {
	path []*goapi.Field
	*goapi.Type
}

func placeAt(path []*goapi.Field) place {
	if len(path) == 0 {
		return place{}
	}
	return place{path, structOf(path[len(path)-1].Type)}
}

func (p place) then(fields ...*goapi.Field) []*goapi.Field { return slices.Concat(p.path, fields) }

// structOf returns the struct that a type is or points to. It returns nil for other types, and for a struct that
// marshals itself.
func structOf(t *goapi.Type) *goapi.Type {
	if t.Resolved().Form == goapi.Pointer {
		t = t.Resolved().Elem
	}
	t = t.Unalias()
	if t.Resolved().Form != goapi.Struct || t.Named != nil && t.Named.OwnJSON {
		return nil
	}
	return t.Resolved()
}

func newMoveFinder(e *engine, plan *hubPlan) moveFinder {
	return moveFinder{e, plan, map[diag.Pos]*diag.Diagnostic{}}
}

func (m moveFinder) match(f *function) []link {
	if structOf(f.from) == nil || structOf(f.to) == nil {
		return byName(f.from.Resolved(), f.to.Resolved())
	}
	links := m.links(place{Type: f.from.Resolved()}, place{Type: f.to.Resolved()}, nil)
	// A struct is filled before a field moves into it.
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(max(len(a.To), 1), max(len(b.To), 1)) })
	isKind := slices.ContainsFunc(m.plan.spokes, func(s *spoke) bool { return identical(s.Ref(), f.from) || identical(s.Ref(), f.to) })
	return slices.DeleteFunc(links, func(l link) bool {
		field := l.From[len(l.From)-1]
		isOffWire := field.Tag == "-" || !token.IsExported(field.Name) && !field.Embedded
		return isKind && typeID(field.Type) == schema.MetaV1+".TypeMeta" || isOffWire && !m.engine.self.Tags.Has(peerTag) && (l.To == nil || field.Tag != "-")
	})
}

// links pairs the fields of two structs. If a marker moves a field into or out of a nested struct, that struct is
// paired field by field too.
func (m moveFinder) links(in, out place, moves []link) (links []link) {
	moves = slices.Concat(moves, m.moves(in, out))
	for _, reverse := range m.moves(out, in) {
		moves = append(moves, link{From: reverse.To, To: reverse.From})
	}
	for _, field := range in.Fields {
		if field.Name == "_" {
			continue
		}
		l := link{From: in.then(field)}
		if i := slices.IndexFunc(moves, func(move link) bool { return slices.Equal(move.From, l.From) }); i >= 0 {
			l.To = moves[i].To
		} else if other := m.counterpart(field, in, out); other != nil && !slices.ContainsFunc(moves, func(move link) bool { return slices.Equal(move.To, out.then(other)) }) {
			l.To = out.then(other)
		}
		leaving := slices.DeleteFunc(slices.Clone(moves), func(move link) bool { return !isWithin(move.From, l.From) })
		isEntered := slices.ContainsFunc(moves, func(move link) bool { return isWithin(move.To, l.To) })
		from, to := placeAt(l.From), placeAt(l.To)
		if len(leaving) == 0 && !isEntered || from.Type == nil || l.To != nil && (to.Type == nil || m.isHandWritten(l)) {
			links = slices.Concat(links, []link{l}, leaving)
		} else {
			links = append(links, m.links(from, to, moves)...)
		}
	}
	return links
}

func (m moveFinder) isHandWritten(l link) bool {
	return m.engine.handWritten.find(l.From[len(l.From)-1].Type.Dereference(), l.To[len(l.To)-1].Type.Dereference()) != nil
}

func isWithin(path, parent []*goapi.Field) bool {
	return len(parent) > 0 && len(path) > len(parent) && slices.Equal(path[:len(parent)], parent)
}

// counterpart finds the field of out with the same Go name. In a package without conversion-gen's tag it falls back on
// the same JSON name.
func (m moveFinder) counterpart(field *goapi.Field, in, out place) *goapi.Field {
	if out.Type == nil {
		return nil
	}
	named := func(p place, name string) int {
		return slices.IndexFunc(p.Fields, func(other *goapi.Field) bool { return other.Name == name })
	}
	i := named(out, field.Name)
	if i < 0 && field.JSONName != "" && !m.engine.self.Tags.Has(peerTag) {
		i = slices.IndexFunc(out.Fields, func(other *goapi.Field) bool { return other.JSONName == field.JSONName && named(in, other.Name) < 0 })
	}
	if i < 0 {
		return nil
	}
	return out.Fields[i]
}

// moves returns the links that markers declare, for the markers whose paths start at own. Those are the markers on its
// own fields, and those on nested fields whose ../ steps lead back up to it.
func (m moveFinder) moves(own, other place) (moves []link) {
	var visit func(at place, depth int)
	visit = func(at place, depth int) {
		for _, field := range at.Fields {
			for _, marker := range field.Tags.Named(goapi.ConversionFieldMarker) {
				path, startsHere := strings.CutPrefix(strings.Trim(marker.Word(), `"`), strings.Repeat("../", depth))
				startsHere = startsHere && !strings.HasPrefix(path, "../") && (depth > 0 || at.Type == own.Type)
				if _, isKnown := m.markerFaults[marker.Pos]; !isKnown {
					m.markerFaults[marker.Pos] = m.unusedFault(marker, field)
				}
				if !startsHere || other.Type == nil || m.isInHub(field) {
					continue
				}
				to, fault := follow(other, path, marker)
				if fault == nil && slices.ContainsFunc(moves, func(move link) bool { return slices.Equal(move.To, to) || slices.Equal(move.From, at.then(field)) }) {
					fault = markerFault(marker, "give each field one counterpart of its own", "another marker already pairs %s or %s", field.Name, path)
				}
				m.markerFaults[marker.Pos] = fault
				if fault == nil {
					moves = append(moves, link{at.then(field), to})
				}
			}
			inner := placeAt(at.then(field))
			switch {
			case inner.Type == nil || slices.Contains(at.path, field) || field.Package.Path != m.plan.root.Path && !m.isInHub(field) && depth > 0:
			case field.Inlined:
				visit(inner, depth)
			default:
				visit(inner, depth+1)
			}
		}
	}
	if own.Type != nil {
		visit(own, 0)
	}
	return moves
}

func (m moveFinder) isInHub(field *goapi.Field) bool {
	return slices.ContainsFunc(m.plan.spokes, func(s *spoke) bool { return s.hub.root.Path == field.Package.Path })
}

// unusedFault is the error that a marker gets if its path is never followed.
func (m moveFinder) unusedFault(marker goapi.Tag, field *goapi.Field) *diag.Diagnostic {
	if m.isInHub(field) {
		return markerFault(marker, "put it on the counterpart in the other version, with the path of this field", "this marker has no effect in the hub")
	}
	return markerFault(marker, "start it at a named struct that both versions have, with one ../ for each step up and none out of a list or map; or remove the marker if you convert that struct by hand",
		"the path %s starts at no struct whose conversion is generated", marker.Word())
}

func markerFault(marker goapi.Tag, remedy, format string, args ...any) *diag.Diagnostic {
	return new(diag.Errorf(marker.Pos, format, args...).As("conversion-field").Fix("%s", remedy))
}

// follow finds the fields that a path of JSON names leads through.
func follow(at place, path string, marker goapi.Tag) ([]*goapi.Field, *diag.Diagnostic) {
	for name := range strings.SplitSeq(path, ".") {
		if at.Type == nil {
			return nil, markerFault(marker, "a path leads only through structs and pointers to them; convert anything else by hand", "in the hub, %s is no struct", at.path[len(at.path)-1].JSONName)
		}
		fields := jsonFields(at)
		names := lists.Map(fields, func(f jsonField) string { return f.name })
		i := slices.Index(names, name)
		if i < 0 {
			return nil, markerFault(marker, diag.DidYouMean(name, names, "use one of "+strings.Join(names, ", ")), "the path %q leads to no field: the hub has no %q there", marker.Word(), name)
		}
		at = placeAt(fields[i].path)
	}
	return at.path, nil
}

// jsonField is a JSON key of a struct, and the path to the Go field that holds it.
type jsonField struct {
	name string
	path []*goapi.Field
}

// jsonFields lists a struct's own keys, and then those of the structs that it inlines.
func jsonFields(at place) (fields []jsonField) {
	for _, field := range at.Fields {
		if field.JSONName != "" {
			fields = append(fields, jsonField{field.JSONName, at.then(field)})
		}
	}
	for _, field := range at.Fields {
		if inner := placeAt(at.then(field)); field.Inlined && inner.Type != nil && !slices.Contains(at.path, field) {
			fields = append(fields, jsonFields(inner)...)
		}
	}
	return fields
}

func (m moveFinder) faults() (diags diag.List) {
	for _, fault := range m.markerFaults {
		if fault != nil {
			diags.Add(*fault)
		}
	}
	return diags.Sorted()
}
