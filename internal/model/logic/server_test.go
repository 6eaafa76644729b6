package logic

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/crd2x/crd2x/internal/model"
)

// sample is a field of the random objects: its key, its name in rules, and the values that it takes.
type sample struct {
	key, name string
	kind      model.Kind
	values    []model.Value
}

var samples = []sample{
	{"type", "type", model.String, []model.Value{`"A"`, `"B"`, `"C"`}},
	{"x-y", "x__dash__y", model.String, []model.Value{`""`, `"A"`, `"é"`}},
	{"namespace", "__namespace__", model.String, []model.Value{`""`, `"B"`}},
	{"on", "on", model.Boolean, []model.Value{"true", "false"}},
	{"n", "n", model.Integer, []model.Value{"0", "1", "-2"}},
}

type maker struct{ *rand.Rand }

func pick[T any](m maker, all ...T) T { return all[m.IntN(len(all))] }

func (m maker) test() string {
	s, text := pick(m, samples...), pick(m, samples[:3]...)
	a, b, equals := pick(m, s.values...), pick(m, s.values...), pick(m, "==", "!=")
	return pick(m,
		"has(self."+s.name+")", "has(self."+s.name+")", "self.?"+s.name+".hasValue()", "self.on",
		fmt.Sprintf("self.%s %s %s", s.name, equals, a),
		fmt.Sprintf("%s %s self.%s", a, equals, s.name),
		fmt.Sprintf("self.%s in [%s, %s]", s.name, a, b),
		fmt.Sprintf("self.?%s.orValue(%s) %s %s", s.name, a, equals, b),
		fmt.Sprintf("(has(self.%[1]s) ? self.%[1]s : %s) %s %s", s.name, a, equals, b),
		fmt.Sprintf("size(self.%s) %s", text.name, pick(m, "== 0", "> 0", "!= 0", ">= 1", "< 1")),
	)
}

func (m maker) rule(depth int) string {
	if depth == 0 {
		return m.test()
	}
	part := func() string { return "(" + m.rule(m.IntN(depth)) + ")" }
	a, b, c := part(), part(), part()
	list, bound := fmt.Sprintf("[%s, %s, %s]", a, b, c), fmt.Sprint(pick(m, " == ", " != ", " <= ", " < ", " > ", " >= "), m.IntN(4))
	return pick(m,
		"!"+a, a+" && "+b, a+" || "+b, "!"+a+" || "+b, a+" ? "+b+" : "+c, a+" ? "+b+" : true", a+pick(m, " == ", " != ")+b,
		list+pick(m, ".exists_one(x, x)", ".exists(x, !x)", ".all(x, x)", ".exists(x, x && self.on)"),
		list+".filter(x, "+pick(m, "x", "x == true", "!x")+").size()"+bound,
		fmt.Sprintf("(%s ? 1 : 0) + (%s ? 0 : 1) + (%s ? 1 : 0)%s", a, b, c, bound),
	)
}

// object makes the same random object as a model and as the server's schema.
func (m maker) object(t *testing.T, rule string) (*model.Type, *structural.Structural) {
	object, schema := &model.Type{Kind: model.Object}, &structural.Structural{Properties: map[string]structural.Structural{}}
	schema.Type, schema.XValidations = "object", apiextensionsv1.ValidationRules{{Rule: rule}}
	for _, s := range samples {
		f := &model.Field{Name: s.key, Required: m.IntN(6) == 0, Type: &model.Type{Kind: s.kind, Nullable: m.IntN(4) == 0}}
		property := structural.Structural{Generic: structural.Generic{Type: string(s.kind), Nullable: f.Type.Nullable}}
		if m.IntN(4) == 0 {
			f.Default = pick(m, s.values...)
			property.Default.Object = decode(t, f.Default)
		}
		if s.key == "type" {
			for _, v := range s.values {
				f.Type.Enum = append(f.Type.Enum, model.EnumValue{Value: v})
			}
		}
		object.Fields, schema.Properties[s.key] = append(object.Fields, f), property
	}
	return object, schema
}

func (m maker) fields(object *model.Type) map[string]model.Value {
	fields := map[string]model.Value{}
	for i, f := range object.Fields {
		switch {
		case f.Type.Nullable && m.IntN(4) == 0:
			fields[f.Name] = model.Null
		case f.MustWrite() || m.IntN(5) < 3:
			fields[f.Name] = pick(m, samples[i].values...)
		}
	}
	return fields
}

func decode(t *testing.T, v model.Value) (decoded any) {
	if err := kubejson.Unmarshal([]byte(v), &decoded); err != nil {
		t.Fatal(err)
	}
	return decoded
}

func inCases(object *model.Type, f Formula, cases []Case, fields map[string]model.Value) bool {
	point := Case{}
	for _, name := range f.Fields() {
		point[name] = []model.Value{Other}
		if slices.Contains(States(object.Field(name), f), fields[name]) {
			point[name] = []model.Value{fields[name]}
		}
	}
	return slices.ContainsFunc(cases, func(c Case) bool { return c.Covers(point) })
}

func TestFormulasAndCasesAgreeWithTheServer(t *testing.T) {
	const rules = 150
	m, understood, verdicts := maker{rand.New(rand.NewPCG(1, 0))}, 0, map[bool]int{}
	for range rules {
		source := m.rule(1 + m.IntN(3))
		object, schema := m.object(t, source)
		rule, ok := Read(object, model.Rule{Rule: source})
		if !ok {
			continue
		}
		understood++
		cases, hasCases := Cases(object, rule.Written, 1000)
		validator := cel.NewValidator(schema, false, celconfig.PerCallLimit)
		for range 30 {
			written, value := m.fields(object), map[string]any{}
			for key, v := range written {
				value[key] = decode(t, v)
			}
			defaulting.Default(value, schema)
			stored := maps.Clone(written)
			for key, v := range value {
				text, _ := json.Marshal(v) // it was decoded from JSON
				stored[key] = model.Value(text)
			}
			faults, _ := validator.Validate(t.Context(), nil, schema, value, nil, celconfig.RuntimeCELCostBudget)
			want := len(faults) == 0
			verdicts[want]++
			if !want && strings.Contains(faults[0].Detail, "compile") {
				t.Fatalf("%s: %v", source, faults)
			}
			if rule.Written.Holds(written) != want || rule.Stored.Holds(stored) != want || hasCases && inCases(object, rule.Written, cases, written) != want {
				t.Fatalf("%s on %v, stored as %v: the server says %v\nwritten: %s\nstored: %s\ncases: %v", source, written, stored, faults, rule.Written, rule.Stored, cases)
			}
		}
	}
	t.Logf("%d of %d rules understood; verdicts: %v", understood, rules, verdicts)
	if understood < rules*9/10 || min(verdicts[true], verdicts[false]) < rules*5 {
		t.Error("too few rules were understood, or too few objects passed or failed")
	}
}
