package api

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
)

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
	props.AllOf, props.AnyOf, props.OneOf = branchProps(check.AllOf), branchProps(check.AnyOf), branchProps(check.OneOf)
	return props
}

func branchProps(checks []*schema.Check) (branches []apiextensionsv1.JSONSchemaProps) {
	for _, check := range checks {
		branches = append(branches, CheckProps(check))
	}
	return branches
}
