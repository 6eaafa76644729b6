package api

import (
	"cmp"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// KeywordsOf writes a schema that has no references as a CRD has it.
func KeywordsOf(s *schema.Schema) Keywords { return splitKeywords(compactJSON(exportPlain(s))) }

// Pick returns the keywords of these names, with null for those that k lacks.
func (k Keywords) Pick(names ...string) Keywords {
	picked := Keywords{}
	for _, name := range names {
		picked[name] = cmp.Or(k[name], schema.Null)
	}
	return picked
}

// VersionOf writes a version that was read from a CRD as it was there.
func VersionOf(d *schema.Definition) apiextensionsv1.CustomResourceDefinitionVersion {
	version := exportVersion(d.Resource)
	version.Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: exportPlain(d.Schema)}
	return version
}

func exportPlain(s *schema.Schema) *apiextensionsv1.JSONSchemaProps {
	props := &apiextensionsv1.JSONSchemaProps{Required: s.Required}
	addKeywords(props, s)
	addAnnotations(props, []*schema.Schema{s})
	if docs := s.ExternalDocs; docs != nil {
		props.ExternalDocs = &apiextensionsv1.ExternalDocumentation{URL: docs.URL, Description: docs.Description}
	}
	if len(s.Properties) > 0 {
		props.Properties = map[string]apiextensionsv1.JSONSchemaProps{}
	}
	for _, property := range s.Properties {
		props.Properties[property.Name] = *exportPlain(property.Schema)
	}
	if s.Items != nil {
		props.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: exportPlain(s.Items)}
	}
	if s.AdditionalIsBool {
		props.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: s.Additional != nil}
	} else if s.Additional != nil {
		props.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: exportPlain(s.Additional)}
	}
	return props
}
