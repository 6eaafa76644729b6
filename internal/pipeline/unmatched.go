package pipeline

import (
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model/tailor"
)

// unmatchedRules reports the selectors and path rules that found nothing. One that several outputs inherit need only
// match in one of them.
func unmatchedRules(jobs []*job, others skipped) diag.List {
	type rule struct {
		text string
		pos  diag.Pos
	}
	faults, matched := map[rule]diag.Diagnostic{}, map[rule]bool{}
	var diags diag.List
	for _, j := range jobs {
		if j.input.API == nil {
			continue
		}
		record := func(text string, found bool, fault diag.Diagnostic) {
			key := rule{text, j.PositionOf(text)}
			fault.Pos = key.pos
			faults[key], matched[key] = fault, matched[key] || found
		}
		chosen := len(tailor.Selectable(j.input.API)) > 0
		for i, selector := range slices.Concat(j.Only, j.Exclude) {
			fault, isUnmatched := tailor.Unmatched(selector, j.selectable)
			if j.Cluster && len(j.ClusterGroups) == 0 {
				fault.Remedy += "; a cluster's built-in groups are read with " + j.input.Option("clusterGroups", "GROUP")
			}
			if i >= len(j.Only) {
				fault.Severity, fault.Rule = diag.Warning, "unmatched-exclude" // what is to be left out is not there anyway
			}
			record(selector, !isUnmatched, fault)
			chosen = chosen || isUnmatched && i < len(j.Only) && len(jobs)+len(others) == 1 // the error about the selector is enough
		}
		if !chosen {
			diags.Add(diag.Errorf(j.Pos, "nothing is left for the %s output to generate", j.Target.Name).As("nothing-to-generate").Fix("check only, exclude and hide, and that a version is served"))
		}
		for _, path := range slices.Concat(slices.Collect(maps.Keys(j.Names)), slices.Collect(maps.Keys(j.Types)), j.Hide) {
			if j.matched[path] {
				matched[rule{path, j.PositionOf(path)}] = true
			} else {
				record(path, false, j.unmatchedPath(path))
			}
		}
	}
	for key, fault := range faults {
		if !matched[key] && !others.shareRule(key.text, key.pos) {
			diags.Add(fault)
		}
	}
	return diags
}

func (j *job) unmatchedPath(path string) diag.Diagnostic {
	fault := diag.Errorf(diag.Pos{}, "no type or field is at the path %q", path).As("unmatched-path")
	nearest := tailor.NearestPath(j.input.API, path)
	start, _, _ := strings.Cut(nearest, ".")
	if nearest != "" && !slices.Contains(slices.Collect(maps.Values(j.Names)), start) { // a path cannot start with a pinned name
		return fault.Fix("did you mean %q?", nearest)
	}
	return fault.Fix("start with a kind or type, and go on with keys as on the wire: Vm.spec.disks; only objects and enums have names")
}
