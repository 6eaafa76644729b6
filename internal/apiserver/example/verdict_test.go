package example

import (
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/model"
)

func ruled(t model.Type, rules ...string) *model.Type {
	t.Constraints = &model.Constraints{}
	for _, rule := range rules {
		t.Constraints.Rules = append(t.Constraints.Rules, model.Rule{Rule: rule, Message: "refused"})
	}
	return &t
}

func required(name string, t *model.Type) *model.Field {
	return &model.Field{Name: name, Type: t, Required: true}
}

func objectOf(fields ...*model.Field) model.Type {
	return model.Type{Kind: model.Object, Fields: fields}
}

func TestRulesAreJudgedAsOnTheServer(t *testing.T) {
	text := model.Type{Kind: model.String}
	labels := &model.Type{Kind: model.Map, Elem: &text}
	pair := new(objectOf(required("name", &text), required("labels", labels)))
	one := objectOf(&model.Field{Name: "a", Type: &text}, &model.Field{Name: "b", Type: &text})
	differing := ruled(model.Type{Kind: model.Array, Elem: &one}, "self.size() == 2 && self[0] != self[1]")
	differing.Constraints.Example = `[{"a":"x"},{"b":"x"}]`
	for name, c := range map[string]struct {
		spec       *model.Type
		incomplete bool
	}{
		"a fault of type that no run reaches": {ruled(text, "true || self > 1"), true},
		"a transition":                        {ruled(text, "self != oldSelf"), false},
		"oldSelf in a string":                 {ruled(text, "self == 'oldSelf' && false"), true},
		"a hidden field":                      {ruled(objectOf(required("name", &text)), "!has(self.hidden) || self.hidden > 1"), false},
		"a replaced type":                     {ruled(objectOf(&model.Field{Name: "own", Type: &model.Type{Kind: model.Custom}}), "!has(self.own) || self.own > 1"), false},
		"objects that compare equal":          {ruled(objectOf(required("a", pair)), "self.a == self.a && self.a.labels.all(k, k != '')"), false},
		"objects of two places":               {ruled(objectOf(required("a", pair), required("b", pair)), "self.a == self.b"), true},
	} {
		if got := manifestOf(c.spec); got.Incomplete != c.incomplete {
			t.Errorf("%s: got\n%s", name, got.YAML())
		}
	}
	if got, want := manifestOf(differing).YAML(), "spec:\n  - a: x\n  - b: x"; got != want {
		t.Errorf("items that differ only in their keys: got\n%s\nwant\n%s", got, want)
	}
}

func TestTheWholeManifestIsCreated(t *testing.T) {
	text := &model.Type{Kind: model.String}
	root := objectOf(required("metadata", new(objectOf(required("name", text)))), required("status", text))
	root.IsResource = true
	r := &model.Resource{Decl: &model.Decl{Type: &root}}
	if got := new(Maker).Manifest(r); got.Incomplete {
		t.Errorf("got\n%s", got.YAML())
	}
	r.Status = true // the server drops the status of a new object, and then misses it
	if got := new(Maker).Manifest(r); !strings.HasPrefix(got.YAML(), "# fill in: status: Required value\n") {
		t.Errorf("got\n%s", got.YAML())
	}
}

func TestCostlySchemasEndInFillIn(t *testing.T) {
	nested := &model.Type{Kind: model.String, Constraints: &model.Constraints{MinLength: "100"}}
	for range 3 {
		nested = &model.Type{Kind: model.Array, Elem: nested, Constraints: &model.Constraints{MinItems: "100"}}
	}
	pattern := "^" + strings.Repeat("(a?){1000}", 20) + "$"
	for name, spec := range map[string]*model.Type{
		"lists":   nested,
		"pattern": {Kind: model.String, Constraints: &model.Constraints{MinLength: "500", Pattern: pattern}},
		"rule":    ruled(model.Type{Kind: model.Integer}, strings.Repeat("[1,2,3,4,5,6,7,8,9].all(x, ", 9)+"self != x + 100"+strings.Repeat(")", 9)),
	} {
		t.Run(name, func(t *testing.T) {
			if got := manifestOf(spec); !got.Incomplete || !strings.Contains(got.YAML(), "# fill in: ") || len(got.YAML()) > maxEffort*bytesPerEffort {
				t.Errorf("got %d lines, incomplete: %v", len(got.Lines), got.Incomplete)
			}
		})
	}
}

// A loop over a map that ends early costs more or less by the order of the keys.
func TestEffortIsTheSameInEveryRun(t *testing.T) {
	labels := ruled(model.Type{Kind: model.Map, Elem: &model.Type{Kind: model.String}}, "self.exists(k, k == 'key7')")
	labels.Constraints.MinProperties = "20"
	left, maker := map[int]bool{}, new(Maker)
	for range 10 {
		b := maker.newBuilder(true)
		b.build(place{shape: b.shapeOf(labels)})
		left[b.effort] = true
	}
	if len(left) != 1 {
		t.Errorf("the effort left varies: %v", left)
	}
}
