package diff

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
)

// gain reports whether an unchanged manifest may be stored with a key under the new schema that it lacked under the old
// one. Such a key can break a keyword that has not changed: a new default may push an object over its maxProperties.
type gain func(field *node) bool

// gainsDefault reports whether an optional field has a default that it did not have before.
func gainsDefault(field *node) bool {
	return field.name != api.Element && defaultText(field.after) != "" && defaultText(field.before) == "" && !isRequired(field.parent.before, field.name)
}

// gainsNull reports whether a null that the server used to drop, or replace with the default, is now kept.
func gainsNull(field *node) bool {
	if field.before == nil || field.after == nil || field.before.Nullable || !field.after.Nullable {
		return false
	}
	return defaultText(field.before) != "" || !field.isItem && !isRequired(field.parent.before, field.name)
}

// members returns the nodes for the fields, map values and items that the new schema describes directly below this one.
func (n *node) members() (members []*node) {
	if n.after == nil {
		return nil
	}
	for _, name := range sortedKeys(n.after.Properties) {
		members = append(members, n.field(name))
	}
	if n.after.AdditionalProperties != nil {
		members = append(members, n.child(api.Element, otherKeysSchema))
	}
	if n.after.Items != nil {
		members = append(members, n.items())
	}
	return members
}

func (n *node) countGains(gains gain) (count int) {
	for _, member := range n.members() {
		if gains(member) {
			count++
		}
	}
	return count
}

func (n *node) gainsAtAnyDepth(gains gain) bool {
	return n.before != nil && slices.ContainsFunc(n.members(), func(member *node) bool { return gains(member) || member.gainsAtAnyDepth(gains) })
}

// gainAffects reports whether a gained key may make an old value fail a demand that it used to meet.
func (n *node) gainAffects(d demand, gains gain) bool {
	switch {
	case d.keyword == "maxProperties":
		return n.countGains(gains) > 0
	case d.keyword == "enum", d.isComposite():
		return n.gainMayFail(d.asSchema(), gains, false)
	}
	return false
}

// gainMayFail reports whether a gained key may make a value fail a check. passingCounts is true under oneOf and not,
// where a branch that starts to pass can also make the value fail.
func (n *node) gainMayFail(check *props, gains gain, passingCounts bool) bool {
	if n.before == nil || n.after == nil {
		return false
	}
	if len(check.Enum) > 0 && n.gainsAtAnyDepth(gains) ||
		(check.MaxProperties != nil || passingCounts && check.MinProperties != nil) && n.countGains(gains) > 0 ||
		passingCounts && slices.ContainsFunc(check.Required, func(name string) bool { return gains(n.field(name)) }) {
		return true
	}
	inside := func(member *node, wanted *props) bool {
		return gains(member) && canonicalText(wanted) != "{}" || member.gainMayFail(wanted, gains, passingCounts)
	}
	for name, wanted := range check.Properties {
		if inside(n.field(name), &wanted) {
			return true
		}
	}
	among := func(branches []props, passingCounts bool) bool {
		return slices.ContainsFunc(branches, func(branch props) bool { return n.gainMayFail(&branch, gains, passingCounts) })
	}
	return check.Items != nil && check.Items.Schema != nil && inside(n.items(), check.Items.Schema) ||
		among(check.AllOf, passingCounts) || among(check.AnyOf, passingCounts) || among(check.OneOf, true) ||
		check.Not != nil && n.gainMayFail(check.Not, gains, true)
}

// gainsAffectDemands reports whether a gained default or null may make an old value fail any demand of the new schema.
func (n *node) gainsAffectDemands() bool {
	return slices.ContainsFunc(demands(n.after), func(d demand) bool { return n.gainAffects(d, gainsDefault) || n.gainAffects(d, gainsNull) })
}
