// Package example makes, for a resource, a manifest that the API server accepts.
//
// It builds values from the leaves up and has the server's code judge each: after defaulting, by its schema and its
// CEL rules. Where a value fails, it searches nearby values for one that passes, within a budget. What still fails is
// marked, for the reader to fill in.
package example

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/model"
)

// Maker makes examples. It keeps compiled patterns and rules, and is safe for concurrent use.
type Maker struct {
	patterns memo[*pattern]
	rules    memo[*apiserver.PartRules]
}

// Manifest makes the example of a resource.
func (m *Maker) Manifest(r *model.Resource) Manifest {
	root := m.attempt(r, true)
	if root.faults > 0 {
		if bare := m.attempt(r, false); bare.faults < root.faults {
			root = bare
		}
	}
	return Manifest{Lines: root.memberLines(""), Incomplete: root.faults > 0}
}

func (m *Maker) attempt(r *model.Resource, illustrate bool) *node {
	b := m.newBuilder(illustrate)
	root := b.build(place{shape: b.shapeOf(r.Decl.Type)})
	if root.faults == 0 {
		root.problems = refusals(r, root)
		root.faults = len(root.problems)
	}
	return root
}

// Limits keep an example short, whatever the schema asks.
const (
	maxDepth = 40
	maxItems = 100
	// A spec with up to smallSpec fields is shown whole. A larger one is filled up to that many, preferring fields with
	// an example or a default.
	smallSpec       = 8
	deepestOptional = 6
)

// builder makes one example.
type builder struct {
	*Maker
	// illustrate adds optional fields where the required ones alone would show too little.
	illustrate bool
	// effort is what remains of the budget. Searching stops when none is left.
	effort int
	// open holds the objects that are being built, to end recursion.
	open    map[*model.Type]bool
	shapes  map[*model.Type]*shape
	samples map[sampling]string
}

func (m *Maker) newBuilder(illustrate bool) *builder {
	return &builder{
		Maker: m, illustrate: illustrate, effort: maxEffort,
		open: map[*model.Type]bool{}, shapes: map[*model.Type]*shape{}, samples: map[sampling]string{},
	}
}

// place is where a value stands.
type place struct {
	shape *shape
	// key is its name in an object or map. topic is the name of the nearest field, which suggests a fitting value.
	key, topic string
	field      *model.Field
	depth      int
	// ordinal tells the items of a list apart, so that they come out unique.
	ordinal int
}

// node is a judged value. It never changes, so variants of a value share what they have in common.
type node struct {
	place
	// literal is the whole value, unless the value is made of members: fields, entries or items.
	literal model.Value
	members []*node
	// value is the JSON value after defaulting.
	value any
	// size is about the length of the value as JSON.
	size int
	// problems are what is wrong with the value itself. faults counts them and those of its members.
	problems []string
	faults   int
}

func (b *builder) build(at place) *node {
	s := at.shape
	switch {
	case len(s.enum) > 0 || s.Kind != model.Object && s.Kind != model.Array && s.Kind != model.Map:
		return b.scalar(at)
	case at.depth > maxDepth || b.effort <= 0 || b.open[s.Type]:
		return b.compose(at, nil)
	}
	b.effort -= holderEffort
	if example := s.example(); example != "" && b.illustrate {
		if n := b.adopt(at, example); n != nil && n.faults == 0 {
			return n
		}
	}
	if s.Kind == model.Object {
		return b.object(at)
	}
	return b.collection(at)
}

func (b *builder) object(at place) *node {
	b.open[at.shape.Type] = true
	defer delete(b.open, at.shape.Type)
	var members []*node
	for _, f := range at.shape.Fields {
		if f.MustWrite() || at.depth == 0 && f.Name == "spec" {
			members = append(members, b.build(b.fieldPlace(at, f)))
		}
	}
	n := b.repair(b.compose(at, members))
	switch isBody := at.depth == 1 && at.key == "spec" || at.depth == 0 && at.shape.Field("spec") == nil; {
	case !b.illustrate || at.depth > deepestOptional:
		return n
	case isBody:
		return b.extend(n, smallSpec, len(at.shape.Fields) > smallSpec)
	}
	return b.extend(n, 1, false)
}

// extend adds optional fields that break nothing, until the object has size fields.
func (b *builder) extend(n *node, size int, onlyKnown bool) *node {
	if len(n.members) >= size {
		return n
	}
	fields := slices.Clone(n.shape.Fields)
	slices.SortStableFunc(fields, func(x, y *model.Field) int { return cmp.Compare(b.obscurity(x), b.obscurity(y)) })
	for _, f := range fields[:min(len(fields), 2*smallSpec)] {
		if len(n.members) >= size || b.effort <= 0 || onlyKnown && len(n.members) > 0 && b.obscurity(f) > knownValue {
			break
		}
		at := b.fieldPlace(n.place, f)
		// The server sets a status, and a CRD may prune what stands in an inner metadata.
		if n.member(f.Name) != nil || f.Deprecated || f.Name == "status" || f.Type.IsMetadata() || b.open[at.shape.Type] {
			continue
		}
		if member := b.build(at); member.literal != "" || len(member.members) > 0 {
			if larger := b.with(n, member); larger.faults <= n.faults {
				n = larger
			}
		}
	}
	return n
}

const knownValue = 1

// obscurity orders optional fields by how well they show what their object is for.
func (b *builder) obscurity(f *model.Field) int {
	switch s := b.shapeOf(f.Type); {
	case slices.Contains(preferredNames, f.Name):
		return 0
	case s.example() != "" || f.Default != "" && f.Default != `""` && f.Default != "{}":
		return knownValue
	case len(s.enum) > 0 || s.Kind == model.Map:
		return knownValue + 1
	case s.Kind == model.String || s.Kind == model.Integer:
		return knownValue + 2
	}
	return knownValue + 3
}

var preferredNames = []string{"name", "replicas", "port", "url", "selector", "matchLabels", "hosts"}

func (b *builder) collection(at place) *node {
	size := 1
	if b.open[b.shapeOf(at.shape.Elem).Type] || at.depth > deepestOptional {
		size = 0
	}
	for _, c := range at.shape.constraints {
		size = max(size, count(cmp.Or(c.MinItems, c.MinProperties), 0))
		size = min(size, count(cmp.Or(c.MaxItems, c.MaxProperties), maxItems), maxItems)
	}
	var members []*node
	for i := 0; i < size && b.effort > 0; i++ {
		members = append(members, b.build(b.elementPlace(at, i)))
	}
	return b.repair(b.compose(at, members))
}

func (b *builder) fieldPlace(parent place, f *model.Field) place {
	return place{shape: b.shapeOf(f.Type), key: f.Name, topic: f.Name, field: f, depth: parent.depth + 1, ordinal: parent.ordinal}
}

func (b *builder) elementPlace(parent place, i int) place {
	at := place{shape: b.shapeOf(parent.shape.Elem), topic: parent.topic, depth: parent.depth + 1, ordinal: parent.ordinal + i}
	if parent.shape.Kind != model.Array {
		at.key = "key"
		if i > 0 {
			at.key += strconv.Itoa(i + 1)
		}
	}
	return at
}

func (n *node) member(key string) *node {
	if i := slices.IndexFunc(n.members, func(m *node) bool { return m.key == key }); i >= 0 {
		return n.members[i]
	}
	return nil
}

// with is n with one more member. Fields keep the order of their declaration.
func (b *builder) with(n, member *node) *node {
	members := append(slices.Clone(n.members), member)
	if order := n.shape.order; member.field != nil {
		slices.SortStableFunc(members, func(x, y *node) int { return cmp.Compare(order[x.key], order[y.key]) })
	}
	return b.compose(n.place, members)
}
