package lint

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff/pattern"
)

func contradictoryKeywordsRule() Rule {
	const spec = "type WidgetSpec struct {\n\t// +kubebuilder:validation:Minimum=%d\n\t// +kubebuilder:validation:Maximum=%d\n\tCrew int32 `json:\"crew\"`\n}\n"
	return Rule{
		ID: "contradictory-keywords", Set: Production,
		Reason: "The server takes a schema that no value can pass, such as a minimum above the maximum or a required field that is not declared. " +
			"It also takes an enum with a value that the other keywords refuse.",
		Bad: Example{Go: fmt.Sprintf(spec, 10, 1)}, Good: Example{Go: fmt.Sprintf(spec, 1, 10)},
		Check: eachSchema(func(n *schemaNode) []Finding {
			if findings := slices.Concat(emptyRange(n), emptySizeRange(n)); len(findings) > 0 {
				return findings // the others would only repeat it
			}
			return slices.Concat(patternOfOtherLength(n), refusedEnumValues(n), impossibleRequired(n), ambiguousOneOf(n))
		}),
	}
}

func (n *schemaNode) reportImpossible(why, remedy string, keyword ...string) []Finding {
	return n.report(fmt.Sprintf("no value of %s can pass: %s", n.title(), why), remedy, keyword...)
}

func emptyRange(n *schemaNode) []Finding {
	if n.Minimum == nil || n.Maximum == nil || n.Type != "integer" && n.Type != "number" {
		return nil
	}
	low, high := *n.Minimum, *n.Maximum
	isEmpty := low > high || low == high && (n.ExclusiveMinimum || n.ExclusiveMaximum) ||
		n.Type == "integer" && n.ExclusiveMinimum && n.ExclusiveMaximum && math.Ceil(high)-math.Floor(low) == 1
	if !isEmpty {
		return nil
	}
	return n.reportImpossible(fmt.Sprintf("the minimum %s and the maximum %s leave no %s", formatNumber(low), formatNumber(high), n.Type), "lower the minimum or raise the maximum", "minimum")
}

func emptySizeRange(n *schemaNode) []Finding {
	var unit string
	var least, most *int64
	switch n.Type {
	case "string":
		unit, least, most = "Length", n.MinLength, n.MaxLength
	case "array":
		unit, least, most = "Items", n.MinItems, n.MaxItems
	case "object":
		unit, least, most = "Properties", n.MinProperties, n.MaxProperties
	}
	if least == nil || most == nil || *least <= *most {
		return nil
	}
	return n.reportImpossible(fmt.Sprintf("min%s %d is above max%s %d", unit, *least, unit, *most), "lower the minimum or raise the maximum", "min"+unit)
}

func patternOfOtherLength(n *schemaNode) []Finding {
	if n.Type != "string" || n.Pattern == "" || n.MinLength == nil && n.MaxLength == nil {
		return nil
	}
	set := pattern.Strings{Patterns: []string{n.Pattern}, MaxLength: n.MaxLength}
	if n.MinLength != nil {
		set.MinLength = *n.MinLength
	}
	if samples, decided := set.Samples(); len(samples) > 0 || !decided {
		return nil
	}
	return n.reportImpossible("the pattern matches no string of an allowed length", "correct the pattern or the length", "pattern")
}

func refusedEnumValues(n *schemaNode) []Finding {
	if len(n.Enum) == 0 || n.Type == "object" || n.Type == "array" || len(beyondFormat(n)) > 0 {
		return nil
	}
	part, err := apiserver.NewPart(n.JSONSchemaProps)
	if err != nil {
		return nil // the server refuses such a CRD, which is reported
	}
	var refused, reasons []string
	for _, raw := range n.Enum {
		if value := decodeJSON(&raw); value != nil {
			if why := refusal(part, value); why != "" {
				refused, reasons = append(refused, string(raw.Raw)), append(reasons, why)
			}
		}
	}
	if len(refused) == 0 {
		return nil
	}
	message := fmt.Sprintf("the enum of %s lists %s, which the server refuses: %s", n.title(), check.ShortList(refused), reasons[0])
	return n.report(message, "correct the enum, or the keyword that refuses it", "enum")
}

// refusal returns the server's reason for refusing a value, or "". Of several it returns the first in sorted order,
// since the server's order is random.
func refusal(part *apiserver.Part, value any) string {
	var reasons []string
	for _, fault := range part.Errors(value) {
		reason := fault.Detail
		if reason == "" {
			reason = fault.Error()
		}
		reasons = append(reasons, strings.TrimSpace(strings.Replace(reason, " in body ", " ", 1)))
	}
	if len(reasons) == 0 {
		return ""
	}
	return slices.Min(reasons)
}

func impossibleRequired(n *schemaNode) (findings []Finding) {
	if n.Type != "object" {
		return nil
	}
	required := slices.Compact(slices.Sorted(slices.Values(n.Required)))
	for _, key := range required {
		if _, ok := n.Properties[key]; !ok && !keepsUndeclared(n.JSONSchemaProps) && (!n.isResource() || !isResourceKey(key)) {
			why := fmt.Sprintf("it requires %q, which it does not declare, so the server prunes it first", key)
			findings = append(findings, n.reportImpossible(why, undeclaredRemedy(n), "required")...)
		}
	}
	if n.MaxProperties != nil && int64(len(required)) > *n.MaxProperties {
		why := fmt.Sprintf("it requires %d fields, and maxProperties is %d", len(required), *n.MaxProperties)
		findings = append(findings, n.reportImpossible(why, "raise the maximum, or make fields optional", "maxProperties")...)
	}
	if n.Not != nil && isMetBy(*n.Not, required) {
		findings = append(findings, n.reportImpossible("it both requires and forbids "+strings.Join(n.Not.Required, " with "), "take the field out of required, or out of not", "not")...)
	}
	return findings
}

func undeclaredRemedy(n *schemaNode) string {
	for _, key := range []string{"true", "false"} {
		if _, ok := n.Properties[key]; ok {
			return "quote the field's key, since kubectl reads a bare y, n, yes, no, on or off as true or false"
		}
	}
	return "declare the field, or take it out of required"
}

func ambiguousOneOf(n *schemaNode) []Finding {
	if n.Type != "object" || len(branchesMetBy(n.OneOf, n.Required)) < 2 {
		return nil
	}
	return n.reportImpossible("its required fields meet more than one branch of oneOf", "make the fields of the branches optional", "oneOf")
}

// isMetBy reports whether a branch only requires fields, and all of them are among keys.
func isMetBy(branch apiextensionsv1.JSONSchemaProps, keys []string) bool {
	return len(branch.Required) > 0 && reflect.DeepEqual(branch, apiextensionsv1.JSONSchemaProps{Required: branch.Required}) &&
		!slices.ContainsFunc(branch.Required, func(key string) bool { return !slices.Contains(keys, key) })
}

func branchesMetBy(branches []apiextensionsv1.JSONSchemaProps, keys []string) []apiextensionsv1.JSONSchemaProps {
	return slices.DeleteFunc(slices.Clone(branches), func(branch apiextensionsv1.JSONSchemaProps) bool { return !isMetBy(branch, keys) })
}
