package servers

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

func compileSpec(t *testing.T, spec string) *CRD {
	t.Helper()
	var object apiextensionsv1.CustomResourceDefinition
	err := yaml.UnmarshalStrict([]byte(`{metadata: {name: widgets.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: Widget, plural: widgets},
versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: `+spec+`}}}}]}}`), &object)
	if err != nil {
		t.Fatal(err)
	}
	return Compile(&api.Manifest{Object: &object, Locate: func(api.Place) diag.Pos { return diag.Pos{} }})
}

func rules(cel ...string) string {
	var list []string
	for _, rule := range cel {
		list = append(list, fmt.Sprintf("{rule: %q}", rule))
	}
	return "x-kubernetes-validations: [" + strings.Join(list, ", ") + "]"
}

// A new release of the modules may estimate differently, and then needs a line in release.go.
func TestNewestIsThatOfTheModules(t *testing.T) {
	text, err := os.ReadFile("../../../../go.mod")
	if err != nil || !strings.Contains(string(text), fmt.Sprintf("k8s.io/apiserver v0.%d.", int(Newest))) {
		t.Errorf("go.mod does not have the modules of %s: %v", Newest, err)
	}
}

func TestFitGivesTheLargestBounds(t *testing.T) {
	unique, matches := rules("self.all(a, self.exists_one(b, a == b))"), rules("self.matches('^[a-z]+$')")
	for _, c := range []struct{ name, spec, want string }{
		{"a list", "{type: array, items: {type: string, maxLength: 253}, " + unique + "}", "spec maxItems"},
		{"a list and its strings", "{type: array, items: {type: string}, " + unique + "}", "spec maxItems, spec.[] maxLength"},
		{"strings", "{type: array, maxItems: 100, items: {type: string}, " + unique + "}", "spec.[] maxLength"},
		{"bytes", "{type: array, maxItems: 100, items: {type: string, format: byte}, " + unique + "}", "spec.[] maxLength"},
		{"a map around the rule", "{type: object, additionalProperties: {type: string, maxLength: 64, " + matches + "}}", "spec maxProperties"},
		{"two lists around the rule", "{type: array, items: {type: array, items: {type: string, maxLength: 64, " + matches + "}}}", "spec maxItems, spec.[] maxItems"},
		{"a bound that is too loose", "{type: array, maxItems: 5000, items: {type: integer}, " + unique + "}", "spec maxItems"},
		{"an escaped name", "{type: object, properties: {a-b: {type: array, items: {type: integer}}}, " + rules("self.a__dash__b.all(a, a in self.a__dash__b)") + "}", "spec.a-b maxItems"},
		{"a minimum that leaves no room", "{type: array, minItems: 5000, items: {type: integer}, " + unique + "}", ""},
		{"a default that leaves no room", "{type: array, default: [" + strings.Repeat("1,", 300) + "], items: {type: integer}, " + rules("self.all(a, self.all(b, a in self))") + "}", ""},
		{"a size that is unknown", "{type: integer, " + rules("string(self).contains(string(self))") + "}", ""},
		{"a message", `{type: string, x-kubernetes-validations: [{rule: "self != ''", messageExpression: "self.contains(self) ? 'a' : 'b'"}]}`, "spec maxLength"},
		{"the sum", "{type: string, " + rules(slices.Repeat([]string{"self.matches('^" + strings.Repeat("a", 100) + "$')"}, 13)...) + "}", "spec maxLength"},
	} {
		t.Run(c.name, func(t *testing.T) {
			crd := compileSpec(t, c.spec)
			overruns := crd.Overruns(Newest)
			if len(overruns) != 1 || len(overruns[0].faultsWith(nil)) == 0 {
				t.Fatalf("the server should refuse it for one cost, not %v", overruns)
			}
			bounds := overruns[0].Fit()
			var got []string
			for i, bound := range bounds {
				got = append(got, strings.Join(bound.Place.Fields, ".")+" "+bound.Keyword)
				looser := slices.Clone(bounds)
				looser[i].Limit++
				if len(overruns[0].faultsWith(looser)) == 0 {
					t.Errorf("the server takes more than %v", bound)
				}
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("got %v, want %s", bounds, c.want)
			}
			if faults := overruns[0].faultsWith(bounds); len(bounds) > 0 && len(faults) > 0 {
				t.Errorf("the server refuses %v: %v", bounds, faults)
			}
		})
	}
}

func TestFitWithoutDefaultsPassesOverOnlyADefault(t *testing.T) {
	for keyword, want := range map[string]int{"default: [" + strings.Repeat("1,", 300) + "]": 1, "minItems: 5000": 0} {
		crd := compileSpec(t, "{type: array, "+keyword+", items: {type: integer}, "+rules("self.all(a, self.all(b, a in self))")+"}")
		if got := crd.Overruns(Newest)[0].FitWithoutDefaults(); len(got) != want {
			t.Errorf("%.12s: got %v, want %d bounds", keyword, got, want)
		}
	}
}

func TestUnboundedBlamesOnlyWhatCosts(t *testing.T) {
	crd := compileSpec(t, `{type: object, properties: {text: {type: string}, counted: {type: array, items: {type: string}},
bounded: {type: string, maxLength: 9}}, `+rules("self.text.contains(self.bounded) && self.counted.size() > 0")+"}")
	unbounded, ignored := crd.Costs(Newest)[0].Expressions[0].Unbounded()
	if len(unbounded) != 1 || !slices.Equal(unbounded[0].Fields, []string{"spec", "text"}) || len(ignored) > 0 {
		t.Errorf("got %v and %v, want spec.text alone", unbounded, ignored)
	}
}

func TestGapsNameTheFeature(t *testing.T) {
	for rule, want := range map[string]string{
		"isIP(self.namespace)":                 "the CEL function isIP",
		"self.namespace == ''":                 "the reserved word namespace as a field name in CEL",
		"[1].all(i, n, i < n)":                 "a CEL loop with two variables",
		"[1].last().hasValue()":                "the CEL function last",
		"[1].sortBy(n, n) == [1]":              "the CEL function sortBy",
		"semver('1.0.0').major() == 1":         "the CEL functions semver, major",
		"self.__namespace__.lowerAscii() > ''": "",
	} {
		var got string
		for _, gap := range compileSpec(t, "{type: object, properties: {namespace: {type: string}}, "+rules(rule)+"}").Gaps(30) {
			got += gap.Feature
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
}
