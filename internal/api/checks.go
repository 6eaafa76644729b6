package api

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// addChecks adds the allOf, anyOf, oneOf and not of an OpenAPI document. Go types have none.
func addChecks(props *apiextensionsv1.JSONSchemaProps, c *schema.Constraints) {
	for _, check := range c.AllOf {
		props.AllOf = append(props.AllOf, exportCheck(check))
	}
	var own apiextensionsv1.JSONSchemaProps
	for _, check := range c.AnyOf {
		own.AnyOf = append(own.AnyOf, exportCheck(check))
	}
	for _, check := range c.OneOf {
		own.OneOf = append(own.OneOf, exportCheck(check))
	}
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
