package suite

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/apiserver/example"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/lower"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/yamltext"
)

// Draft is a suite to start from.
type Draft struct {
	CRDName string
	Text    []byte
	// Incomplete means that no valid object was found, so that the case fails until the user fills it in.
	Incomplete bool
}

const draftLayout = `name: %s
crdName: %s
tests:
  onCreate:
    - name: accepts a valid object
      initial: |
%s`

// NewDraft writes a first suite for the kind that a selector names, as --only does.
func NewDraft(served *check.API, selector string) (Draft, diag.List) {
	chosen, diags := choose(served, selector)
	if chosen == nil {
		return Draft{}, diags
	}
	crd, diags := served.Kinds[schema.GroupKind{Group: chosen.Group, Kind: chosen.Kind}].Manifest()
	if crd == nil {
		return Draft{}, diags
	}
	resource, diags := compile(crd.Object, chosen.Version, chosen.Pos)
	if resource == nil {
		return Draft{}, diags
	}
	initial := new(example.Maker).Manifest(chosen).YAML()
	text := fmt.Sprintf(draftLayout, yamltext.Block(chosen.Kind), yamltext.Block(resource.CRD.Name), indented(initial))
	var manifest apiserver.Object
	if err := yaml.Unmarshal([]byte(initial), &manifest); err != nil {
		return Draft{}, diag.List{diag.Errorf(chosen.Pos, "cannot make an example of %s: %v", chosen.Kind, err).As("no-example").Fix("write the suite by hand")}
	}
	verdict := create(manifest)(resource)
	if len(verdict.Errors) == 0 {
		text += "      expected: |\n" + indented(string(toYAML(withoutAssignedMetadata(verdict.Stored))))
	}
	return Draft{CRDName: resource.CRD.Name, Text: []byte(text), Incomplete: len(verdict.Errors) > 0}, nil
}

// choose finds the preferred one among the versions that match. It is nil unless they are all of one kind.
func choose(served *check.API, selector string) (*model.Resource, diag.List) {
	lowered, diags := lower.API(served.Snapshot.Packages)
	if diags.HasErrors() {
		return nil, diags
	}
	tailor.Apply(lowered, tailor.Rules{})
	var chosen *model.Resource
	var all, matched []string
	for _, r := range lowered.Resources() {
		if !slices.ContainsFunc(served.Snapshot.CRDs, func(crd *api.CRD) bool { return crd.Group == r.Group && crd.Kind == r.Kind }) {
			continue
		}
		all = append(all, r.Kind)
		if tailor.Matches(selector, r.Group, r.Version, r.Kind) || selector == r.Plural+"."+r.Group {
			matched = append(matched, r.Plural+"."+r.Group)
			if chosen == nil || r.Preferred {
				chosen = r
			}
		}
	}
	slices.Sort(matched)
	matched = slices.Compact(matched)
	switch len(matched) {
	case 0:
		return nil, diag.List{diag.Errorf(diag.Pos{}, "the API has no custom resource %s", selector).As("unknown-kind").
			Fix("%s", diag.DidYouMean(selector, all, "name a kind, and give its CRD or Go package with --api"))}
	case 1:
		return chosen, nil
	}
	return nil, diag.List{diag.Errorf(diag.Pos{}, "%s matches several kinds", selector).As("ambiguous-kind").Fix("name one of %s", strings.Join(matched, ", "))}
}

func indented(text string) string {
	var block strings.Builder
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		block.WriteString("        " + line + "\n")
	}
	return block.String()
}
