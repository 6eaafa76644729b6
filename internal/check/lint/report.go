package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

// Fault is a finding with the other places that share its source.
type Fault struct {
	Finding
	Also []check.Location
}

// Report is the verdict on an API.
type Report struct {
	// Faults are in source order.
	Faults []Fault
	// Waived and Old count the faults that are left out: those that are switched off, and those that the old API has too.
	Waived, Old int
	// Unused are the waivers of rules that ran and found nothing there.
	Unused []check.Waiver
}

// Judge applies the rules that are on. before is the old API, or nil.
func Judge(subject, before *Subject, switches Switches) Report {
	rules := switches.Rules()
	findings := subject.find(rules)
	total, unused := len(groupFindings(findings)), unusedWaivers(switches.Waive, subject.applied(rules), findings)
	isWaived := func(f Finding) bool { return switches.waives(f, subject.Snapshot.Ignores) }
	// The other commands drop a warning that is waived at any of its places, so lint does too.
	waivedWarnings := map[diag.Diagnostic]bool{}
	for _, f := range findings {
		if isWaived(f) && !slices.ContainsFunc(rules, func(rule Rule) bool { return rule.ID == f.Rule }) {
			waivedWarnings[f.Diagnostic] = true
		}
	}
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return waivedWarnings[f.Diagnostic] || isWaived(f) })
	counted := len(groupFindings(findings))
	if before != nil {
		findings = withoutOld(findings, before.find(rules))
	}
	faults := groupFindings(findings)
	return Report{Faults: faults, Waived: total - counted, Old: counted - len(faults), Unused: unused}
}

// applied returns the IDs of the rules that were able to run. kube-version needs --kube-version.
func (s *Subject) applied(rules []Rule) (ids []string) {
	for _, rule := range rules {
		if rule.ID != kubeVersionRuleID || s.KubeMinor != 0 {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// unusedWaivers returns the waivers of rules that ran and found nothing there. A waiver of a warning is never unused,
// since another command may need it.
func unusedWaivers(all []check.Waiver, rules []string, findings []Finding) []check.Waiver {
	return slices.DeleteFunc(slices.Clone(all), func(w check.Waiver) bool {
		return !slices.Contains(rules, w.Rule) || slices.ContainsFunc(findings, func(f Finding) bool { return w.Covers(f.Rule, f.Location, f.Pos.File) })
	})
}

// withoutOld drops the findings that the old API has too. Each old finding cancels one new finding with the same rule
// and place, preferring one with the same message. A finding outside any kind has no place, so its message must match.
func withoutOld(findings, old []Finding) []Finding {
	type key struct {
		rule  string
		place check.Location
	}
	messages := map[key][]string{}
	for _, f := range old {
		k := key{f.Rule, f.Location}
		messages[k] = append(messages[k], f.Message)
	}
	for _, isExact := range []bool{true, false} {
		findings = slices.DeleteFunc(findings, func(f Finding) bool {
			k := key{f.Rule, f.Location}
			i := slices.IndexFunc(messages[k], func(message string) bool { return message == f.Message || !isExact && f.Kind != "" })
			if i >= 0 {
				messages[k] = slices.Delete(messages[k], i, i+1)
			}
			return i >= 0
		})
	}
	return findings
}

// groupFindings merges the findings that have the same rule, message and position, as those in a shared type do.
func groupFindings(findings []Finding) (faults []Fault) {
	type key struct {
		rule, message string
		pos           diag.Pos
	}
	index := map[key]int{}
	for _, f := range findings {
		k := key{f.Rule, f.messageWithoutPlace(), f.Pos}
		if i, seen := index[k]; !seen {
			index[k] = len(faults)
			faults = append(faults, Fault{Finding: f})
		} else if fault := &faults[i]; f.Location != fault.Location && !slices.Contains(fault.Also, f.Location) {
			fault.Also = append(fault.Also, f.Location)
		}
	}
	slices.SortStableFunc(faults, func(a, b Fault) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	return faults
}

// messageWithoutPlace removes the path and version from the message, so that it is the same at each use of a shared
// type.
func (f Finding) messageWithoutPlace() string {
	if f.Path == "" {
		return f.Message
	}
	return strings.NewReplacer(f.Kind+"."+f.Path, "", f.Path, "", " in "+f.Version, "").Replace(f.Message)
}
