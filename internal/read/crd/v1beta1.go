package crd

import (
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"

	"github.com/crd2x/crd2x/internal/api"
)

// upgrade converts a v1beta1 CRD, which no server has taken since Kubernetes 1.22, to a v1 CRD that keeps the same data.
func upgrade(old *apiextensionsv1beta1.CustomResourceDefinition) (*apiextensionsv1.CustomResourceDefinition, error) {
	hadConversion := old.Spec.Conversion != nil
	apiextensionsv1beta1.SetObjectDefaults_CustomResourceDefinition(old)
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1beta1.Convert_v1beta1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(old, &internal, nil); err != nil {
		return nil, err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{}
	if err := apiextensionsv1.Convert_apiextensions_CustomResourceDefinition_To_v1_CustomResourceDefinition(&internal, crd, nil); err != nil {
		return nil, err
	}
	crd = crd.DeepCopy() // the versions share one schema
	if !hadConversion {
		crd.Spec.Conversion = nil
	}
	for i, version := range crd.Spec.Versions {
		if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
			crd.Spec.Versions[i].Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{}}
		}
	}
	if crd.Spec.PreserveUnknownFields {
		crd.Spec.PreserveUnknownFields = false
		api.Walk(crd, keepUnknownFields)
	}
	return crd, nil
}

// keepUnknownFields says in one schema what v1beta1 said of the whole CRD, and adds the types that v1 demands.
func keepUnknownFields(_ string, fields []string, schema *apiextensionsv1.JSONSchemaProps) {
	if slices.Equal(fields, []string{"metadata"}) {
		// The server has its own schema for metadata, and lets a CRD add only to these two.
		maps.DeleteFunc(schema.Properties, func(name string, _ apiextensionsv1.JSONSchemaProps) bool {
			return name != "name" && name != "generateName"
		})
		*schema = apiextensionsv1.JSONSchemaProps{Type: "object", Properties: schema.Properties}
		return
	}
	switch {
	case schema.Type != "":
	case len(fields) == 0 || len(schema.Properties) > 0 || schema.AdditionalProperties != nil:
		schema.Type = "object"
	case schema.Items != nil:
		schema.Type = "array"
	case len(fields) == 2 && fields[0] == "metadata", slices.Equal(fields, []string{"apiVersion"}), slices.Equal(fields, []string{"kind"}):
		schema.Type = "string"
	case isIntOrString(schema.AnyOf), isIntOrString(schema.OneOf):
		schema.XIntOrString, schema.AnyOf, schema.OneOf = true, []apiextensionsv1.JSONSchemaProps{{Type: "integer"}, {Type: "string"}}, nil
	}
	if schema.Type == "array" && schema.Items == nil {
		schema.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &apiextensionsv1.JSONSchemaProps{}}
	}
	if values := schema.AdditionalProperties; values != nil && values.Schema == nil && values.Allows {
		schema.AdditionalProperties = nil
	}
	if schema.Type == "object" && schema.AdditionalProperties == nil || schema.Type == "" && !schema.XIntOrString {
		schema.XPreserveUnknownFields = new(true)
	}
}

func isIntOrString(choices []apiextensionsv1.JSONSchemaProps) bool {
	return len(choices) == 2 && min(choices[0].Type, choices[1].Type) == "integer" && max(choices[0].Type, choices[1].Type) == "string"
}
