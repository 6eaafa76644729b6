package api

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// Source is a version of a kind, with the snapshot that has its types.
type Source struct {
	Snapshot *Snapshot
	Kind     *schema.Definition
}

// Part is something that a schema can have and a CRD cannot.
type Part int

// The parts.
const (
	Union Part = iota
	Recursion
	// Surplus is the rest, such as the second schema that an allOf gives a field.
	Surplus
)

// UnexportedChange is a change at a path of fields that the exported CRDs do not show.
type UnexportedChange struct {
	Fields []string
	Part   Part
}

// UnexportedChanges compares what Export leaves out of two releases. Prose, order and the names of types do not count.
func UnexportedChanges(before, after Source) []UnexportedChange {
	p := pairing{was: before.exporter(), now: after.exporter(), paired: map[typePair]bool{}}
	if len(p.was.cuts)+len(p.now.cuts) == 0 && before.Kind.Schema.Go != nil && after.Kind.Schema.Go != nil {
		return nil // Go types lose nothing else
	}
	p.visit(nil, p.was.rootSite(), p.now.rootSite())
	var changes []UnexportedChange
	for _, cut := range p.cuts {
		// If both exports have this pair of types elsewhere, a change in the type shows there. Then only the keywords
		// that this use adds need comparing.
		if !p.paired[typesAt(cut.was, cut.now)] {
			p.addCandidate(cut.fields, Recursion, p.graph.add(p.was, cut.was.use()), p.graph.add(p.now, cut.now.use()))
		} else if cut.was.addedDemands() != cut.now.addedDemands() {
			changes = append(changes, UnexportedChange{cut.fields, Recursion})
		}
	}
	p.graph.classify()
	for _, s := range p.candidates {
		if s.was.class != s.now.class {
			changes = append(changes, s.UnexportedChange)
		}
	}
	return changes
}

func (s Source) exporter() *exporter {
	e := &exporter{snapshot: s.Snapshot, kind: s.Kind, options: ExportOptions{CutRecursion: true}}
	e.findFaults() // only the cuts are needed here, since Export reports the faults
	return e
}

// pairing walks the values that both exports have.
type pairing struct {
	was, now *exporter
	// paired has the types that stand at one place in both exports.
	paired     map[typePair]bool
	cuts       []cutPair
	graph      shapeGraph
	candidates []candidate
}

type cutPair struct {
	fields   []string
	was, now site
}

// candidate is a possible change. It is a real one if its two shapes end up in different classes.
type candidate struct {
	UnexportedChange
	was, now *shape
}

// typePair is the type of one value in the old release and in the new one.
type typePair struct{ was, now *schema.Schema }

func typesAt(was, now site) typePair {
	return typePair{was.chain[len(was.chain)-1], now.chain[len(now.chain)-1]}
}

func (p *pairing) addCandidate(fields []string, part Part, was, now *shape) {
	if !was.isEmpty() || !now.isEmpty() {
		p.candidates = append(p.candidates, candidate{UnexportedChange{fields, part}, p.graph.keep(was), p.graph.keep(now)})
	}
}

func (p *pairing) visit(fields []string, was, now site) {
	if p.was.cuts[was.use()] || p.now.cuts[now.use()] {
		p.cuts = append(p.cuts, cutPair{fields, was, now})
		return
	}
	p.paired[typesAt(was, now)] = true
	p.addCandidate(fields, Union, p.graph.union(p.was, was), p.graph.union(p.now, now))
	p.addCandidate(fields, Surplus, p.graph.surplus(p.was, was), p.graph.surplus(p.now, now))
	if p.was.cuts[was.items()] && p.now.cuts[now.items()] {
		p.addCandidate(fields, Recursion, &shape{demands: was.listType()}, &shape{demands: now.listType()})
	}
	enter := func(name string, was, now *schema.Schema) {
		if was != nil && now != nil {
			p.visit(append(slices.Clip(fields), name), p.was.site(was), p.now.site(now))
		}
	}
	oldFields, newFields := maps.Collect(was.properties()), maps.Collect(now.properties())
	all := maps.Clone(oldFields)
	maps.Copy(all, newFields)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		enter(name, cmp.Or(oldFields[name], was.values()), cmp.Or(newFields[name], now.values()))
	}
	enter(Element, was.items(), now.items())
	enter(Element, was.values(), now.values())
}
