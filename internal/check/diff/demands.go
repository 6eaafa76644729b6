package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

// demand is one keyword of a schema or of its allOf.
type demand struct {
	keyword string
	// text is the keyword's value. It is the same for values that differ only in order.
	text string
	// part is the schema that has the keyword.
	part      *props
	isInAllOf bool
}

// demands lists what a schema asks of a value itself, but for its type and its CEL rules.
func demands(s *props) (all []demand) {
	for _, part := range conjuncts(s) {
		add := func(keyword, text string) {
			if d := (demand{keyword, text, part, part != s}); text != "" && !d.isAmong(all) {
				all = append(all, d)
			}
		}
		add("minimum", boundText(part.Minimum, part.ExclusiveMinimum))
		add("maximum", boundText(part.Maximum, part.ExclusiveMaximum))
		add("multipleOf", boundText(part.MultipleOf, false))
		add("minLength", boundText(part.MinLength, false))
		add("maxLength", boundText(part.MaxLength, false))
		add("minItems", boundText(part.MinItems, false))
		add("maxItems", boundText(part.MaxItems, false))
		add("minProperties", boundText(part.MinProperties, false))
		add("maxProperties", boundText(part.MaxProperties, false))
		add("pattern", part.Pattern)
		add("format", checkedFormat(part))
		add("enum", strings.Join(enumTexts(part), ", "))
		for _, name := range part.Required {
			add("required", name)
		}
		if part.UniqueItems {
			add("uniqueItems", "true")
		}
		if anyOf := branchesText(part.AnyOf); !s.XIntOrString || anyOf != branchesText([]props{{Type: "integer"}, {Type: "string"}}) {
			add("anyOf", anyOf)
		}
		add("oneOf", branchesText(part.OneOf))
		if part.Not != nil {
			add("not", checkText(part.Not))
		}
	}
	return all
}

func (d demand) isAmong(others []demand) bool {
	return slices.ContainsFunc(others, func(other demand) bool { return other.keyword == d.keyword && other.text == d.text })
}

// refusesNull is true for the one keyword that the server asks about a null.
func (d demand) refusesNull() bool { return d.keyword == "enum" && !d.isInAllOf }

func (d demand) isComposite() bool {
	return d.keyword == "anyOf" || d.keyword == "oneOf" || d.keyword == "not"
}

func boundText[T int64 | float64](bound *T, isExclusive bool) string {
	switch {
	case bound == nil:
		return ""
	case isExclusive:
		return jsonText(*bound) + " (exclusive)"
	}
	return jsonText(*bound)
}

func enumTexts(s *props) (texts []string) {
	for _, member := range s.Enum {
		texts = append(texts, jsonText(decodeValue(member)))
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// checkedFormat is "" for a format that the server ignores, or that every value of the type has.
func checkedFormat(s *props) string {
	if slices.Contains([]string{"", "int64", "double", "password"}, s.Format) {
		return ""
	}
	typed := &spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{s.Type}, Format: s.Format}}
	if len(validation.GetUnrecognizedFormats(typed, environment.DefaultCompatibilityVersion())) > 0 {
		return ""
	}
	if s.Format == "datetime" {
		return "date-time"
	}
	return s.Format
}

func branchesText(branches []props) string {
	var texts []string
	for i := range branches {
		texts = append(texts, checkText(&branches[i]))
	}
	slices.Sort(texts)
	return strings.Join(texts, " | ")
}

// checkText spells a schema under oneOf, anyOf or not so that order does not count.
func checkText(s *props) string {
	var texts []string
	for _, d := range demands(s) {
		texts = append(texts, fmt.Sprintf("%s %q", d.keyword, d.text))
	}
	for _, part := range conjuncts(s) {
		if part.Type != "" {
			texts = append(texts, "type "+part.Type)
		}
		for name, field := range part.Properties {
			if text := checkText(&field); text != "{}" {
				texts = append(texts, fmt.Sprintf("%q %s", name, text))
			}
		}
		if part.Items != nil && part.Items.Schema != nil {
			texts = append(texts, "items "+checkText(part.Items.Schema))
		}
	}
	slices.Sort(texts)
	return "{" + strings.Join(texts, ", ") + "}"
}

func (n *node) compareDemands() {
	was, now := demands(n.before), demands(n.after)
	if checkedFormat(n.before) != checkedFormat(n.after) && n.before.Type == "string" { // CEL's type follows it
		n.shift(false)
	}
	gone := slices.DeleteFunc(slices.Clone(was), func(d demand) bool { return d.isAmong(now) })
	for _, d := range now {
		switch {
		case d.isAmong(was):
			if implied, values := n.implies(d); !implied {
				n.report(d.keyword, d.rule(), "%s is the same, but a new default, null or format counts against it", d.keyword).
					mayBreak(n.demandGoals(d, values), n.refused()...)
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
		c := n.report(d.keyword, d.rule(), "%s", message).mayBreak(n.demandGoals(d, values), n.refused()...)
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
