package lint

import (
	"cmp"
	"slices"

	"github.com/crd2x/crd2x/internal/check/lint/servers"
)

// SchemaCost is the cost of the CEL in one version of a kind.
type SchemaCost struct {
	Group       string          `json:"group"`
	Version     string          `json:"version"`
	Kind        string          `json:"kind"`
	KubeVersion servers.Release `json:"kubeVersion"`
	Price
	// Rules come most expensive first.
	Rules []RuleCost `json:"rules"`
}

// RuleCost is the cost of a rule or a messageExpression.
type RuleCost struct {
	Path string `json:"path"`
	// Key is "rule" or "messageExpression".
	Key        string `json:"key"`
	Expression string `json:"expression"`
	File       string `json:"file"`
	Line       int    `json:"line"`
	Price
	// Unbounded are the fields whose missing bounds raise the cost, the worst first.
	Unbounded []string `json:"unbounded,omitempty"`
}

// Price is an estimate beside its budget.
type Price struct {
	Cost   uint64 `json:"cost"`
	Budget uint64 `json:"budget"`
	// Fit has the largest bounds that together end an overrun.
	Fit []FittingBound `json:"fit,omitempty"`
}

// FittingBound is a maxItems, maxLength or maxProperties to set.
type FittingBound struct {
	Path    string `json:"path"`
	Keyword string `json:"keyword"`
	Limit   int64  `json:"limit"`
}

// Costs reports on every version that has rules, most expensive first, as the oldest server to support estimates them.
func Costs(s *Subject) []SchemaCost {
	costs := eachCompiled(s.CRDs, func(crd compiledCRD) []SchemaCost {
		var costs []SchemaCost
		for _, schema := range crd.Costs(s.release()) {
			costs = append(costs, crd.schemaCost(schema, s.release()))
		}
		return costs
	})
	slices.SortStableFunc(costs, func(a, b SchemaCost) int { return cmp.Compare(b.Cost, a.Cost) })
	return costs
}

func (c compiledCRD) schemaCost(schema servers.SchemaCost, release servers.Release) SchemaCost {
	report := SchemaCost{Group: c.Group, Version: schema.Place.Version, Kind: c.Kind, KubeVersion: release}
	report.Price = priceOf(schema.Cost, schema.Over() && !schema.Expressions[0].Over())
	for _, cost := range schema.Expressions {
		pos := c.Manifest.Locate(cost.Place)
		unbounded, ignored := cost.Unbounded()
		report.Rules = append(report.Rules, RuleCost{
			Path: fieldPath(cost.Place), Key: cost.Place.Rest[len(cost.Place.Rest)-1], Expression: cost.Source, File: pos.File, Line: pos.Line,
			Price: priceOf(cost, cost.Over()), Unbounded: fieldPaths(slices.Concat(ignored, unbounded)),
		})
	}
	return report
}

func priceOf(cost servers.Cost, withFit bool) Price {
	price := Price{Cost: cost.Estimate, Budget: cost.Budget}
	if withFit {
		for _, bound := range cost.Fit() {
			price.Fit = append(price.Fit, FittingBound{fieldPath(bound.Place), bound.Keyword, bound.Limit})
		}
	}
	return price
}
