// Package naming declares the objects and string enums that a schema holds inline: each shape once, under names that
// belong to its uses. docs/names.md states the rule, which cannot change: users write these names in their code.
package naming

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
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
	words   []string // filled in when first needed
}

func (s *step) child(key string) *step {
	if s == nil {
		return &step{key: key, depth: 1, section: key}
	}
	return &step{parent: s, key: key, depth: s.depth + 1, section: s.section}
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
	root   *model.Decl
	step   *step
	parent *use
	typ    *model.Type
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
func collect(root *model.Decl, shapes *shapeTable) []*use {
	c := collector{root: root, shapes: shapes}
	c.inside(root.Type, nil, nil, nil)
	slices.SortStableFunc(c.uses, func(a, b *use) int { return cmp.Compare(a.step.depth, b.step.depth) })
	return c.uses
}

type collector struct {
	root   *model.Decl
	shapes *shapeTable
	uses   []*use
}

func (c *collector) visit(t *model.Type, at *step, parent *use, field *model.Field) {
	if needsName(t) {
		u := &use{root: c.root, step: at, parent: parent, typ: t, field: field, shape: c.shapes.of(t)}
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
		c.visit(variant, cmp.Or(at, at.child("option")), parent, field)
	}
	switch {
	case t.Elem == nil:
	case at == nil || t.Kind == model.Object:
		c.visit(t.Elem, at.child("item"), parent, field)
	default:
		item := *at
		item.items, item.words = true, nil
		c.visit(t.Elem, &item, parent, field)
	}
	for _, f := range inNamingOrder(t) {
		if f.Type.Kind == model.Object || f.Type.Elem != nil || len(f.Type.Enum)+len(f.Type.Variants) > 0 {
			c.visit(f.Type, at.child(f.Name), parent, f)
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
