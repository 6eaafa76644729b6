package lint

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check"
)

// sourceValue is a value as its source has it, beside the schema that the server gets.
type sourceValue struct {
	api.Value
	crd     CRD
	version *schema.Definition
	// keys lead to props from the top of the version's schema. above are the schemas on the way.
	keys  []string
	props *apiextensionsv1.JSONSchemaProps
	above []*apiextensionsv1.JSONSchemaProps
}

func (v sourceValue) location() check.Location { return valueLocation(v.version.Resource, v.Fields) }

// eachValue visits the values of the served versions, and those below one if visit returns true.
func (s *Subject) eachValue(visit func(sourceValue) bool) {
	for _, crd := range s.CRDs {
		for _, served := range crd.Manifest.Object.Spec.Versions {
			i := slices.IndexFunc(crd.Versions, func(d *schema.Definition) bool { return d.Resource.Version == served.Name })
			if i < 0 || !served.Served || served.Schema == nil {
				continue
			}
			s.Snapshot.WalkValues(crd.Versions[i], func(value api.Value) bool {
				v := sourceValue{Value: value, crd: crd, version: crd.Versions[i], props: served.Schema.OpenAPIV3Schema}
				for _, field := range value.Fields {
					v.descend(field)
				}
				return v.props != nil && visit(v)
			})
		}
	}
}

func (v *sourceValue) descend(field string) {
	parent := v.props
	if parent == nil {
		return
	}
	v.above = append(v.above, parent)
	switch property, isProperty := parent.Properties[field]; {
	case isProperty:
		v.props, v.keys = &property, append(v.keys, "properties", field)
	case field == api.Element && parent.Items != nil:
		v.props, v.keys = parent.Items.Schema, append(v.keys, "items")
	case field == api.Element && parent.AdditionalProperties != nil:
		v.props, v.keys = parent.AdditionalProperties.Schema, append(v.keys, "additionalProperties")
	default:
		v.props = nil
	}
}
