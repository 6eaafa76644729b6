package lint

import (
	"fmt"
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

func boundBeyondFormatRule() Rule {
	const spec = "type WidgetSpec struct {\n\t// +kubebuilder:validation:Maximum=4294967295\n\tASN %s `json:\"asn\"`\n}\n"
	return Rule{
		ID: "bound-beyond-format", Set: Production,
		Reason: "From Kubernetes 1.36 on, a minimum, maximum or multipleOf that does not fit an integer's format makes the server refuse every value of the field. " +
			"An enum value or default that does not fit is refused too.",
		Bad: Example{Go: fmt.Sprintf(spec, "int32")}, Good: Example{Go: fmt.Sprintf(spec, "int64")},
		Check: eachSchema(beyondFormat),
	}
}

func beyondFormat(n *schemaNode) (findings []Finding) {
	if n.Type != "integer" {
		return nil
	}
	format, remedy := "int64", "use a whole number of at most 9223372036854774784, since a bound is kept as a float, or leave it out"
	if n.Format == "int32" { // the server drops any other format of an integer
		format, remedy = "int32", "keep it to a whole number from -2147483648 to 2147483647, or "+n.crd.forSource("make the field an int64", "set format: int64")
	}
	judge := func(keyword, subject string, value float64, refused string) {
		if validate.IsValueValidAgainstRange(value, n.Type, format, "", "") != nil {
			message := fmt.Sprintf("%s has the %s %s, which is no %s, so Kubernetes 1.36 and later refuse %s", n.title(), subject, formatNumber(value), format, refused)
			findings = append(findings, n.report(message, remedy, keyword)...)
		}
	}
	for _, bound := range []struct {
		keyword string
		value   *float64
	}{{"minimum", n.Minimum}, {"maximum", n.Maximum}, {"multipleOf", n.MultipleOf}} {
		if bound.value != nil {
			judge(bound.keyword, bound.keyword, *bound.value, "every value of it")
		}
	}
	if format != "int32" {
		return findings
	}
	for _, raw := range n.Enum {
		if value, ok := decodeJSON(&raw).(int64); ok {
			judge("enum", "enum value", float64(value), "that value")
		}
	}
	if value, ok := decodeJSON(n.Default).(int64); ok {
		judge("default", "default", float64(value), "it")
	}
	return findings
}

func formatNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// decodeJSON decodes a default or an enum value as the server does, with whole numbers as int64. It returns nil if
// there is none.
func decodeJSON(raw *apiextensionsv1.JSON) (value any) {
	if raw == nil || json.Unmarshal(raw.Raw, &value) != nil {
		return nil
	}
	return value
}
