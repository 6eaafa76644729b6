package apiserver

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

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

	// storage names the version in which objects are kept, and others has the other versions' schemas. crd2x cannot
	// call a conversion webhook, so for a CRD with one, this version is treated as the only one.
	storage string
	others  map[string]func() (*schema.Structural, error)
}

// NewResource compiles one of a CRD's versions. It fails if a CEL rule does not compile.
func NewResource(crd *apiextensionsv1.CustomResourceDefinition, version *apiextensionsv1.CustomResourceDefinitionVersion) (*Resource, error) {
	props, structural, err := schemaOf(version)
	if err != nil {
		return nil, err
	}
	r := &Resource{CRD: crd, Version: version, Structural: structural}
	r.planStorage()
	r.whole, _, err = validation.NewSchemaValidator(props)
	if err != nil {
		return nil, fmt.Errorf("cannot read the schema: %w", err)
	}
	if status, ok := props.Properties["status"]; ok {
		r.status, _, err = validation.NewSchemaValidator(&status)
		if err != nil {
			return nil, fmt.Errorf("cannot read the schema of the status: %w", err)
		}
	}
	r.rules = cel.NewValidator(r.Structural, true, celconfig.PerCallLimit)
	if problems := compileErrors(r.rules); len(problems) > 0 {
		return nil, errors.New(slices.Min(problems))
	}
	return r, nil
}

func schemaOf(version *apiextensionsv1.CustomResourceDefinitionVersion) (*apiextensions.JSONSchemaProps, *schema.Structural, error) {
	props := &apiextensions.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}
	if version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
		props = &apiextensions.JSONSchemaProps{}
		if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, props, nil); err != nil {
			return nil, nil, fmt.Errorf("cannot read the schema: %w", err)
		}
	}
	structural, err := schema.NewStructural(props)
	if err != nil {
		return nil, nil, fmt.Errorf("the schema is not structural: %w", err)
	}
	// This changes the defaults in place. They were decoded just now, so the CRD keeps its own.
	if err := defaulting.PruneDefaults(structural); err != nil {
		return nil, nil, fmt.Errorf("cannot read a default: %w", err)
	}
	return props, structural, nil
}

// compileErrors describes the rules that do not compile, for which the server would have refused the CRD.
// The validator keeps its results private, and compiling each rule again would double the time that a kind takes.
func compileErrors(rules *cel.Validator) []string {
	if rules == nil {
		return nil
	}
	var problems []string
	private := reflect.ValueOf(rules).Elem()
	compiled, sources := private.FieldByName("compiledRules"), private.FieldByName("uncompiledRules")
	for i := range compiled.Len() {
		for _, name := range []string{"Error", "MessageExpressionError"} {
			if fault := compiled.Index(i).FieldByName(name); !fault.IsNil() {
				detail := noise.ReplaceAllString(fault.Elem().FieldByName("Detail").String(), "")
				problems = append(problems, fmt.Sprintf("the rule %q: %s", sources.Index(i).FieldByName("Rule").String(), detail))
			}
		}
	}
	for _, inner := range append([]*cel.Validator{rules.Items, rules.AdditionalProperties}, rules.AllOfValidators...) {
		problems = append(problems, compileErrors(inner)...)
	}
	for _, inner := range rules.Properties {
		problems = append(problems, compileErrors(&inner)...)
	}
	return problems
}

// HasStatus reports whether the status is a subresource, which a write to the object itself leaves alone.
func (r *Resource) HasStatus() bool {
	return r.Version.Subresources != nil && r.Version.Subresources.Status != nil
}

// IsNamespaced reports whether the objects lie in namespaces.
func (r *Resource) IsNamespaced() bool { return r.CRD.Spec.Scope != apiextensionsv1.ClusterScoped }

// Rules are the compiled CEL rules, for judging a part of an object without compiling them again. They are nil if
// there are none. Nothing may change them.
func (r *Resource) Rules() *cel.Validator { return r.rules }
