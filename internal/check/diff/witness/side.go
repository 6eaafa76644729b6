package witness

import (
	"context"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/crd2x/crd2x/internal/apiserver"
)

// side is the schema of a place in one of the two APIs.
type side struct {
	props
	// structural is nil for a value that is preserved without being declared. rules is nil if there are no CEL rules at
	// or below the place.
	structural *schema.Structural
	rules      *cel.Validator
	keywords   *apiserver.Part
}

// rootSide adds to a schema what the server demands of every object.
func rootSide(r *apiserver.Resource) *side {
	root := props{Type: "object", XPreserveUnknownFields: new(true)}
	if s := r.Version.Schema; s != nil && s.OpenAPIV3Schema != nil {
		root = *s.OpenAPIV3Schema
	}
	only := func(text string) props {
		return props{Type: "string", Enum: []apiextensionsv1.JSON{{Raw: []byte(encode(text))}}}
	}
	metadata := root.Properties["metadata"]
	name, prefix := metadata.Properties["name"], metadata.Properties["generateName"]
	name.Type, prefix.Type = "string", "string"
	name.AllOf = append(slices.Clip(name.AllOf), props{Pattern: `^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`, MaxLength: new(int64(253))})
	prefix.AllOf = append(slices.Clip(prefix.AllOf), props{Pattern: `^[a-z0-9][-a-z0-9.]*$`, MaxLength: new(int64(253))})
	metadata.Type = "object"
	root = withRequired(root, map[string]props{
		"apiVersion": only(r.CRD.Spec.Group + "/" + r.Version.Name), "kind": only(r.CRD.Spec.Names.Kind),
		"metadata": withRequired(metadata, map[string]props{"name": name}),
	})
	root.Properties["metadata"].Properties["generateName"] = prefix
	return &side{props: root, structural: r.Structural, rules: r.Rules()}
}

func withRequired(p props, fields map[string]props) props {
	all := map[string]props{}
	maps.Copy(all, p.Properties)
	maps.Copy(all, fields)
	p.Properties, p.Required = all, slices.Clone(p.Required)
	for _, name := range sortedKeys(fields) {
		if !slices.Contains(p.Required, name) {
			p.Required = append(p.Required, name)
		}
	}
	return p
}

func (s *side) preserves() bool { return s.XPreserveUnknownFields != nil && *s.XPreserveUnknownFields }

// member is the side of a field, or of any item or other key. It is nil if the API prunes that.
func (s *side) member(key string) *side {
	if s == nil {
		return nil
	}
	structural, rules := s.structural, s.rules
	if structural == nil {
		structural = &schema.Structural{}
	}
	if rules == nil {
		rules = &cel.Validator{}
	}
	var inner side
	declared, isDeclared := s.Properties[key]
	switch {
	case isDeclared:
		inner.props = declared
		if own, ok := structural.Properties[key]; ok {
			inner.structural = &own
		}
		if own, ok := rules.Properties[key]; ok {
			inner.rules = &own
		}
	case s.Items != nil && s.Items.Schema != nil:
		inner = side{props: *s.Items.Schema, structural: structural.Items, rules: rules.Items}
	case s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil && structural.AdditionalProperties != nil:
		inner = side{props: *s.AdditionalProperties.Schema, structural: structural.AdditionalProperties.Structural, rules: rules.AdditionalProperties}
	case s.preserves() || s.AdditionalProperties != nil && s.AdditionalProperties.Allows:
		inner.props = props{XPreserveUnknownFields: new(true), Nullable: true}
	default:
		return nil
	}
	if inner.XEmbeddedResource {
		apiVersion, kind := inner.Properties["apiVersion"], inner.Properties["kind"]
		apiVersion.Type, kind.Type = "string", "string"
		inner.props = withRequired(inner.props, map[string]props{"apiVersion": apiVersion, "kind": kind})
		if _, declared := inner.Properties["metadata"]; !declared {
			inner.Properties["metadata"] = props{Type: "object", Properties: map[string]props{"name": {Type: "string"}}}
		}
	}
	return &inner
}

// withoutChildren is the schema without its members, rules and annotations.
func (s *side) withoutChildren() props {
	own := s.props
	own.Properties, own.Items, own.AdditionalProperties, own.XValidations, own.Default, own.Example = nil, nil, nil, nil, nil, nil
	own.Description = ""
	return own
}

// errors judges a value that has its defaults, but not its members.
func (s *side) errors(value any, b *budget) field.ErrorList {
	if faults := s.keywordErrors(value, b); len(faults) > 0 {
		return faults
	}
	return s.ruleErrors(value, nil, b)
}

func (s *side) keywordErrors(value any, b *budget) field.ErrorList {
	b.steps--
	if s.keywords == nil {
		part, err := apiserver.NewPart(new(s.withoutChildren()))
		if err != nil {
			return field.ErrorList{field.InternalError(nil, err)}
		}
		s.keywords = part
	}
	return s.keywords.Errors(value)
}

// ruleErrors runs the rules of the place itself. old is nil for a new value.
func (s *side) ruleErrors(value, old any, b *budget) field.ErrorList {
	if s.rules == nil || len(s.XValidations) == 0 {
		return nil
	}
	b.steps -= ruleSteps + len(s.XValidations)
	own := *s.rules
	own.Properties, own.Items, own.AdditionalProperties = nil, nil, nil
	faults, _ := own.Validate(context.Background(), nil, s.structural, value, old, celconfig.RuntimeCELCostBudget)
	return faults
}

func (s *side) defaulted(value any) any {
	value = runtime.DeepCopyJSONValue(value)
	defaulting.Default(value, s.structural)
	return value
}
