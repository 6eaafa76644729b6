package servers

import (
	"slices"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
)

// Support says which servers accept a CRD.
type Support struct {
	// Since is the oldest release from which on every server accepts it. It is Newest+1 if the newest refuses it.
	Since Release
	// Faults, Gaps and Overruns are why the release before refuses it.
	Faults   diag.List
	Gaps     []Gap
	Overruns []Cost
	// Ignored is what the release Since takes, and goes on without.
	Ignored []Gap
}

// Support finds the last release that refuses the CRD.
func (c *CRD) Support() Support {
	if faults := c.faults(); len(faults) > 0 {
		return Support{Since: Newest + 1, Faults: faults}
	}
	// Releases only gain features, so the oldest knows of every gap.
	support := Support{Since: Oldest}
	for _, gap := range c.Gaps(Oldest) {
		if !gap.Ignored {
			support.Since = max(support.Since, gap.Since)
		}
	}
	for release := Newest; release >= support.Since; release-- {
		if len(c.Overruns(release)) > 0 {
			support.Since = release + 1
		}
	}
	if before := support.Since - 1; before >= Oldest {
		support.Gaps = slices.DeleteFunc(c.Gaps(before), func(gap Gap) bool { return gap.Ignored })
		support.Overruns = c.Overruns(before)
	}
	if support.Since <= Newest {
		support.Ignored = c.Gaps(support.Since)
	}
	return support
}

// faults is why even the newest server refuses the CRD, other than for its cost.
func (c *CRD) faults() diag.List {
	return slices.DeleteFunc(apiserver.ValidateCRD(c.manifest, ""), func(fault diag.Diagnostic) bool {
		return fault.Severity != diag.Error || IsAboutCost(fault)
	})
}
