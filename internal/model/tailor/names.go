package tailor

import (
	"maps"
	"slices"
	"sync"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/naming"
	"github.com/crd2x/crd2x/internal/words"
)

type pinnedPath struct {
	root *model.Decl
	path string
}

// pins answers naming's questions from the rules in Names whose paths end at an inline type.
type pins struct {
	names  map[string]string
	rules  map[pinnedPath]string
	mutex  sync.Mutex // packages are named in parallel
	report *Report
}

func newPins(api *model.API, names map[string]string, report *Report) naming.Pins {
	p := &pins{names: names, rules: map[pinnedPath]string{}, report: report}
	for _, rule := range sortedKeys(names) {
		if name := names[rule]; words.Identifier(name) != name {
			report.Matched[rule] = true
			report.Faults[rule] = diag.Errorf(diag.Pos{}, "%q is not a type name", name).As("invalid-name").Fix("use letters and digits, and start with a capital: %s", words.Identifier(name))
			continue
		}
		for _, at := range find(api, rule, false) {
			if at.field != nil {
				p.rules[pinnedPath{at.decl, at.path}] = rule
			}
		}
	}
	if len(names) == 0 {
		return nil
	}
	return p
}

func (p *pins) Name(root *model.Decl, path string) string {
	rule, ok := p.rules[pinnedPath{root, path}]
	if !ok {
		return ""
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.report.Matched[rule] = true
	return p.names[rule]
}

func (p *pins) Given() []string { return slices.Collect(maps.Values(p.names)) }

func (p *pins) Clash(root *model.Decl, path, name string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.report.Faults[p.rules[pinnedPath{root, path}]] = nameTaken(name, root.Package)
}

func nameTaken(name string, p *model.Package) diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, "another type in %s is already called %s", p.Path, name).As("name-taken").Fix("choose another name")
}

// rename applies the rules in Names that pinned no inline type: those that name a declaration, or a path to one.
func rename(api *model.API, names map[string]string, report *Report) {
	renamed := map[*model.Decl]bool{}
	for _, rule := range sortedKeys(names) {
		if report.Matched[rule] {
			continue
		}
		name := names[rule]
		places := append(find(api, rule, false), find(api, rule, true)...)
		if len(places) > 0 && !slices.ContainsFunc(places, func(at place) bool { return at.target() != nil }) {
			report.Matched[rule] = true
			report.Faults[rule] = diag.Errorf(diag.Pos{}, "%q has no type of its own to name", rule).As("invalid-name").
				Fix("only objects with fields and string enums have names; to give a field another type, use types")
		}
		for _, at := range places {
			decl := at.target()
			if decl == nil {
				continue
			}
			report.Matched[rule] = true
			if holder := holderOf(decl.Package, name); isBuiltIn(decl) {
				report.Faults[rule] = diag.Errorf(diag.Pos{}, "%s is built in, and keeps its name", decl.Name).As("invalid-name").Fix("remove the entry")
			} else if holder != nil && holder != decl || slices.ContainsFunc(decl.Package.Resources, func(r *model.Resource) bool { return r.ListName == name }) {
				report.Faults[rule] = nameTaken(name, decl.Package)
			} else {
				decl.Name, decl.Aliases = name, slices.DeleteFunc(decl.Aliases, func(alias string) bool { return alias == name })
				renamed[decl] = true
			}
		}
	}
	if len(renamed) == 0 {
		return
	}
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			decl.Type.Walk(func(t *model.Type) {
				if t.Kind == model.Ref && renamed[t.Decl] {
					t.Name = t.Decl.Name
				}
			})
		}
	}
}

// declareNamedEnums clears Derived on each string enum that the user named. Otherwise the targets that write the
// values of a derived enum inline would never show the name.
func declareNamedEnums(api *model.API, names map[string]string) {
	given := slices.Collect(maps.Values(names))
	isGiven := func(name string) bool { return slices.Contains(given, name) }
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			if decl.Type.Kind == model.String && (isGiven(decl.Name) || slices.ContainsFunc(decl.Aliases, isGiven)) {
				decl.Derived = false
			}
		}
	}
}

// target is the declaration that a place is, or that its field holds.
func (at place) target() *model.Decl {
	if at.field == nil {
		return at.decl
	}
	t := at.field.Type
	for t.Kind == model.Array || t.Kind == model.Map {
		t = t.Elem
	}
	return t.Decl
}

func holderOf(p *model.Package, name string) *model.Decl {
	for _, decl := range p.Decls {
		if decl.Name == name || slices.Contains(decl.Aliases, name) {
			return decl
		}
	}
	return nil
}
