package apiserver

import (
	"github.com/google/cel-go/common/types"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiserver/pkg/cel/environment"
)

// PartRules are the CEL rules of one place in a schema, without those further in. They are safe for concurrent use.
type PartRules struct {
	schema   *schema.Structural
	compiled []cel.CompilationResult
	hasMaps  bool
}

// NewPartRules compiles the rules at the top of a schema. Each will stop once it has cost more than limit.
func NewPartRules(s *schema.Structural, limit uint64) *PartRules {
	environments := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())
	compiled, err := cel.Compile(s, model.SchemaDeclType(s, s.XEmbeddedResource), limit, environments, cel.StoredExpressionsEnvLoader())
	if err != nil {
		compiled = nil
	}
	if s.XEmbeddedResource {
		s = model.WithTypeAndObjectMeta(s)
	}
	return &PartRules{s, compiled, hasMaps(s)}
}

func hasMaps(s *schema.Structural) (found bool) {
	visitor := schema.Visitor{Structural: func(inner *schema.Structural) bool {
		found = found || inner.AdditionalProperties != nil
		return false // it is unchanged
	}}
	visitor.Visit(s)
	return found
}

// Compiles reports whether the rule with this index fits the schema's types.
func (p *PartRules) Compiles(index int) bool {
	return p.compiled != nil && p.compiled[index].Error == nil
}

// Holds reports whether a new object may have the value by the rule with this index, and what CEL charged for that.
func (p *PartRules) Holds(index int, value any) (holds bool, cost uint64) {
	if !p.Compiles(index) {
		return false, 0
	}
	rule, optional := p.compiled[index], p.schema.XValidations[index].OptionalOldSelf
	if value == nil || rule.Program == nil || rule.UsesOldSelf && (optional == nil || !*optional) {
		return true, 0
	}
	self := cel.UnstructuredToVal(value, p.schema)
	if p.hasMaps {
		self = ordered(self)
	}
	result, details, err := rule.Program.Eval(map[string]any{cel.ScopedVarName: self, cel.OldScopedVarName: types.OptionalNone})
	if actual := details.ActualCost(); actual != nil {
		cost = *actual
	}
	return err == nil && result == types.True, cost
}
