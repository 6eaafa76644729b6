package lint

import (
	"slices"
	"sync"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

const referencePage = "docs/lint-rules.md"

// Switches are the user's choice of rules and warnings. With the comments in a snapshot, they decide for every command
// which warnings count.
type Switches struct {
	// Enable and Disable name sets, rules and warnings. Naming a rule overrides naming its set.
	Enable, Disable []string
	Waive           []check.Waiver
}

// With adds the choices of a command line, which override these.
func (s Switches) With(enable, disable []string) Switches {
	without := func(names, others []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
	}
	return Switches{append(without(s.Enable, disable), enable...), append(without(s.Disable, enable), disable...), s.Waive}
}

// Validate reports the names that are unknown. positions has where they stand, and may be nil.
func (s Switches) Validate(positions map[string]diag.Pos) (diags diag.List) {
	for _, name := range slices.Concat(s.Enable, s.Disable) {
		diags.Add(checkID(name, positions[name], append(ids(), string(Production), string(Conventions)))...)
	}
	for _, waiver := range s.Waive {
		diags.Add(checkID(waiver.Rule, waiver.Pos, ids())...)
	}
	return diags
}

func checkID(id string, pos diag.Pos, known []string) diag.List {
	if slices.Contains(known, id) {
		return nil
	}
	return diag.List{diag.Errorf(pos, "there is no rule or warning %q", id).As("unknown-rule").
		Fix("%s", diag.DidYouMean(id, known, "use an id from "+referencePage+"; an error cannot be switched off"))}
}

// CanSwitchOff reports whether an id is that of a rule or a listed warning.
func CanSwitchOff(id string) bool { return slices.Contains(ids(), id) }

// ids names all that can be switched off.
func ids() []string {
	idsOnce.Do(func() { allIDs = slices.Clip(listIDs()) })
	return allIDs
}

// sync.OnceValue would be an initialization cycle, since the ignore-comment rule calls ids.
var (
	idsOnce sync.Once
	allIDs  []string
)

func listIDs() (all []string) {
	for _, rule := range Rules() {
		all = append(all, rule.ID)
	}
	for _, group := range Warnings() {
		for _, warning := range group.Warnings {
			all = append(all, warning.ID)
		}
	}
	return all
}

// Rules are those that are on.
func (s Switches) Rules() []Rule {
	return slices.DeleteFunc(Rules(), func(rule Rule) bool {
		isSetOn := !slices.Contains(s.Disable, string(rule.Set)) && (rule.Set == Production || slices.Contains(s.Enable, string(rule.Set)))
		return slices.Contains(s.Disable, rule.ID) || !isSetOn && !slices.Contains(s.Enable, rule.ID)
	})
}

// waives reports whether a finding is switched off. An error never is.
func (s Switches) waives(f Finding, comments []diag.Ignore) bool {
	return f.Severity == diag.Warning && (slices.Contains(s.Disable, f.Rule) ||
		slices.ContainsFunc(comments, func(comment diag.Ignore) bool { return comment.Covers(f.Diagnostic) }) ||
		slices.ContainsFunc(s.Waive, func(waiver check.Waiver) bool { return waiver.Covers(f.Rule, f.Location, f.Pos.File) }))
}

// Filter returns a function that drops the switched-off warnings about a snapshot. A warning about a shared type is
// dropped if it is waived at any of its places.
func (s Switches) Filter(snapshot *api.Snapshot) func(diag.List) diag.List {
	comments := snapshot.Ignores
	places := func() locator { return nil } // holds no reference to the snapshot, so that its schemas can be freed
	if slices.ContainsFunc(s.Waive, func(waiver check.Waiver) bool { return waiver.Path != "" }) {
		places = sync.OnceValue(func() locator { return newLocator(snapshot) })
	}
	return func(diags diag.List) diag.List {
		return slices.DeleteFunc(slices.Clone(diags), func(d diag.Diagnostic) bool {
			findings := []Finding{{Diagnostic: d}}
			if slices.ContainsFunc(s.Waive, func(waiver check.Waiver) bool { return waiver.Rule == d.Rule }) {
				findings = places().withPlaces(findings)
			}
			return slices.ContainsFunc(findings, func(f Finding) bool { return s.waives(f, comments) })
		})
	}
}
