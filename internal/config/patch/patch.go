// Package patch reads the changes that a config makes to CRDs, and applies them.
package patch

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// Set is the changes of one output, read and checked.
type Set struct {
	labels, annotations []setting
	patches             []patch
	webhook             *webhook
	// Expressions are those of Helm in the changes.
	Expressions Expressions
}

// setting is one label or annotation.
type setting struct {
	key, value string
	pos        diag.Pos
}

// patch is a merge patch or a JSON patch.
type patch struct {
	node yamldoc.Node
	// json is the patch as it is applied.
	json []byte
	// only are its selectors. name is the CRD that a patch file names, or "".
	only []yamldoc.Node
	name string
}

func (p patch) isMerge() bool { return p.node.Kind() == yamldoc.Mapping }

func (p patch) selects(crd *api.CRD) bool {
	if p.name != "" {
		return p.name == nameOf(crd)
	}
	return len(p.only) == 0 || slices.ContainsFunc(p.only, func(selector yamldoc.Node) bool { return matches(selector.Text(), crd) })
}

func nameOf(crd *api.CRD) string { return crd.Versions[0].Resource.Plural + "." + crd.Group }

// matches reports whether a selector is the CRD's name, or selects one of its versions.
func matches(selector string, crd *api.CRD) bool {
	return selector == nameOf(crd) || slices.ContainsFunc(crd.Versions, func(v *schema.Definition) bool {
		return tailor.Matches(selector, crd.Group, v.Resource.Version, crd.Kind)
	})
}

// Patches reports whether a patch or the conversion webhook is for the CRD.
func (s *Set) Patches(crd *api.CRD) bool {
	return s.webhook.selects(crd) || slices.ContainsFunc(s.patches, func(p patch) bool { return p.selects(crd) })
}

// SetsMetadata reports whether there are labels or annotations for every CRD.
func (s *Set) SetsMetadata() bool { return len(s.labels)+len(s.annotations) > 0 }

// Unmatched reports each selector and patch file that fits none of an output's CRDs.
func (s *Set) Unmatched(crds []*api.CRD) (diags diag.List) {
	var names, kinds []string
	for _, crd := range crds {
		names = append(names, nameOf(crd))
		kinds = append(kinds, crd.Kind)
	}
	report := func(pos diag.Pos, text string) {
		diags.Add(diag.Errorf(pos, "the patch is for %q, which matches no CRD of this output", text).As("unmatched-patch").
			Fix("%s", diag.DidYouMean(text, slices.Concat(kinds, names), "name a CRD that the output writes, or remove the patch")))
	}
	for _, p := range s.patches {
		if p.name != "" && !slices.Contains(names, p.name) {
			report(p.node.Locate("metadata", "name"), p.name)
		}
		for _, selector := range p.only {
			if !slices.ContainsFunc(crds, func(crd *api.CRD) bool { return matches(selector.Text(), crd) }) {
				report(selector.Pos(), selector.Text())
			}
		}
	}
	return diags
}
