package servers

import (
	"cmp"
	"slices"

	"github.com/google/cel-go/checker"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"

	"github.com/crd2x/crd2x/internal/api"
)

// The budgets: of one expression, and of all those in the schema of one version.
const (
	ExpressionBudget = validation.StaticEstimatedCostLimit
	SchemaBudget     = validation.StaticEstimatedCRDCostLimit
)

// Cost is a server's estimate for an expression or a whole schema.
type Cost struct {
	Place api.Place
	// Source is the CEL. It is "" for a schema.
	Source           string
	Estimate, Budget uint64

	crd     *CRD
	release Release
	parts   []*expression
}

// SchemaCost is the cost of one version's schema.
type SchemaCost struct {
	Cost
	// Expressions come most expensive first.
	Expressions []Cost
}

// Over reports whether the server refuses the CRD for this cost.
func (c Cost) Over() bool { return c.Estimate > c.Budget }

// Costs gives a release's estimates for each version that has rules. They leave out what it cannot compile.
func (c *CRD) Costs(release Release) []SchemaCost {
	var costs []SchemaCost
	for _, s := range c.schemas {
		compiled := slices.DeleteFunc(slices.Clone(s.expressions), func(e *expression) bool { return release < Newest && release < e.since() })
		if len(compiled) == 0 {
			continue
		}
		whole := SchemaCost{Cost: Cost{Place: s.root.place, Budget: SchemaBudget, crd: c, release: release, parts: compiled}}
		for i, e := range compiled {
			cost := Cost{e.place, e.source, e.on(release).cost(nil, nil), ExpressionBudget, c, release, compiled[i : i+1]}
			whole.Estimate = saturatingAdd(whole.Estimate, cost.Estimate)
			whole.Expressions = append(whole.Expressions, cost)
		}
		slices.SortStableFunc(whole.Expressions, func(a, b Cost) int { return cmp.Compare(b.Estimate, a.Estimate) })
		costs = append(costs, whole)
	}
	return costs
}

// Overruns lists what is over budget. A schema is listed only if none of its expressions is, since one of those is
// mostly what puts it over.
func (c *CRD) Overruns(release Release) []Cost {
	var overruns []Cost
	for _, schema := range c.Costs(release) {
		over := slices.DeleteFunc(schema.Expressions, func(cost Cost) bool { return !cost.Over() })
		if len(over) == 0 && schema.Over() {
			over = []Cost{schema.Cost}
		}
		overruns = append(overruns, over...)
	}
	return overruns
}

// saturatingAdd stops at the largest number, as the server does.
func saturatingAdd(a, b uint64) uint64 {
	return checker.FixedCostEstimate(a).Add(checker.FixedCostEstimate(b)).Max
}
