package apiserver

import (
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Part validates a value against a part of a schema, ignoring its CEL rules. It is safe for concurrent use.
type Part struct {
	keywords validation.SchemaValidator
	// holder is an object with the part as its only field, since the server looks for lists in objects only.
	holder *schema.Structural
}

// NewPart compiles a part of a schema.
func NewPart(props *apiextensionsv1.JSONSchemaProps) (*Part, error) {
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(props, &internal, nil); err != nil {
		return nil, err
	}
	keywords, _, err := validation.NewSchemaValidator(&internal)
	if err != nil {
		return nil, err
	}
	part := &Part{keywords: keywords}
	if props.XListType != nil {
		list := schema.Structural{Extensions: schema.Extensions{XListType: props.XListType, XListMapKeys: props.XListMapKeys}}
		part.holder = &schema.Structural{Properties: map[string]schema.Structural{"": list}}
	}
	return part, nil
}

// Errors judges a value that has its defaults already. The order of the errors varies.
func (p *Part) Errors(value any) field.ErrorList {
	return append(validation.ValidateCustomResource(nil, value, p.keywords), listtype.ValidateListSetsAndMaps(nil, p.holder, Object{"": value})...)
}
