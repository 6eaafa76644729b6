package api

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// addChecks adds the allOf, anyOf, oneOf and not of an OpenAPI document. Go types have none.
func addChecks(props *apiextensionsv1.JSONSchemaProps, c *schema.Constraints) {
	props.AllOf = append(props.AllOf, convertChecks(c.AllOf, exportCheck)...)
	own := apiextensionsv1.JSONSchemaProps{AnyOf: convertChecks(c.AnyOf, exportCheck), OneOf: convertChecks(c.OneOf, exportCheck)}
	if c.Not != nil {
		own.Not = new(exportCheck(c.Not))
	}
	switch {
	case own.AnyOf == nil && own.OneOf == nil && own.Not == nil:
	case props.AnyOf == nil && props.OneOf == nil && props.Not == nil:
		props.AnyOf, props.OneOf, props.Not = own.AnyOf, own.OneOf, own.Not
	default:
		props.AllOf = append(props.AllOf, own)
	}
}

func exportCheck(check *schema.Check) apiextensionsv1.JSONSchemaProps {
	props := apiextensionsv1.JSONSchemaProps{Required: check.Required}
	addKeywords(&props, &schema.Schema{Type: check.Type, Format: check.Format, Constraints: &check.Constraints})
	for _, value := range check.Enum {
		props.Enum = append(props.Enum, *rawJSON(value))
	}
	if check.Properties != nil {
		props.Properties = map[string]apiextensionsv1.JSONSchemaProps{}
	}
	for name, property := range check.Properties {
		props.Properties[name] = exportCheck(property)
	}
	if check.Items != nil {
		props.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(exportCheck(check.Items))}
	}
	return props
}

// CheckProps spells a check as a CRD does, without its CEL rules.
func CheckProps(check *schema.Check) apiextensionsv1.JSONSchemaProps {
	constraints := check.Constraints
	constraints.Rules, constraints.SpellsIntOrString = nil, false
	props := apiextensionsv1.JSONSchemaProps{Required: check.Required, Properties: map[string]apiextensionsv1.JSONSchemaProps{}}
	addKeywords(&props, &schema.Schema{Type: check.Type, Format: check.Format, Constraints: &constraints})
	for _, value := range check.Enum {
		props.Enum = append(props.Enum, *rawJSON(value))
	}
	for name, inner := range check.Properties {
		props.Properties[name] = CheckProps(inner)
	}
	if check.Items != nil {
		props.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(CheckProps(check.Items))}
	}
	if check.Not != nil {
		props.Not = new(CheckProps(check.Not))
	}
	props.AllOf = convertChecks(check.AllOf, CheckProps)
	props.AnyOf = convertChecks(check.AnyOf, CheckProps)
	props.OneOf = convertChecks(check.OneOf, CheckProps)
	return props
}

// convertChecks returns nil if there are no checks, unlike lists.Map.
func convertChecks(checks []*schema.Check, convert func(*schema.Check) apiextensionsv1.JSONSchemaProps) (branches []apiextensionsv1.JSONSchemaProps) {
	for _, check := range checks {
		branches = append(branches, convert(check))
	}
	return branches
}
