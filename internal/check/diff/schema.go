package diff

import (
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
	"github.com/crd2x/crd2x/internal/lists"
)

// compare compares a value that neither schema prunes, and everything below it.
func (n *node) compare() {
	was, now := n.before, n.after
	if areEqual(was, now) {
		return
	}
	n.proseChanged = n.proseChanged || !haveEqualProse(was, now)
	switch {
	case !n.hasType(now):
		n.report("type", "type-changed", "the type changes from %s to %s", typeName(was), typeName(now)).
			mayBreak(n.goal("type"), append(n.hurtByRefusal(), Readers)...)
	case !slices.Equal(jsonTypes(was), jsonTypes(now)):
		n.noteCELChange(false)
		if len(without(jsonTypes(now), jsonTypes(was))) == 0 {
			n.report("type", "validation-implied", "the type changes from %s to %s, which all old values have", typeName(was), typeName(now))
		} else {
			n.report("type", "type-widened", "the type widens from %s to %s", typeName(was), typeName(now)).note("Readers may get values of the new type.")
		}
		n.claims = append(n.claims, unsafeClaims(n.captureClaims(n.compareAlike))...)
	default:
		n.compareAlike()
	}
}

func unsafeClaims(claims []*claim) []*claim { return slices.DeleteFunc(claims, (*claim).isSafe) }

// compareAlike compares everything but the type, once it is known that the new type accepts the old values.
func (n *node) compareAlike() {
	start, firstCELChange := len(n.claims), len(n.celChanges)
	differs := !haveEqualKeywords(n.before, n.after)
	if differs {
		n.compareNullable()
		n.compareDefault()
		n.compareTopology()
	}
	if differs || n.gainsAffectDemands() {
		n.compareDemands()
	}
	isExplained := len(n.claims) > start
	if mayBe(n.before, "object") && mayBe(n.after, "object") {
		n.compareFields()
		n.compareOtherKeys()
	}
	if mayBe(n.before, "array") && mayBe(n.after, "array") && (n.before.Items != nil || n.after.Items != nil) {
		n.items().compare()
	}
	n.compareRules(n.celChanges[firstCELChange:])
	if differs && !isExplained && len(n.claims) == start {
		n.report("", "schema-respelt", "the schema is spelt differently, and takes the same values")
	}
}

func (n *node) compareNullable() {
	switch {
	case n.after.Nullable && !n.before.Nullable && len(n.after.Enum) > 0 && !n.isItem:
		n.report("nullable", "enum-narrowed", "a null is no longer dropped or defaulted, and an enum refuses every null").breaks(NewObjects)
	case n.after.Nullable && !n.before.Nullable:
		n.report("nullable", "type-widened", "the value may now be null").note("Readers may get a null, which used to be dropped, defaulted or refused.")
		if n.parent != nil && gainsNull(n) && (n.name == api.Element || n.before.Default != nil) { // to a rule, a null field is absent
			n.noteCELChange(false)
		}
	case n.mayBeNull() && !n.after.Nullable:
		n.reportGone("nullable", "nullable-removed", "the value may no longer be null").
			mayBreak(n.goal("nullable", nil), NewObjects, StoredObjects)
	}
}

func (n *node) compareFields() {
	was, now := n.before, n.after
	var names []string
	for _, part := range slices.Concat(conjuncts(was), conjuncts(now)) {
		names = slices.AppendSeq(names, maps.Keys(part.Properties))
	}
	wasResource, isResource := n.isResource(was), n.isResource(now)
	if wasResource {
		names = append(names, "apiVersion", "kind", "metadata")
	}
	if isResource && !wasResource {
		n.report("x-kubernetes-embedded-resource", "embedded-resource-added", "the object must now be a resource, with apiVersion, kind and valid metadata").
			mayBreak(n.goal("x-kubernetes-embedded-resource", apiserver.Object{}), NewObjects, StoredObjects)
		names = without(names, []string{"apiVersion", "kind", "metadata"})
	}
	if wasResource && !isResource {
		n.reportGone("x-kubernetes-embedded-resource", "validation-loosened", "the object need no longer be a resource")
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		_, wasDeclared := was.Properties[name]
		_, isDeclared := now.Properties[name]
		switch field := n.field(name); {
		case field.before == nil && field.after == nil: // only an allOf names it
		case field.before == nil:
			field.compareNewField()
		case field.after == nil:
			field.reportRemovedField("field-removed", "the field is removed").mayBreak(field.goal(""), NewObjects, StoredObjects, Readers)
		case wasDeclared && isDeclared, isResource && slices.Contains([]string{"apiVersion", "kind", "metadata"}, name):
			field.compare()
		case isDeclared:
			field.compareNewlyDeclared()
		case wasDeclared:
			field.compareNoLongerDeclared()
		default: // only an allOf names it, or it was an implicit field of an embedded resource
			n.claims = append(n.claims, unsafeClaims(n.captureClaims(field.compare))...)
		}
	}
}

// reportRemovedField reports a field that the new schema does not declare, at the object that had it.
func (n *node) reportRemovedField(rule, message string) *claim {
	c := n.reportGone("", rule, "%s", message)
	c.place = n.parent.place("")
	return c
}

// compareNewlyDeclared judges a new field in an object that preserved unknown fields. Old objects may already have any
// value under that key.
func (n *node) compareNewlyDeclared() {
	n.noteNewFieldForCEL()
	var goals []witness.Goal
	var hurts []Audience
	for _, c := range unsafeClaims(n.captureClaims(n.compare)) {
		if c.Verdict == Breaking {
			n.claims = append(n.claims, c)
		} else {
			goals, hurts = append(goals, c.goals...), append(hurts, c.Hurts...)
		}
	}
	if len(goals) == 0 {
		n.report("", "field-added", "the field is new, and takes all that was kept under its name")
		return
	}
	n.report("", "field-declared", "the field is new, and limits what was already kept under its name").mayBreak(goals, lists.Distinct(hurts)...)
}

// compareNoLongerDeclared judges a removed field in an object that preserves unknown fields, and so still stores it.
func (n *node) compareNoLongerDeclared() {
	if harms := unsafeClaims(n.captureClaims(n.compare)); len(harms) > 0 {
		n.claims = append(n.claims, harms...)
		return
	}
	n.reportRemovedField("field-undeclared", "the field is no longer declared, but its object keeps it").note("Readers may get any value that the object allows.")
}

func (n *node) compareOtherKeys() {
	switch others := n.child(api.Element, otherKeysSchema); {
	case others.before == nil && others.after == nil:
	case others.before == nil:
		n.report("x-kubernetes-preserve-unknown-fields", "unknown-fields-kept", "keys that are not declared are now kept").
			note("A misspelt field is no longer pruned.")
	case others.after == nil:
		n.reportGone("x-kubernetes-preserve-unknown-fields", "unknown-fields-pruned", "keys that are not declared are now pruned").
			mayBreak(others.goal(""), NewObjects, StoredObjects, Readers)
	default:
		others.compare()
	}
}
