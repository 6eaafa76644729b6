package suite

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// earlierWordings returns the ways in which Kubernetes 1.32 may have worded an error. Existing suites quote that text,
// and must keep passing.
func earlierWordings(root *schema.Structural, fault *field.Error) []string {
	var texts []string
	for _, value := range earlierValues(root, fault) {
		text := fmt.Sprintf("%s: %s: %s", fault.Field, fault.Type, value)
		if fault.Detail != "" {
			text += ": " + fault.Detail
		}
		texts = append(texts, text)
	}
	if text := fault.Error(); fault.Type == field.ErrorTypeTooMany && strings.HasSuffix(text, " 1 item") || fault.Type == field.ErrorTypeTooLong && strings.HasSuffix(text, " 1 byte") {
		texts = append(texts, text+"s")
	}
	if found := fractionInInteger.FindStringSubmatch(fault.Detail); found != nil {
		texts = append(texts, fmt.Sprintf(`%s: %s: "number": %s in body must be of type integer: "number"`, fault.Field, fault.Type, found[1]))
	}
	return texts
}

// fractionInInteger is an error that now names formats where it named types.
var fractionInInteger = regexp.MustCompile(`^(.*) in body must be of type int(?:32|64): "float64"$`)

// earlierValues are the ways in which the value may have been shown: in Go's syntax, or as its type for a CEL rule.
func earlierValues(root *schema.Structural, fault *field.Error) []string {
	if fault.Type != field.ErrorTypeInvalid && fault.Type != field.ErrorTypeDuplicate {
		return nil
	}
	at := schemaAt(root, fault.Field)
	switch fault.BadValue.(type) {
	case nil:
		return []string{`"null"`}
	case map[string]any, []any:
		return []string{fmt.Sprintf("%#v", fault.BadValue)}
	case field.OmitValueType:
		if at != nil && at.Type == "array" { // the rule is on the list, or on an object whose fieldPath leads to it
			return []string{`"array"`, `"object"`}
		}
		return []string{`"object"`}
	}
	if isOfSchema := strings.Contains(fault.Detail, " in body "); at == nil || isOfSchema {
		return nil
	}
	return []string{strconv.Quote(at.Type)}
}

var pathStep = regexp.MustCompile(`\[[^\]]*\]|[^.\[]+`)

// schemaAt follows one of the server's paths. It is nil if the schema does not describe that value.
func schemaAt(s *schema.Structural, path string) *schema.Structural {
	for _, step := range pathStep.FindAllString(path, -1) {
		if s == nil {
			break
		}
		switch property, isProperty := s.Properties[step]; {
		case isProperty:
			s = &property
		case s.AdditionalProperties != nil:
			s = s.AdditionalProperties.Structural
		default:
			s = s.Items
		}
	}
	return s
}
