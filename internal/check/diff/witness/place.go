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

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/apiserver/example"
)

type props = apiextensionsv1.JSONSchemaProps

// side is what one API says about a place.
type side struct {
	props
	// structural is nil where the schema does not spell the place out, and rules where there are none at or below it.
	structural *schema.Structural
	rules      *cel.Validator
	keywords   *apiserver.Part
}

// place is where a value stands in both APIs.
type place struct {
	// after is nil if the new API lacks the place.
	before, after *side
	// name is that of the nearest field, which suggests a fitting value.
	name  string
	maker *example.Maker
	// keys are the fields that tell it apart from the other items of its list.
	keys []string
	// formats are those that its object's oneOf and its kin ask of any field.
	formats []string

	// These fill as they are needed.
	members  map[string]*place
	plains   map[int]any
	scalars  []any
	used     map[any]bool
	series   int
	verdicts map[any]bool
	ownClues *clues
}

func newRoot(before, after *apiserver.Resource) *place {
	return &place{before: rootSide(before), after: rootSide(after), maker: &example.Maker{}}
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

// member is the place of a field, or of any item or other key. It is nil if the old API prunes that.
func (p *place) member(key string) *place {
	name := key
	if !p.declares(key) {
		key, name = api.Element, p.name
	}
	inner, known := p.members[key]
	if known {
		return inner
	}
	if before := p.before.member(key); before != nil {
		inner = &place{before: before, after: p.after.member(key), name: name, maker: p.maker, keys: p.before.XListMapKeys}
		if before.Type == "string" {
			outer := &clues{}
			for _, s := range p.sides() {
				outer.readKeywords(&s.props)
			}
			inner.formats = outer.formats
		}
	}
	if p.members == nil {
		p.members = map[string]*place{}
	}
	p.members[key] = inner
	return inner
}

// declares reports whether either API has a field.
func (p *place) declares(key string) bool {
	return slices.ContainsFunc(p.sides(), func(s *side) bool {
		_, declared := s.Properties[key]
		return declared
	})
}

func (p *place) sides() []*side {
	if p.after == nil {
		return []*side{p.before}
	}
	return []*side{p.before, p.after}
}

func (p *place) isObject() bool { return p.before.Type == "object" }
func (p *place) isList() bool   { return p.before.Type == "array" }
func (p *place) isScalar() bool { return !p.isObject() && !p.isList() }

// own is the schema without its members, rules and annotations.
func (s *side) own() props {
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
		part, err := apiserver.NewPart(new(s.own()))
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

// fault is something that the old API has against a value.
type fault struct {
	path  path
	place *place
	// detail is the server's message.
	detail string
}

// faults judges a value and its members by the old API, and with both by the new one's keywords too. The innermost
// faults come first.
func (p *place) faults(value any, both bool, b *budget) []fault {
	var all []fault
	var visit func(p *place, value any, at path)
	visit = func(p *place, value any, at path) {
		for key, member := range members(value) {
			if inner := p.member(key.name); inner != nil {
				visit(inner, member, append(at, key))
			} else {
				all = append(all, fault{slices.Clone(at), p, "unknown field"})
			}
		}
		var errs field.ErrorList
		if isScalar(value) && p.takes(value) {
			b.steps--
		} else {
			errs = p.before.errors(value, b)
		}
		if both && p.after != nil {
			// The value lacks the new defaults, and a skeleton has all else that is required.
			errs = append(errs, p.after.keywordErrors(value, b).Filter(field.NewErrorTypeMatcher(field.ErrorTypeRequired))...)
		}
		var details []string
		for _, err := range errs {
			details = append(details, err.Detail)
		}
		slices.Sort(details)
		for _, detail := range details {
			all = append(all, fault{slices.Clone(at), p, detail})
		}
	}
	visit(p, p.before.defaulted(value), nil)
	return all
}

// takes reports whether the old API takes a scalar. What is remembered is free, so that the order of searches does not matter.
func (p *place) takes(scalar any) bool {
	verdict, known := p.verdicts[scalar]
	if !known {
		if p.verdicts == nil {
			p.verdicts = map[any]bool{}
		}
		verdict = len(p.before.errors(scalar, &budget{})) == 0
		p.verdicts[scalar] = verdict
	}
	return verdict
}
