package celproof

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/internal/apiserver"
)

// randomRules makes random rules and objects for the schemas of the table test.
type randomRules struct{ *rand.Rand }

func (d randomRules) pick(options ...string) string { return options[d.IntN(len(options))] }

func (d randomRules) comparison() string { return d.pick(" < ", " <= ", " == ", " != ", " >= ", " > ") }

func (d randomRules) number() string {
	return d.pick("0", "1", "2", "3", "self.low", "self.high", "self.port", "oldSelf.port", "self.?low.orValue(1)", "size(self.name)",
		"self.port - size(self.rules)",
		"size(self.rules)", "self.rules.filter(r, "+d.itemCondition(false)+").size()", "(has(self.low) ? 1 : 0) + (self.flag ? 1 : 0)")
}

func (d randomRules) text() string {
	return d.pick("'a'", "'A'", "''", "self.mode", "self.name", "oldSelf.name", "self.level", "self.note", "self.labels.a", "self.tls.cert",
		"self.?tls.secret.orValue('a')", "self.rules[0].kind", "self.name.substring(2)")
}

func (d randomRules) itemCondition(isNew bool) string {
	options := []string{"has(r.weight)", "r.weight > 0", "r.weight >= 0", "r.kind == 'A'", "r.kind != 'C'", "r.tags.all(t, size(t) < 4)",
		"'a' in r.tags", "self.rules.exists_one(o, o.kind == r.kind)", "self.rules.exists(o, o.weight > r.weight)"}
	if isNew {
		options = append(options, "!has(r.fresh)", "r.fresh == 'a'")
	}
	return d.pick(d.pick(options...), d.pick(options...)+d.pick(" || ", " && ")+d.pick(options...))
}

func (d randomRules) condition(isNew bool) string {
	fields := strings.Fields("low high name note level labels labels.a tls tls.cert tls.secret rules extra flag")
	if isNew {
		fields = append(fields, "fresh", "filled", "extra.fresh", "tls.fresh")
	}
	return d.pick(
		"has(self."+d.pick(fields...)+")", "has("+d.pick("self.", "oldSelf.")+d.pick(fields...)+")",
		d.number()+d.comparison()+d.number(), d.text()+d.pick(" == ", " != ")+d.text(),
		d.text()+d.pick(" in ['A', 'B']", ".startsWith('a')", ".matches('^[a-z]*$')"),
		"self.rules."+d.pick("all", "exists", "exists_one")+"(r, "+d.itemCondition(isNew)+")",
		d.pick("self.flag", "self == oldSelf", "self.?tls == oldSelf.?tls", "self.labels.all(k, self.labels[k] != 'b')",
			"self.ratio > 0.5", "self.wait < duration('1m')", "[has(self.low), self.high > 1].exists_one(x, x)"),
	)
}

// rule joins conditions, most of them from a few that come up again, so that old rules bear on new ones.
func (d randomRules) rule(common []string, isNew bool, depth int) string {
	if depth == 0 {
		return d.pick("", "", "!") + "(" + d.pick(d.pick(common...), d.pick(common...), d.condition(isNew)) + ")"
	}
	a, b, c := d.rule(common, isNew, depth-1), d.rule(common, isNew, d.IntN(depth)), d.rule(common, isNew, 0)
	return "(" + d.pick(a+" || "+b, a+" || "+b, a+" && "+b, a+" == "+b, c+" ? "+a+" : "+b) + ")"
}

func (d randomRules) object(t *testing.T) apiserver.Object {
	t.Helper()
	maybe := func(key string, values ...string) string {
		return d.pick("", fmt.Sprintf(",%q:%s", key, d.pick(values...)))
	}
	entry := func() string {
		return `{"kind":` + d.pick(`"A","weight":1`, `"B"`, `"B","weight":0`, `"B","weight":2`) + maybe("tags", `[]`, `["a"]`, `["b","a"]`) + "}"
	}
	spec := `"mode":` + d.pick(`"A"`, `"B"`) + `,"port":` + d.pick("1", "2", "3") + maybe("low", "0", "1", "2") + maybe("high", "1", "2", "3") +
		maybe("flag", "true") + maybe("name", `"a"`, `"bc"`) + maybe("note", "null", `"a"`) + maybe("level", `"a"`, `""`) + maybe("ratio", "0.5", "1") +
		maybe("wait", `"1s"`, `"1m"`) + maybe("labels", `{}`, `{"a":"a"}`, `{"b":"b"}`) + maybe("extra", `{}`, `{"fresh":"a"}`) +
		maybe("tls", `{"cert":"a"}`, `{"secret":"A"}`) + maybe("rules", "[]", "["+entry()+"]", "["+entry()+","+entry()+"]")
	var object apiserver.Object
	text := `{"apiVersion":"example.com/v1","kind":"Vm","metadata":{"name":"a"},"spec":{` + spec + "}}"
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func resourceOf(t *testing.T, spec *schema) *apiserver.Resource {
	t.Helper()
	version := apiextensionsv1.CustomResourceDefinitionVersion{Name: "v1", Served: true, Storage: true, Schema: &apiextensionsv1.CustomResourceValidation{
		OpenAPIV3Schema: &schema{Type: "object", Properties: map[string]schema{"spec": *spec}},
	}}
	resource, err := apiserver.NewResource(&apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: "example.com", Scope: apiextensionsv1.ClusterScoped, Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Vm", Plural: "vms"},
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{version},
	}}, &version)
	if err != nil {
		t.Fatal(err)
	}
	return resource
}

func TestProvedRulesPassTheServer(t *testing.T) {
	d := randomRules{rand.New(rand.NewPCG(1, 2))}
	judged := 0
	for range 12 {
		common := []string{d.condition(false), d.condition(false), d.condition(false)}
		oldRule := d.rule(common, false, d.IntN(3))
		before, after := schemas(t, oldRule)
		for range 30 {
			if rule := ruleOf(d.rule(common, true, d.IntN(3))); Holds(rule, before, after) {
				after.XValidations = append(after.XValidations, rule)
			}
		}
		was, is := resourceOf(t, before), resourceOf(t, after)
		var previous apiserver.Object
		for range 40 {
			object := d.object(t)
			if len(was.Create(runtime.DeepCopyJSON(object)).Errors) > 0 {
				continue
			}
			refusals := is.Create(runtime.DeepCopyJSON(object)).Errors
			update := func(r *apiserver.Resource, from apiserver.Object) apiserver.Verdict {
				stored, _ := r.Read(runtime.DeepCopyJSON(from))
				return r.Update(runtime.DeepCopyJSON(object), stored)
			}
			for _, from := range []apiserver.Object{previous, object} {
				if from != nil && len(update(was, from).Errors) == 0 {
					refusals = append(refusals, update(is, from).Errors...)
					judged += len(after.XValidations)
				}
			}
			if len(refusals) > 0 {
				t.Fatalf("under %s\n%v\nafter %v\nis refused: %v", oldRule, object, previous, refusals)
			}
			previous = object
		}
	}
	if judged < 500 {
		t.Errorf("only %d proved rules were judged on updates", judged)
	}
}
