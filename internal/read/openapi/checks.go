package openapi

import (
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// addChecks adds the branches of allOf, anyOf, oneOf or not to c, or leaves them all out with a warning.
func (r *reader) addChecks(c *schema.Constraints, key string, branches []yamldoc.Node) {
	if len(branches) == 0 {
		return
	}
	isComplete := r.setChecks(c, key, branches)
	if !isComplete {
		r.diags.Add(diag.Warnf(branches[0].Pos(), "left out %q here: crd2x cannot check all that its schemas say", key).As("unchecked-keyword").
			Fix("write them out without $ref and additionalProperties, or validate it elsewhere"))
	}
}

func (r *reader) setChecks(c *schema.Constraints, key string, branches []yamldoc.Node) bool {
	var checks []*schema.Check
	for _, branch := range branches {
		check, ok := r.check(branch)
		if !ok {
			return false
		}
		checks = append(checks, check)
	}
	switch {
	case key == "allOf":
		c.AllOf = append(c.AllOf, checks...)
	case key == "anyOf":
		c.AnyOf = checks
	case key == "oneOf":
		c.OneOf = checks
	case len(checks) > 0:
		c.Not = checks[0]
	}
	return true
}

var logicKeys = []string{"allOf", "anyOf", "oneOf", "not"}

func (r *reader) branches(node yamldoc.Node, key string) []yamldoc.Node {
	if key == "not" && !node.Get(key).IsNull() {
		return []yamldoc.Node{node.Get(key)}
	}
	return r.list(node, key)
}

// check reads a schema that only validates. It returns false if any keyword cannot be kept, since a partial schema
// would accept or refuse the wrong values under not or oneOf.
func (r *reader) check(node yamldoc.Node) (*schema.Check, bool) {
	k := r.keywords(node)
	types, nullable := r.types(node, k)
	if node.Kind() != yamldoc.Mapping || len(types) > 1 || nullable || has(node, "$ref", "additionalProperties", "patternProperties", "prefixItems", "if") {
		return nil, false
	}
	c := &schema.Check{Type: strings.Join(types, ""), Format: k.Format, Enum: r.enum(node), Required: k.Required, Constraints: r.limits(node, k)}
	ok := true
	for _, key := range logicKeys {
		ok = ok && r.setChecks(&c.Constraints, key, r.branches(node, key))
	}
	if ok && has(node, "items") {
		c.Items, ok = r.check(node.Get("items"))
	}
	for entry := range node.Get("properties").Entries() {
		if c.Properties == nil {
			c.Properties = map[string]*schema.Check{}
		}
		if ok {
			c.Properties[entry.Name], ok = r.check(entry.Value)
		}
	}
	return c, ok
}
