package tailor

import (
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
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

// MaySelect is like Selects, but takes "" for a version that is not known yet. It then tries each version that a
// selector names.
func (f Filter) MaySelect(group, version, kind string) bool {
	if version == "" {
		for part := range strings.SplitSeq(strings.Join(f.Only, "/"), "/") {
			if isVersion, _ := path.Match("[vV][0-9*?]*", part); isVersion && f.Selects(group, part, kind) {
				return true
			}
		}
	}
	return f.Selects(group, version, kind)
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

// Unmatched reports a selector that fits none of some kinds. The caller knows its position.
func Unmatched(selector string, kinds []schema.GroupVersionKind) (fault diag.Diagnostic, isUnmatched bool) {
	var words []string
	for _, k := range kinds {
		if Matches(selector, k.Group, k.Version, k.Kind) {
			return fault, false
		}
		words = append(words, k.Group, k.Version, k.Kind)
	}
	return diag.Errorf(diag.Pos{}, "no group, version or kind matches %q", selector).As("unmatched-selector").
		Fix("%s", diag.DidYouMean(selector, words, "write a group, version or kind, or group/version/Kind")), true
}

// Selectable lists the group, version and name of everything that a filter can choose.
func Selectable(api *model.API) []schema.GroupVersionKind {
	var all []schema.GroupVersionKind
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			if r := decl.Resource; r != nil {
				all = append(all, r.GroupVersionKind())
			} else if decl.Root && p.Path != model.MetaPath {
				all = append(all, schema.GroupVersionKind{Group: p.Group, Version: p.Version, Kind: decl.Name})
			}
		}
	}
	return all
}
