package diff

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// demand is one validation keyword with its value, such as `maxLength: 63`. It comes from a schema or from the schema's
// allOf. Each name under required is a demand of its own.
type demand struct {
	keyword string
	// text is the keyword's value. It is the same for values that differ only in order.
	text string
	// part is the schema that has the keyword.
	part      *props
	isInAllOf bool
}

// demands lists the validation keywords of a schema, other than its type and its CEL rules. It does not descend into
// fields or items.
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
			add("not", canonicalText(part.Not))
		}
	}
	return all
}

func (d demand) isAmong(others []demand) bool {
	return slices.ContainsFunc(others, func(other demand) bool { return other.keyword == d.keyword && other.text == d.text })
}

// refusesNull reports whether the demand refuses a null. The server checks a null only against a schema's own enum.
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

// checkedFormat returns a schema's format if it can refuse a value. It returns "" for a format that the server ignores,
// and for one such as int64 that every value of the type has.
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

// branchesText is canonicalText for a list of branches, in any order.
func branchesText(branches []props) string {
	var texts []string
	for i := range branches {
		texts = append(texts, canonicalText(&branches[i]))
	}
	slices.Sort(texts)
	return strings.Join(texts, " | ")
}

// canonicalText describes a schema under oneOf, anyOf or not. Schemas that differ only in order get the same text, and
// one that validates nothing gets "{}".
func canonicalText(s *props) string {
	var texts []string
	for _, d := range demands(s) {
		texts = append(texts, fmt.Sprintf("%s %q", d.keyword, d.text))
	}
	for _, part := range conjuncts(s) {
		if part.Type != "" {
			texts = append(texts, "type "+part.Type)
		}
		for name, field := range part.Properties {
			if text := canonicalText(&field); text != "{}" {
				texts = append(texts, fmt.Sprintf("%q %s", name, text))
			}
		}
		if part.Items != nil && part.Items.Schema != nil {
			texts = append(texts, "items "+canonicalText(part.Items.Schema))
		}
	}
	slices.Sort(texts)
	return "{" + strings.Join(texts, ", ") + "}"
}
