// Package naming declares the objects and string enums that a schema holds inline: each shape once, under names that
// belong to its uses. docs/names.md states the rule, which cannot change: users write these names in their code.
package naming

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/words"
)

// step is one property on the way from a named type to a use.
type step struct {
	parent *step
	key    string
	// items means that the use is an item or a map value of the property.
	items bool
	depth int
	// section is the first key of the path: spec, status or another.
	section string
	// words are what the step adds to a name. Steps share them, so nothing may change them.
	words []string
}

// path spells the way from the root as `names:` does.
func (s *step) path() string {
	var keys []string
	for ; s != nil; s = s.parent {
		keys = append(keys, s.key)
	}
	slices.Reverse(keys)
	return strings.Join(keys, ".")
}

// use is one place where an inline object or enum stands.
type use struct {
	root *model.Decl
	// rootWords are those of root's name.
	rootWords []string
	step      *step
	parent    *use
	typ       *model.Type
	// field holds the use, directly or as items. It is nil for the items of a named type.
	field *model.Field
	shape shapeID
	// name is what the use goes by. If that is not its shortest name, because of a tie or a vague word, short is.
	name, short string
	pinned      bool
	known       *knownType
	// children are the uses directly inside, in an order that is the same for all uses of one shape.
	children []*use
	// core is the name of the type in core/v1 whose fields the use has. Unlike known, it has no say in the frozen rule.
	core string
	// wording is equal for two uses of one shape whose fields have the same docs, at every depth.
	wording int
	// lock is nil if the output has none.
	lock *Lock
}

func (u *use) isEnum() bool { return u.typ.Kind == model.String }

func (u *use) description() string {
	if u.field != nil && u.field.Type == u.typ {
		return u.field.Description
	}
	return u.typ.Description
}

func needsName(t *model.Type) bool {
	return t.Kind == model.Object && len(t.Fields) > 0 || t.Kind == model.String && len(t.Enum) > 0 && !t.OpenEnum
}

// collect lists the uses under a named type, shallow before deep, and then spec before the rest and by path.
func (c *collector) collect(root *model.Decl) []*use {
	c.root, c.rootWords, c.uses = root, words.Split(root.Name), nil
	c.inside(root.Type, nil, nil, nil)
	slices.SortStableFunc(c.uses, func(a, b *use) int { return cmp.Compare(a.step.depth, b.step.depth) })
	return c.uses
}

// collector serves the named types of one package, one after another.
type collector struct {
	shapes    *shapeTable
	titles    map[rewording][]string
	root      *model.Decl
	rootWords []string
	uses      []*use
}

func newCollector() *collector {
	return &collector{shapes: newShapeTable(), titles: map[rewording][]string{}}
}

// step makes the step that follows parent, which is nil at the root.
func (c *collector) step(parent *step, key string, items bool) *step {
	titles, ok := c.titles[rewording{key, items}]
	if !ok {
		titles = titlesOf(key, items)
		c.titles[rewording{key, items}] = titles
	}
	s := &step{parent: parent, key: key, items: items, depth: 1, section: key, words: titles}
	if parent != nil {
		s.depth, s.section = parent.depth+1, parent.section
	}
	return s
}

func (c *collector) visit(t *model.Type, at *step, parent *use, field *model.Field) {
	if needsName(t) {
		u := &use{root: c.root, rootWords: c.rootWords, step: at, parent: parent, typ: t, field: field, shape: c.shapes.of(t)}
		if parent != nil {
			parent.children = append(parent.children, u)
		}
		c.uses = append(c.uses, u)
		parent = u
	}
	c.inside(t, at, parent, field)
}

func (c *collector) inside(t *model.Type, at *step, parent *use, field *model.Field) {
	if t.Kind == model.Ref {
		return
	}
	for _, variant := range t.Variants {
		c.visit(variant, cmp.Or(at, c.step(nil, "option", false)), parent, field)
	}
	switch {
	case t.Elem == nil:
	case at == nil || t.Kind == model.Object:
		c.visit(t.Elem, c.step(at, "item", false), parent, field)
	default:
		c.visit(t.Elem, c.step(at.parent, at.key, true), parent, field)
	}
	for _, f := range inNamingOrder(t) {
		if f.Type.Kind == model.Object || f.Type.Elem != nil || len(f.Type.Enum)+len(f.Type.Variants) > 0 {
			c.visit(f.Type, c.step(at, f.Name, false), parent, f)
		}
	}
}

// inNamingOrder makes names independent of the order of fields. Plain keys go before those with punctuation or a
// leading capital, so that of foo_bar and fooBar the second keeps the plain name.
func inNamingOrder(t *model.Type) []*model.Field {
	fields := t.Fields
	if t.IsResource {
		fields = slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return f.Name == "apiVersion" || f.Name == "kind" })
	}
	compare := func(a, b *model.Field) int {
		return cmp.Or(cmp.Compare(rank(a.Name), rank(b.Name)), cmp.Compare(a.Name, b.Name))
	}
	if slices.IsSortedFunc(fields, compare) {
		return fields
	}
	return slices.SortedFunc(slices.Values(fields), compare)
}

func rank(key string) int {
	isOdd := func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') }
	switch {
	case key == "spec":
		return 0
	case key == "status":
		return 3
	case key == "" || key[0] < 'a' || strings.ContainsFunc(key, isOdd):
		return 2
	}
	return 1
}
