package diff

import (
	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// groupKey identifies an edit. One edit to a shared type gives a claim at each use of the type, all with the same key.
type groupKey struct {
	rule, message string
	verdict       Verdict
	needsProof    bool
	// pos is the edited line of Go source. A CRD file repeats a shared type at each use, so there the field's name and
	// its schemas identify the type.
	pos            diag.Pos
	field, schemas string
}

// groupClaims groups the claims by groupKey, in the order of their first appearance.
func groupClaims(claims []*claim) [][]*claim {
	var groups [][]*claim
	index := map[groupKey]int{}
	for _, c := range claims {
		if c.node == nil {
			groups = append(groups, []*claim{c})
			continue
		}
		key := c.groupKey()
		i, ok := index[key]
		if !ok {
			i = len(groups)
			index[key] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

func (c *claim) groupKey() groupKey {
	key := groupKey{rule: c.Rule, message: c.Message, verdict: c.Verdict, needsProof: c.needsProof}
	switch {
	case c.oldPlace != nil && c.kind.before.hasGoLines():
		key.pos = c.kind.before.Locate(*c.oldPlace)
	case c.oldPlace == nil && c.kind.after.hasGoLines():
		key.pos = c.kind.after.Locate(c.place)
	}
	if key.pos.Line > 0 {
		return key
	}
	named := c.node
	for named.parent != nil && named.name == api.Element {
		key.field += api.Element
		named = named.parent
	}
	key.field += named.name
	if named.parent == nil {
		key.field += c.Group + "/" + c.Kind
	}
	key.schemas = typeFingerprint(c.node.before) + typeFingerprint(c.node.after)
	if named.parent != nil && (c.node.before == nil || c.node.after == nil) { // two different types may gain or lose the same field
		key.schemas += typeFingerprint(named.parent.after)
	}
	return key
}

// typeFingerprint tells types apart by their own keywords and the names of their fields.
func typeFingerprint(s *props) string {
	if s == nil {
		return "-"
	}
	return jsonText(withoutChildren(s)) + jsonText(sortedKeys(s.Properties))
}
