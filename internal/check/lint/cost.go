package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check/lint/servers"
	"github.com/crd2x/crd2x/internal/diag"
)

const costRuleID = "cel-cost"

func costRule() Rule {
	const schema = `
type: object
properties:
  hosts:
    type: array%s
    items: {type: string, maxLength: 253}
    x-kubernetes-validations:
    - rule: self.all(a, self.exists_one(b, a == b))`
	return Rule{
		ID: costRuleID, Set: Production,
		Reason: "The server refuses a CRD whose CEL rules could cost more than their budget, and takes a field without a bound to fill a whole request.",
		Bad:    Example{Schema: fmt.Sprintf(schema, "")}, Good: Example{Schema: fmt.Sprintf(schema, "\n    maxItems: 100")},
		Check: func(s *Subject) []Finding {
			// What the newest server takes is within its budgets.
			suspects := slices.DeleteFunc(slices.Clone(s.CRDs), func(crd CRD) bool { return s.release() == servers.Newest && len(crd.verdict()) == 0 })
			return eachCompiled(suspects, func(crd compiledCRD) []Finding { return crd.overruns(s.release()) })
		},
	}
}

// overruns reports the costs that are over budget on the oldest release, and then those that are over only on the
// newest.
func (c compiledCRD) overruns(oldest servers.Release) []Finding {
	var findings []Finding
	var found []string
	for _, release := range slices.Compact([]servers.Release{oldest, servers.Newest}) {
		for _, cost := range c.Overruns(release) {
			if place := c.describe(cost.Place); !slices.Contains(found, place) {
				found = append(found, place)
				finding := diag.Warnf(c.Manifest.Locate(cost.Place), "Kubernetes %s refuses %s", release, c.overrun(cost))
				findings = append(findings, c.findingAt(cost.Place, c.withCostRemedy(finding, cost, release)))
			}
		}
	}
	return findings
}

func (c compiledCRD) overrun(cost servers.Cost) string {
	if cost.Source == "" {
		return fmt.Sprintf("%s: its CEL rules together cost %s of their budget", c.describe(cost.Place), Share(cost.Estimate, cost.Budget))
	}
	return fmt.Sprintf("%s: it costs %s of its budget", c.describe(cost.Place), Share(cost.Estimate, cost.Budget))
}

// Share spells a cost as a part of a budget: "<0.1%", "42.0%", "3.5x" or ">1000x".
func Share(cost, budget uint64) string {
	switch share := float64(cost) / float64(budget); {
	case share < 0.001:
		return "<0.1%"
	case share < 2:
		return fmt.Sprintf("%.1f%%", 100*share)
	case share <= 1000:
		return fmt.Sprintf("%.1fx", share)
	}
	return ">1000x"
}

func (c compiledCRD) withCostRemedy(d diag.Diagnostic, cost servers.Cost, release servers.Release) diag.Diagnostic {
	unbounded, ignored := cost.Unbounded()
	bounds, condition := cost.Fit(), ""
	if len(bounds) == 0 {
		bounds, condition = cost.FitWithoutDefaults(), ", and shrink or remove the default that would exceed that"
	}
	var remedy string
	switch {
	case len(bounds) > 0:
		var settings []string
		for _, bound := range bounds {
			settings = append(settings, c.setting(bound))
		}
		remedy = "set " + strings.Join(settings, " and ") + ", or less" + condition
		if pos := c.Manifest.Locate(bounds[0].Place); pos != d.Pos {
			d = d.See(pos, "bound %s here", fieldPath(bounds[0].Place))
		}
	case len(ignored) > 0:
		remedy = "no bound is enough, so simplify the rule"
	case len(unbounded) > 0:
		remedy = "no bound on " + strings.Join(fieldPaths(unbounded), " or ") + " is enough, so " + withoutUnknownSizes
	default:
		remedy = "no bound helps, so " + withoutUnknownSizes
	}
	if since := cost.FitsSince(); since <= servers.Newest {
		remedy += fmt.Sprintf("; or require Kubernetes %s", since)
	}
	if len(ignored) > 0 {
		remedy += fmt.Sprintf(" (%s takes %s to be 3 MiB long, whatever its maxLength)", release, strings.Join(fieldPaths(ignored), " and "))
	}
	return d.Fix("%s", remedy)
}

const withoutUnknownSizes = "simplify it, or do without computed values, such as string(n), whose size the server cannot tell"

// setting writes a bound as a marker or a keyword, to match the CRD's source.
func (c compiledCRD) setting(bound servers.Bound) string {
	path := fieldPath(bound.Place)
	if !c.Manifest.FromGo {
		return fmt.Sprintf("%s: %d on %s", bound.Keyword, bound.Limit, path)
	}
	marker := "M" + strings.TrimPrefix(bound.Keyword, "m")
	if strings.HasSuffix(path, api.Element) {
		if bound.Place.Keys[len(bound.Place.Keys)-1] != "items" {
			return fmt.Sprintf("+kubebuilder:validation:%s=%d on the type of %s", marker, bound.Limit, path)
		}
		marker, path = "items:"+marker, strings.TrimSuffix(path, api.Element)
	}
	return fmt.Sprintf("+kubebuilder:validation:%s=%d on %s", marker, bound.Limit, path)
}
