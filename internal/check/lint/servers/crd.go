package servers

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/crd2x/crd2x/internal/api"
)

// CRD is a manifest with its CEL compiled. It is safe for concurrent use.
type CRD struct {
	manifest *api.Manifest
	schemas  []*versionSchema
}

// versionSchema is the schema of one version. Each has a budget of its own.
type versionSchema struct {
	root *value
	// expressions leave out those that the newest server cannot compile.
	expressions []*expression
	formatted   []*value
}

// value is a place in a schema.
type value struct {
	parent *value
	place  api.Place
	// schema is nil for what the server adds, such as metadata.name.
	schema *apiextensions.JSONSchemaProps
}

// Compile reads the rules of every version.
func Compile(manifest *api.Manifest) *CRD {
	c := &CRD{manifest: manifest}
	for _, version := range manifest.Object.Spec.Versions {
		if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
			continue
		}
		var root apiextensions.JSONSchemaProps
		if apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &root, nil) != nil {
			continue // no server can read it, which `crd2x crd` reports
		}
		s := &versionSchema{root: &value{place: api.Place{Version: version.Name, Keys: []string{"openAPIV3Schema"}}, schema: &root}}
		s.read(s.root, validation.RootCELContext(&root))
		c.schemas = append(c.schemas, s)
	}
	return c
}

func (s *versionSchema) read(v *value, context *validation.CELSchemaContext) {
	if v.schema.Format != "" {
		s.formatted = append(s.formatted, v)
	}
	if len(v.schema.XValidations) > 0 {
		if info, err := context.TypeInfo(); err == nil && info != nil {
			s.expressions = append(s.expressions, compileRules(v, info.DeclType)...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.schema.Properties)) {
		field := v.field(name)
		s.read(field, context.ChildPropertyContext(field.schema, name))
	}
	switch element := v.element(); {
	case element.schema == nil:
	case v.schema.Items != nil:
		s.read(element, context.ChildItemsContext(element.schema))
	default:
		s.read(element, context.ChildAdditionalPropertiesContext(element.schema))
	}
}

func (v *value) child(schema *apiextensions.JSONSchemaProps, field string, keys ...string) *value {
	place := api.Place{Version: v.place.Version, Fields: append(slices.Clip(v.place.Fields), field), Keys: slices.Concat(v.place.Keys, keys)}
	return &value{parent: v, place: place, schema: schema}
}

func (v *value) field(name string) *value {
	if v.schema != nil {
		if schema, ok := v.schema.Properties[name]; ok {
			return v.child(&schema, name, "properties", name)
		}
	}
	return v.child(nil, name, "properties", name)
}

func (v *value) element() *value {
	switch {
	case v.schema != nil && v.schema.Items != nil:
		return v.child(v.schema.Items.Schema, api.Element, "items")
	case v.schema != nil && v.schema.AdditionalProperties != nil:
		return v.child(v.schema.AdditionalProperties.Schema, api.Element, "additionalProperties")
	}
	return v.child(nil, api.Element)
}

// follow resolves a path from CEL's cost estimator, starting at v, whose type is decl. It returns nil if the path
// leaves the schema.
func (v *value) follow(decl *apiservercel.DeclType, path []string) (*value, *apiservercel.DeclType) {
	for _, step := range path {
		switch field := decl.Fields[step]; {
		case step == "@items" || step == "@values":
			v, decl = v.element(), decl.ElemType
		case step == "@keys":
			v, decl = v.child(nil, step, step), decl.KeyType
		case field != nil:
			name, _ := apiservercel.Unescape(step) // a field's name was escaped from the schema's
			v, decl = v.field(name), field.Type
		default:
			decl = nil
		}
		if decl == nil {
			return nil, nil
		}
	}
	return v, decl
}

// id tells the values of one schema apart.
func (v *value) id() string { return strings.Join(v.place.Keys, "\x00") }

// at is the place of a keyword in the value's schema.
func (v *value) at(rest ...string) api.Place {
	place := v.place
	place.Rest = rest
	return place
}

func (v *value) ruleAt(index int, key string) api.Place {
	return v.at("x-kubernetes-validations", strconv.Itoa(index), key)
}

// limit returns the keyword that can bound the value's size, or "" if there is none, and the schema's value for it.
func (v *value) limit() (keyword string, limit *int64) {
	switch s := v.schema; {
	case s == nil:
	case s.Type == "array":
		return "maxItems", s.MaxItems
	case s.Type == "object" && s.AdditionalProperties != nil:
		return "maxProperties", s.MaxProperties
	case s.XIntOrString, s.Type == "string" && !slices.Contains([]string{"date", "date-time", "duration"}, s.Format):
		return "maxLength", s.MaxLength
	}
	return "", nil
}

// isAddedName reports whether v is metadata.name or metadata.generateName, with a schema that the server supplies. The
// server does so unless the CRD declares both of them as strings, and kind and apiVersion too.
func (v *value) isAddedName() bool {
	fields := v.place.Fields
	if len(fields) < 2 || fields[len(fields)-2] != "metadata" {
		return false
	}
	resource := v.parent.parent
	if resource.schema == nil || resource.parent != nil && !resource.schema.XEmbeddedResource {
		return false
	}
	top, metadata := resource.schema.Properties, resource.schema.Properties["metadata"].Properties
	declared := []string{top["kind"].Type, top["apiVersion"].Type, metadata["name"].Type, metadata["generateName"].Type}
	return !slices.Equal(slices.Compact(declared), []string{"string"})
}
