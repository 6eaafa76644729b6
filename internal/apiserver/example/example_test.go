package example

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/model"
)

// The API server's own verdict on examples is tested in e2e/docs.

func TestPatternSamples(t *testing.T) {
	for _, c := range []struct {
		pattern     string
		least, most int
		want        string
	}{
		{`^[A-Z]{2}-\d{3}$`, 1, 99, "AA-111"},
		{`^(ab)+$`, 5, 99, "ababab"},
		{`^(x|longer)$`, 2, 99, "longer"},
		{`^\p{Greek}$`, 1, 1, "Ͱ"},
		{`@`, 3, 99, "@aa"},
		{`\Av[^a-z]\z`, 1, 99, "v1"},
		{`^a{5}$`, 1, 4, ""},
		{`a^`, 1, 99, ""},
		{`(`, 1, 99, ""},
	} {
		if got := new(Maker).newBuilder(true).sample(sampling{c.pattern, c.least, c.most, 0}); got != c.want {
			t.Errorf("the sample of %s is %q, want %q", c.pattern, got, c.want)
		}
	}
}

func manifestOf(spec *model.Type) Manifest {
	root := &model.Type{Kind: model.Object, Fields: []*model.Field{{Name: "spec", Type: spec, Required: true}}}
	return new(Maker).Manifest(&model.Resource{Decl: &model.Decl{Type: root}})
}

func TestWhatCannotBeFoundIsMarked(t *testing.T) {
	rule := model.Rule{Rule: "self.split('').sum() == 'never'", Message: "must be\nblessed"}
	got := manifestOf(&model.Type{Kind: model.String, Constraints: &model.Constraints{Rules: []model.Rule{rule}}})
	if want := "spec: example # fill in: must be blessed"; got.YAML() != want || !got.Incomplete {
		t.Errorf("got %+v, want %s", got, want)
	}
}

func TestRecursionEnds(t *testing.T) {
	limb := &model.Decl{Name: "Limb", Package: &model.Package{}}
	ref := &model.Type{Kind: model.Ref, Decl: limb}
	limb.Type = &model.Type{Kind: model.Object, Fields: []*model.Field{
		{Name: "forks", Type: &model.Type{Kind: model.Array, Elem: ref}, Required: true}, {Name: "next", Type: ref},
	}}
	if got := manifestOf(ref); got.YAML() != "spec:\n  forks: []" || got.Incomplete {
		t.Errorf("got %+v", got)
	}
	limb.Type.Fields[1].Required = true
	if got := manifestOf(ref); !strings.Contains(got.YAML(), "next: {} # fill in: needs forks; needs next") {
		t.Errorf("got %+v", got)
	}
}

// Forty levels that each require the next twice have a trillion leaves.
func TestSharedTypesDoNotExplode(t *testing.T) {
	inner := &model.Type{Kind: model.String}
	for i := range 40 {
		object := &model.Type{Kind: model.Object, Fields: []*model.Field{{Name: "a", Type: inner, Required: true}, {Name: "b", Type: inner, Required: true}}}
		inner = &model.Type{Kind: model.Ref, Decl: &model.Decl{Name: fmt.Sprint("T", i), Type: object}}
	}
	if got := manifestOf(inner); !got.Incomplete || len(got.Lines) > 2*maxEffort/holderEffort {
		t.Errorf("got %d lines, incomplete: %v", len(got.Lines), got.Incomplete)
	}
}
