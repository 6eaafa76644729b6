// Package tailor finishes a lowered model for one output: it applies the user's choice of kinds, names, replacements
// and hidden parts, has inline types named, and drops what is no longer reached.
package tailor

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/namelock"
	"github.com/crd2x/crd2x/internal/model/naming"
	"github.com/crd2x/crd2x/internal/parallel"
)

// Rules are the user's settings for one output. docs/names.md describes the paths that they hold.
type Rules struct {
	Filter       Filter
	Names, Types map[string]string
	Hide         []string
	// Lock has the entries that bind the output, by package. It is nil if the output has no lock.
	Lock map[string][]namelock.Entry
}

// Report says how the rules fared, by their keys in Names, Types and Hide.
type Report struct {
	// Matched has every key that found something. One that no output matches is the caller's to report.
	Matched map[string]bool
	// Faults have no position: only the caller knows where a rule was written.
	Faults map[string]diag.Diagnostic
	// Namings are what the lock needs to be brought up to date, by package.
	Namings map[string]namelock.Naming
}

// Apply changes api in place.
func Apply(api *model.API, rules Rules) Report {
	report := Report{Matched: map[string]bool{}, Faults: map[string]diag.Diagnostic{}}
	locks := newLocks(api, rules.Lock, &report)
	// Types and Hide are applied twice. Before naming, a path picks out one use of a type. After naming, a generated
	// name picks out the whole type.
	rewrite(api, rules, &report, false)
	pins := newPins(api, rules.Names, &report)
	kept := reachable(api, rules.Filter)
	kinds := kindsByGroup(api)
	parallel.Map(api.Packages, func(p *model.Package) bool {
		if slices.ContainsFunc(p.Decls, func(d *model.Decl) bool { return kept[d] }) {
			naming.Declare(p, kinds[p.Group], kept, pins, locks[p])
		}
		return true
	})
	rewrite(api, rules, &report, true)
	rename(api, rules.Names, &report)
	declareNamedEnums(api, rules.Names)
	prune(api, rules.Filter)
	naming.PreferNeutral(api)
	return report
}

func kindsByGroup(api *model.API) map[string][]string {
	kinds := map[string][]string{}
	for _, p := range api.Packages {
		for _, r := range p.Resources {
			kinds[p.Group] = append(kinds[p.Group], r.Kind)
		}
	}
	return kinds
}

func newLocks(api *model.API, entries map[string][]namelock.Entry, report *Report) map[*model.Package]*naming.Lock {
	if entries == nil {
		return nil
	}
	locks := map[*model.Package]*naming.Lock{}
	report.Namings = map[string]namelock.Naming{}
	for _, p := range api.Packages {
		path := namelock.Escape(p.Path, "./")
		locks[p] = naming.NewLock(p, entries[path])
		report.Namings[path] = locks[p]
	}
	return locks
}

// reachable finds the declarations that the chosen resources and roots need.
func reachable(api *model.API, filter Filter) map[*model.Decl]bool {
	kept := map[*model.Decl]bool{}
	for _, decl := range inReadingOrder(api, filter) {
		kept[decl] = true
	}
	return kept
}

// inReadingOrder lists each chosen resource followed by the types that it reaches first, then the other roots.
func inReadingOrder(api *model.API, filter Filter) []*model.Decl {
	var order []*model.Decl
	seen := map[*model.Decl]bool{}
	var visit func(*model.Decl)
	visit = func(decl *model.Decl) {
		if seen[decl] {
			return
		}
		seen[decl] = true
		order = append(order, decl)
		decl.Type.Walk(func(t *model.Type) {
			if t.Kind == model.Ref {
				visit(t.Decl)
			}
		})
	}
	for _, r := range api.Resources() {
		if filter.Selects(r.Group, r.Version, r.Kind) {
			visit(r.Decl)
		}
	}
	for _, p := range api.Packages {
		for _, decl := range slices.SortedFunc(slices.Values(p.Decls), func(a, b *model.Decl) int { return cmp.Compare(a.Name, b.Name) }) {
			if decl.Root && decl.Resource == nil && (p.Path == model.MetaPath || filter.Selects(p.Group, p.Version, decl.Name)) {
				visit(decl)
			}
		}
	}
	return order
}

func prune(api *model.API, filter Filter) {
	order := inReadingOrder(api, filter)
	for _, p := range api.Packages {
		p.Decls = nil
		p.Resources = slices.DeleteFunc(p.Resources, func(r *model.Resource) bool { return !filter.Selects(r.Group, r.Version, r.Kind) })
	}
	for _, decl := range order {
		decl.Package.Decls = append(decl.Package.Decls, decl)
		if !slices.Contains(decl.Package.Resources, decl.Resource) {
			decl.Resource = nil // only another type's field needs it
		}
	}
	api.Packages = slices.DeleteFunc(api.Packages, func(p *model.Package) bool { return len(p.Decls) == 0 })
	model.MarkPreferred(api.Resources())
}

func sortedKeys(m map[string]string) []string { return slices.Sorted(maps.Keys(m)) }
