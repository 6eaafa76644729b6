package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

func (n *node) compareDemands() {
	was, now := demands(n.before), demands(n.after)
	if checkedFormat(n.before) != checkedFormat(n.after) && n.before.Type == "string" { // the format decides the type that CEL sees
		n.noteCELChange(false)
	}
	gone := slices.DeleteFunc(slices.Clone(was), func(d demand) bool { return d.isAmong(now) })
	for _, d := range now {
		switch {
		case d.isAmong(was):
			if implied, values := n.implies(d); !implied {
				n.report(d.keyword, d.rule(), "%s is the same, but a new default, null or format counts against it", d.keyword).
					mayBreak(n.demandGoals(d, values), n.hurtByRefusal()...)
			}
		case d.keyword == "required":
			n.requiredAdded(d)
		default:
			var old *demand
			if i := slices.IndexFunc(gone, func(other demand) bool { return other.keyword == d.keyword }); i >= 0 {
				old = new(gone[i])
				gone = slices.Delete(gone, i, i+1)
			}
			n.demandChanged(old, d)
		}
	}
	for _, d := range gone {
		if d.keyword != "required" {
			n.reportGone(d.keyword, "validation-loosened", "%s is removed", d.describe())
		} else if field := n.field(d.text); field.before != nil && field.after != nil {
			c := field.report("", "required-removed", "the field is no longer required")
			if field.after.Default == nil {
				c.note("Readers may get objects without it.")
			}
		}
	}
}

func (n *node) requiredAdded(d demand) {
	field := n.field(d.text)
	if implied, _ := n.implies(d); implied {
		if field.before != nil {
			field.report("", "validation-implied", "the field is now required, and every old object has it or gets its default")
		}
		return
	}
	message := "the field is now required"
	if field.before == nil {
		message = newRequiredField
	}
	// Ratcheting forgives a missing field only while nothing beside it changes.
	field.report("", "required-added", "%s", message).
		mayBreak([]witness.Goal{{Fields: n.fields(), Keyword: "required", Missing: d.text}}, NewObjects, StoredObjects)
}

// demandChanged judges a keyword's new value. old is nil if the keyword is new.
func (n *node) demandChanged(old *demand, d demand) {
	message := d.describeChange(old)
	implied, values := n.implies(d)
	if !implied {
		c := n.report(d.keyword, d.rule(), "%s", message).mayBreak(n.demandGoals(d, values), n.hurtByRefusal()...)
		if d.refusesAll() {
			c.note("It does not fit the integer's format, for which newer servers refuse every value.")
		}
		return
	}
	isLooser := false
	if old != nil {
		isSame, _ := n.reversed().implies(*old)
		isLooser = !isSame
	}
	switch {
	case isLooser && d.keyword == "enum":
		n.report(d.keyword, "enum-widened", "%s", message).note("Readers may get a value that they do not know.")
	case isLooser:
		n.report(d.keyword, "validation-loosened", "%s", message)
	default:
		n.report(d.keyword, "validation-implied", "%s, which refuses no old value", message)
	}
}

// rule returns the ID of the rule under which a stricter demand is reported.
func (d demand) rule() string {
	if d.isComposite() {
		return "alternatives-narrowed"
	}
	return cmp.Or(map[string]string{"enum": "enum-narrowed", "pattern": "pattern-narrowed", "format": "format-narrowed"}[d.keyword], "bound-tightened")
}

func (d demand) describe() string {
	switch {
	case d.isComposite():
		return d.keyword
	case d.keyword == "enum":
		return "the enum [" + check.ShortList(enumTexts(d.part)) + "]"
	}
	return d.keyword + " " + d.text
}

func (d demand) describeChange(old *demand) string {
	switch {
	case old == nil:
		return d.describe() + " is added"
	case d.isComposite():
		return d.keyword + " has changed"
	case d.keyword != "enum":
		return fmt.Sprintf("%s changes from %s to %s", d.keyword, old.text, d.text)
	}
	var parts []string
	if lost := without(enumTexts(old.part), enumTexts(d.part)); len(lost) > 0 {
		parts = append(parts, "loses "+check.ShortList(lost))
	}
	if gained := without(enumTexts(d.part), enumTexts(old.part)); len(gained) > 0 {
		parts = append(parts, "gains "+check.ShortList(gained))
	}
	return "the enum " + strings.Join(parts, " and ")
}
