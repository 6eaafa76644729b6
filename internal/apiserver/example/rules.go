package example

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/model"
)

// maxRuleTypes bounds the types that the rules of one place see, since types may recur.
const maxRuleTypes = 2000

// rules are the CEL rules of a shape.
type rules struct {
	all []model.Rule
	// compiled has, for each rule, the compilation to run it from.
	compiled []*compilation
}

// compilation is a shape's rules with one set of types.
type compilation struct {
	*apiserver.PartRules
	// weight scales the cost that CEL reports. To read one field, the server's code lists all fields of the object, and
	// CEL does not count that work.
	weight uint64
}

func (s *shape) rules() (all []model.Rule) {
	for _, c := range s.constraints {
		all = append(all, c.Rules...)
	}
	return all
}

func (b *builder) compileRules(s *shape) *rules {
	r := &rules{all: s.rules()}
	if len(r.all) == 0 {
		return r
	}
	exact := b.compileAgainst(s, false)
	var loose *compilation
	for i := range r.all {
		if exact.Compiles(i) {
			r.compiled = append(r.compiled, exact)
			continue
		}
		if loose == nil {
			loose = b.compileAgainst(s, true)
		}
		r.compiled = append(r.compiled, loose)
	}
	return r
}

func (b *builder) compileAgainst(s *shape, loose bool) *compilation {
	t := ruleTypes{builder: b, names: slices.Sorted(maps.Keys(s.clues().names)), loose: loose, left: maxRuleTypes, entered: map[*model.Type]int{}}
	self := t.of(s, false)
	for _, rule := range s.rules() {
		self.XValidations = append(self.XValidations, apiextensionsv1.ValidationRule{Rule: rule.Rule, OptionalOldSelf: rule.DeclaredOptionalOldSelf()})
	}
	b.effort -= 2 * (maxRuleTypes - t.left)
	key, _ := json.Marshal(self) // it holds only text and flags
	weight := uint64(1 + t.widest/fieldsPerWeight)
	compile := func(string) *apiserver.PartRules { return apiserver.NewPartRules(&self, maxRuleCost/weight) }
	return &compilation{b.rules.get(string(key), compile), weight}
}

// ruleTypes makes the schema that rules are compiled against. It has types only for the fields that they name.
type ruleTypes struct {
	*builder
	names []string
	// loose lets rules name fields that were hidden, and use those whose type was replaced.
	loose        bool
	left, widest int
	entered      map[*model.Type]int
}

// opaque is a value that rules cannot read.
var opaque = schema.Structural{Extensions: schema.Extensions{XPreserveUnknownFields: true}}

// dynamic is the one schema that CEL does not check the uses of.
var dynamic = schema.Structural{Extensions: schema.Extensions{XIntOrString: true}}

func (t *ruleTypes) of(s *shape, repeated bool) schema.Structural {
	const maxRecursion = 3
	t.left--
	isUntyped := s.Kind == model.Any || s.Kind == model.Custom
	switch {
	case t.left < 0 || t.entered[s.Type] >= maxRecursion || s.Kind == model.IntOrString || isUntyped && t.loose:
		return dynamic
	case isUntyped:
		return schema.Structural{Generic: schema.Generic{Type: "object"}, Extensions: schema.Extensions{XPreserveUnknownFields: true}}
	}
	t.entered[s.Type]++
	defer func() { t.entered[s.Type]-- }()
	out := schema.Structural{Generic: schema.Generic{Type: jsonTypes[s.Kind]}, ValueValidation: &schema.ValueValidation{Format: s.format}}
	out.XEmbeddedResource = s.IsResource
	switch s.Kind {
	case model.Array:
		out.Items = new(t.of(t.shapeOf(s.Elem), true))
		for _, c := range s.constraints {
			if c.ListType != "" {
				out.XListType, out.XListMapKeys = &c.ListType, c.ListMapKeys
			}
		}
	case model.Map:
		out.AdditionalProperties = &schema.StructuralOrBool{Bool: true, Structural: new(t.of(t.shapeOf(s.Elem), true))}
	case model.Object:
		out.Properties = t.fields(s, repeated)
	default:
	}
	return out
}

func (t *ruleTypes) fields(s *shape, repeated bool) map[string]schema.Structural {
	fields := map[string]schema.Structural{}
	// Objects within a list or map can be compared with each other, and then all their fields count.
	for i := 0; repeated && i < len(s.Fields); i++ {
		fields[s.Fields[i].Name] = opaque
	}
	for _, name := range t.names {
		if i, declared := s.order[name]; declared {
			fields[name] = t.of(t.shapeOf(s.Fields[i].Type), repeated)
		} else if t.loose && t.left > 0 {
			t.left--
			fields[name] = dynamic
		}
	}
	t.left -= len(fields) / fieldsPerWeight
	t.widest = max(t.widest, len(fields))
	return fields
}

func problemOf(rule model.Rule) string { return cmp.Or(rule.Message, rule.Rule) }

func (b *builder) brokenRules(n *node, r *rules) (problems []string) {
	for i, rule := range r.all {
		if !b.afford(ruleEffort) {
			return append(problems, unchecked)
		}
		holds, cost := r.compiled[i].Holds(i, n.value)
		b.effort -= int(min(cost*r.compiled[i].weight, 2*maxRuleCost) / ruleCostPerEffort)
		if !holds {
			problems = append(problems, problemOf(rule))
		}
	}
	return problems
}
