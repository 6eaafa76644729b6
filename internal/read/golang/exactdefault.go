package golang

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
)

// exactDefault replaces controller-tools' +default marker, which rounds integers beyond 2^53.
type exactDefault crdmarkers.KubernetesDefault

func (d *exactDefault) ParseMarker(name, anonymousName, arguments string) error {
	if err := (*crdmarkers.KubernetesDefault)(d).ParseMarker(name, anonymousName, arguments); err != nil || d.Value == nil {
		return err
	}
	d.Value = nil
	return kubejson.Unmarshal([]byte(arguments), &d.Value)
}

func (d exactDefault) ApplyToSchema(context *crdmarkers.SchemaContext, props *apiextensionsv1.JSONSchemaProps) error {
	return crdmarkers.KubernetesDefault(d).ApplyToSchema(context, props)
}

func (d exactDefault) ApplyPriority() crdmarkers.ApplyPriority {
	return crdmarkers.KubernetesDefault(d).ApplyPriority()
}
