package apiserver

import (
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// Resource judges the objects of one version of a CRD. It is safe for concurrent use.
//
// It calls the server's own packages in the order of its registry. The registry itself is not linked, since it brings
// etcd's client and all of client-go into every start of crd2x.
type Resource struct {
	CRD     *apiextensionsv1.CustomResourceDefinition
	Version *apiextensionsv1.CustomResourceDefinitionVersion
	// Structural is the version's schema. Nothing may change it.
	Structural *schema.Structural

	// status is nil without a schema for the status, and rules without any CEL.
	whole, status validation.SchemaValidator
	rules         *cel.Validator
}

// NewResource compiles one of a CRD's versions.
func NewResource(crd *apiextensionsv1.CustomResourceDefinition, version *apiextensionsv1.CustomResourceDefinitionVersion) (*Resource, error) {
	props := &apiextensions.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}
	if version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
		props = &apiextensions.JSONSchemaProps{}
		if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, props, nil); err != nil {
			return nil, fmt.Errorf("cannot read the schema: %w", err)
		}
	}
	structural, err := schema.NewStructural(props)
	if err != nil {
		return nil, fmt.Errorf("the schema is not structural: %w", err)
	}
	r := &Resource{CRD: crd, Version: version, Structural: structural.DeepCopy()} // pruning the defaults changes them in place
	if err := defaulting.PruneDefaults(r.Structural); err != nil {
		return nil, fmt.Errorf("cannot read a default: %w", err)
	}
	if r.whole, _, err = validation.NewSchemaValidator(props); err != nil {
		return nil, fmt.Errorf("cannot read the schema: %w", err)
	}
	if status, ok := props.Properties["status"]; ok {
		if r.status, _, err = validation.NewSchemaValidator(&status); err != nil {
			return nil, fmt.Errorf("cannot read the schema of the status: %w", err)
		}
	}
	r.rules = cel.NewValidator(r.Structural, true, celconfig.PerCallLimit)
	return r, nil
}

// HasStatus reports whether the status is a subresource, which a write to the object itself leaves alone.
func (r *Resource) HasStatus() bool {
	return r.Version.Subresources != nil && r.Version.Subresources.Status != nil
}

// IsNamespaced reports whether the objects lie in namespaces.
func (r *Resource) IsNamespaced() bool { return r.CRD.Spec.Scope != apiextensionsv1.ClusterScoped }
