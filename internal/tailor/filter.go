package tailor

import (
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
)

// Filter chooses kinds. A selector is a group, a version or a kind, or several of them in that order with slashes
// between, and may hold * and ?. Letter case does not matter.
type Filter struct{ Only, Exclude []string }

// Selects reports whether a version of a kind is chosen.
func (f Filter) Selects(group, version, kind string) bool {
	matches := func(selector string) bool { return Matches(selector, group, version, kind) }
	return (len(f.Only) == 0 || slices.ContainsFunc(f.Only, matches)) && !slices.ContainsFunc(f.Exclude, matches)
}

// Matches reports whether one selector fits a version of a kind.
func Matches(selector, group, version, kind string) bool {
	if group == "" {
		group = "core"
	}
	parts := strings.Split(strings.ToLower(selector), "/")
	for _, name := range []string{group, version, kind} {
		if len(parts) > 0 {
			if ok, _ := path.Match(parts[0], strings.ToLower(name)); ok {
				parts = parts[1:]
			}
		}
	}
	return len(parts) == 0
}

// Selectable lists the group, version and name of everything that a filter can choose.
func Selectable(api *model.API) [][3]string {
	var all [][3]string
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			if r := decl.Resource; r != nil {
				all = append(all, [3]string{r.Group, r.Version, r.Kind})
			} else if decl.Root && p.Path != model.MetaPath {
				all = append(all, [3]string{p.Group, p.Version, decl.Name})
			}
		}
	}
	return all
}
