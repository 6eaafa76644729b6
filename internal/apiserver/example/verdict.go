package example

import (
	"cmp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
)

const unchecked = "too costly to check"

// judge records what the server's code finds wrong with a new node. Its members are judged already.
func (b *builder) judge(n *node) *node {
	n.size += len(n.key) + len(n.literal) + len(`"":,`)
	for _, member := range n.members {
		n.size += member.size
		n.faults += member.faults
	}
	demands := b.demandsOf(n.shape)
	isPaid := demands != nil && b.afford(demands.price(n))
	if isPaid {
		for _, part := range demands.parts {
			n.problems = append(n.problems, part.problems(n.value)...)
		}
		n.problems = append(n.problems, b.brokenRules(n, demands.rules)...)
	} else {
		n.problems = []string{unchecked}
	}
	n.faults += len(n.problems)
	return n
}

// demands are the compiled checks of a shape's own value, without those of its members.
type demands struct {
	parts []part
	rules *rules
	// keywords, branches and instructions measure the schema, its allOf, anyOf, oneOf and not, and its patterns.
	keywords, branches, instructions int
	comparesItems                    bool
}

// part is a piece of a schema. One with a summary counts as one problem, however many errors it gives.
type part struct {
	*apiserver.Part
	summary string
}

// demandsOf compiles a shape when a value first needs it. It is nil if the budget does not allow that.
func (b *builder) demandsOf(s *shape) *demands {
	if s.demands != nil {
		return s.demands
	}
	d := &demands{keywords: (len(s.Fields) + len(s.enum)) / 10}
	for _, expression := range s.clues().patterns {
		d.instructions += b.pattern(expression).size()
	}
	price := d.instructions / instructionsPerEffort
	for _, rule := range s.rules() {
		price += ruleEffort + len(rule.Rule)
	}
	if !b.afford(price) {
		return nil
	}
	d.add(s.ownProps(), "")
	for _, c := range s.constraints {
		d.addConstraints(*c)
	}
	d.rules, s.demands = b.compileRules(s), d
	return d
}

func (d *demands) addConstraints(c model.Constraints) {
	for _, check := range c.AllOf {
		d.add(api.CheckProps(check), "must meet all of the schema's allOf")
	}
	combine := func(only model.Constraints, summary string) {
		d.add(api.CheckProps(&model.Check{Constraints: only}), summary)
	}
	if len(c.AnyOf) > 0 {
		combine(model.Constraints{AnyOf: c.AnyOf}, "must meet one of the schema's anyOf")
	}
	if len(c.OneOf) > 0 {
		combine(model.Constraints{OneOf: c.OneOf}, "must meet exactly one of the schema's oneOf")
	}
	if c.Not != nil {
		combine(model.Constraints{Not: c.Not}, "must not meet the schema's not")
	}
	d.branches += branchesIn(&c)
	d.comparesItems = d.comparesItems || c.UniqueItems
	c.AllOf, c.AnyOf, c.OneOf, c.Not = nil, nil, nil, nil
	combine(c, "")
}

func branchesIn(c *model.Constraints) int {
	total := 0
	for _, check := range slices.Concat(c.AllOf, c.AnyOf, c.OneOf, []*model.Check{c.Not}) {
		total += checksIn(check)
	}
	return total
}

func checksIn(check *model.Check) int {
	if check == nil {
		return 0
	}
	total := 1 + (len(check.Enum)+len(check.Required))/10 + checksIn(check.Items) + branchesIn(&check.Constraints)
	for _, inner := range check.Properties {
		total += checksIn(inner)
	}
	return total
}

func (d *demands) add(props apiextensionsv1.JSONSchemaProps, summary string) {
	compiled, err := apiserver.NewPart(&props)
	if err != nil {
		summary = err.Error()
	}
	d.parts = append(d.parts, part{compiled, summary})
}

// price is the effort of judging a node, but for running its rules.
func (d *demands) price(n *node) int {
	passes := 1 + d.branches/10
	if d.comparesItems {
		passes += len(n.members) / 2
	}
	matching := min(int64(d.instructions)*int64(n.size)/matchStepsPerEffort, 2*maxEffort)
	return partEffort*(len(d.parts)+d.branches) + d.keywords + len(n.members) + passes*(n.size/bytesPerEffort) + int(matching)
}

func (p part) problems(value any) []string {
	if p.Part == nil {
		return []string{p.summary}
	}
	faults := p.Errors(value)
	if len(faults) > 0 && p.summary != "" {
		return []string{p.summary}
	}
	problems := lists.Map(faults, wording)
	slices.Sort(problems)
	return problems
}

// wording is an error without the place and the value, which the example's line shows.
func wording(fault *field.Error) string {
	switch fault.Type {
	case field.ErrorTypeRequired:
		return "needs " + fault.Field
	case field.ErrorTypeDuplicate:
		return "needs items that differ"
	}
	return cmp.Or(strings.TrimPrefix(strings.TrimSpace(fault.Detail), "in body "), fault.Type.String())
}

// ownProps is the schema of a shape, without its constraints and its members.
func (s *shape) ownProps() apiextensionsv1.JSONSchemaProps {
	check := model.Check{Type: jsonTypes[s.Kind], Format: s.format}
	for _, f := range s.Fields {
		if f.Required {
			check.Required = append(check.Required, f.Name)
		}
	}
	for i := 0; i < len(s.enum) && !s.openEnum; i++ {
		check.Enum = append(check.Enum, s.enum[i].Value)
	}
	props := api.CheckProps(&check)
	props.XIntOrString = s.Kind == model.IntOrString
	return props
}

var jsonTypes = map[model.Kind]string{
	model.String: "string", model.Integer: "integer", model.Number: "number", model.Boolean: "boolean",
	model.Array: "array", model.Map: "object", model.Object: "object",
}
