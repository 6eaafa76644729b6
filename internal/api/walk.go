package api

import (
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// Element is the step in a path of fields that stands for the items of a list or the values of a map.
const Element = "[]"

// Walk lets visit change each schema that describes a value, parents first and in a fixed order. It does not enter
// anyOf and its like, which only constrain. visit must not keep fields.
func Walk(crd *apiextensionsv1.CustomResourceDefinition, visit func(version string, fields []string, schema *apiextensionsv1.JSONSchemaProps)) {
	walkSchemas(crd, true, visit)
}

// Inspect is Walk for a visit that changes nothing. Others may read the CRD meanwhile.
func Inspect(crd *apiextensionsv1.CustomResourceDefinition, visit func(version string, fields []string, schema *apiextensionsv1.JSONSchemaProps)) {
	walkSchemas(crd, false, visit)
}

func walkSchemas(crd *apiextensionsv1.CustomResourceDefinition, keepChanges bool, visit func(string, []string, *apiextensionsv1.JSONSchemaProps)) {
	var walk func(version string, fields []string, schema *apiextensionsv1.JSONSchemaProps)
	walk = func(version string, fields []string, schema *apiextensionsv1.JSONSchemaProps) {
		if schema == nil {
			return
		}
		visit(version, fields, schema)
		for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
			property := schema.Properties[name]
			walk(version, append(fields, name), &property)
			if keepChanges {
				schema.Properties[name] = property
			}
		}
		if schema.Items != nil {
			walk(version, append(fields, Element), schema.Items.Schema)
		}
		if schema.AdditionalProperties != nil {
			walk(version, append(fields, Element), schema.AdditionalProperties.Schema)
		}
	}
	for _, version := range crd.Spec.Versions {
		if version.Schema != nil {
			walk(version.Name, nil, version.Schema.OpenAPIV3Schema)
		}
	}
}
