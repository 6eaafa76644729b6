package diff

import (
	"slices"

	"k8s.io/utils/ptr"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

// schemaPair collects what the comparison of two versions' schemas finds.
type schemaPair struct {
	kind    *kindPair
	version string
	claims  []*claim
	// proseChanged means that some description, title or example differs.
	proseChanged bool
	// celChanges are the places at which a CEL rule may now see something else.
	celChanges []celChange
}

// node is one place in an object, with its old and its new schema.
type node struct {
	*schemaPair
	parent *node
	// name is a key or api.Element, and isItem tells a list's element from a map's.
	name   string
	isItem bool
	// before and after are nil where the value is pruned.
	before, after *props
}

func (k *kindPair) root(was, now *crdVersion) *node {
	schemaOf := func(v *crdVersion) *props {
		if v.Schema == nil || v.Schema.OpenAPIV3Schema == nil {
			return &props{Type: "object", XPreserveUnknownFields: new(true)}
		}
		return v.Schema.OpenAPIV3Schema
	}
	return &node{schemaPair: &schemaPair{kind: k, version: was.Name}, before: schemaOf(was), after: schemaOf(now)}
}

func (n *node) isResource(s *props) bool { return n.parent == nil || s.XEmbeddedResource }

func (n *node) child(name string, of func(*props) *props) *node {
	c := &node{schemaPair: n.schemaPair, parent: n, name: name}
	if n.before != nil {
		c.before = of(n.before)
	}
	if n.after != nil {
		c.after = of(n.after)
	}
	return c
}

func (n *node) field(name string) *node {
	isObjectName := name == "name" && n.name == "metadata" && n.parent.parent == nil
	return n.child(name, func(s *props) *props {
		field := fieldSchema(s, name, n.isResource(s))
		if isObjectName { // the server wants a DNS subdomain
			const label = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
			field.AllOf = append(slices.Clip(field.AllOf), props{MaxLength: new(int64(253)), Pattern: "^" + label + `(\.` + label + ")*$"})
		}
		return field
	})
}

func (n *node) items() *node {
	c := n.child(api.Element, itemSchema)
	c.isItem = true
	return c
}

// reversed swaps the old and the new schema, to ask whether the new one implies the old.
func (n *node) reversed() *node {
	if n == nil {
		return nil
	}
	return &node{schemaPair: n.schemaPair, parent: n.parent.reversed(), name: n.name, isItem: n.isItem, before: n.after, after: n.before}
}

// fields is the path to the value in an object.
func (n *node) fields() []string {
	if n.parent == nil {
		return nil
	}
	return append(n.parent.fields(), n.name)
}

// keys is the path to the value's schema in the CRD.
func (n *node) keys() []string {
	switch {
	case n.parent == nil:
		return []string{"openAPIV3Schema"}
	case n.isItem:
		return append(n.parent.keys(), "items")
	case n.name == api.Element:
		return append(n.parent.keys(), "additionalProperties")
	}
	return append(n.parent.keys(), "properties", n.name)
}

func (n *node) place(keyword string) api.Place {
	return api.Place{Version: n.version, Fields: n.fields(), Keys: n.keys(), Rest: api.SplitPath(keyword)}
}

// report adds a claim, which is safe until it is marked otherwise. It points to a keyword of the new schema, or to the
// schema itself if keyword is "".
func (n *node) report(keyword, rule, format string, args ...any) *claim {
	c := newClaim(n.kind, n.place(keyword), rule, format, args...)
	c.node = n
	n.claims = append(n.claims, c)
	return c
}

// reportGone is like report, for a keyword that only the old schema has.
func (n *node) reportGone(keyword, rule, format string, args ...any) *claim {
	c := n.report("", rule, format, args...)
	c.oldPlace = new(n.place(keyword))
	return c
}

// captureClaims runs compare and returns the claims that it makes, without reporting them.
func (n *node) captureClaims(compare func()) []*claim {
	start, proseChanged := len(n.claims), n.proseChanged
	compare()
	made := slices.Clone(n.claims[start:])
	n.claims, n.proseChanged = n.claims[:start], proseChanged
	return made
}

func (n *node) goal(keyword string, values ...any) []witness.Goal {
	return []witness.Goal{{Fields: n.fields(), Keyword: keyword, Values: values}}
}

// anyRefusal is a goal's keyword that makes the search accept any error at the value. It can be any keyword that the
// search cannot test in isolation.
const anyRefusal = "properties"

// demandGoals returns the search goals for a demand: its keyword first, and then each enclosing allOf that it may have
// come from.
func (n *node) demandGoals(d demand, counterexamples []any) []witness.Goal {
	goals := n.goal(d.keyword, counterexamples...)
	for at := n; at != nil && (d.isInAllOf || d.keyword == "enum"); at = at.parent {
		if len(at.after.AllOf) > 0 {
			goals = append(goals, at.goal("allOf")...)
		}
	}
	return goals
}

// hurtByRefusal returns the audiences that are hurt when the new schema refuses the value.
//
// Stored objects are usually spared by ratcheting: on an update, the server ignores errors in values that have not
// changed. That does not help inside a list, unless the list is of type map, because the server cannot pair an item
// with its old value.
func (n *node) hurtByRefusal() []Audience {
	if n.after.Type == "object" && len(n.after.Properties) > 1 { // a change to any of its fields ends the ratcheting
		return []Audience{NewObjects, StoredObjects}
	}
	for at := n; at.parent != nil; at = at.parent {
		if at.isItem && listType(at.parent.after) != "map" {
			return []Audience{NewObjects, StoredObjects}
		}
	}
	return []Audience{NewObjects}
}

func listType(s *props) string { return ptr.Deref(s.XListType, "atomic") }

func mapType(s *props) string { return ptr.Deref(s.XMapType, "granular") }
