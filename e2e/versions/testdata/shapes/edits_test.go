package shapes

import (
	"reflect"
	"testing"

	"sigs.k8s.io/yaml"

	v1 "example.com/versions/shapes/v1"
	v2 "example.com/versions/shapes/v2"
	v3 "example.com/versions/shapes/v3"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEditsThroughTheOlderVersion(t *testing.T) {
	for name, c := range map[string]struct{ stored, edited, want string }{
		"reordered":         {`items: [{value: a, extra: 1}, {value: b, extra: 2}]`, `items: [{text: b}, {text: a}]`, `items: [{value: b, extra: 2}, {value: a, extra: 1}]`},
		"first removed":     {`items: [{value: a, extra: 1}, {value: b}]`, `items: [{text: b}]`, `items: [{value: b}]`},
		"replaced":          {`items: [{value: a, extra: 1}]`, `items: [{text: b}]`, `items: [{value: b}]`},
		"edited by name":    {`items: [{name: a, extra: 1}, {name: b}]`, `items: [{name: b}, {name: a, text: c}]`, `items: [{name: b}, {name: a, value: c, extra: 1}]`},
		"twins":             {`items: [{extra: 1}, {extra: 2}]`, `items: [{text: a}, {}, {}]`, `items: [{value: a}, {extra: 1}, {extra: 2}]`},
		"a twin removed":    {`items: [{extra: 1}, {extra: 2}]`, `items: [{}]`, `items: [{}]`},
		"list removed":      {`items: [{extra: 1}]`, `{}`, `{}`},
		"map entry removed": {`byName: {a: {extra: 1}, b: {extra: 2}}`, `byName: {b: {text: c}}`, `byName: {b: {value: c, extra: 2}}`},
		"struct removed":    {`{optional: {extra: 1}, retyped: [9007199254740993]}`, `{}`, `retyped: [9007199254740993]`},
		"moved field set":   {`scaling: {bounds: {max: 5}}`, `replicas: 2`, `scaling: {bounds: {min: 2, max: 5}}`},
		"moved field unset": {`scaling: {bounds: {min: 2, max: 5}}`, `{}`, `scaling: {bounds: {max: 5}}`},
		"moved out":         {`{}`, `limits: {cpu: a, memory: b}`, `{cpu: a, limits: {memory: b}}`},
	} {
		t.Run(name, func(t *testing.T) {
			var stored, got, want v2.Thing
			must(t, yaml.UnmarshalStrict([]byte(c.stored), &stored.Spec))
			must(t, yaml.UnmarshalStrict([]byte(c.want), &want.Spec))
			var old v1.Thing
			must(t, old.ConvertFrom(&stored))
			old.Spec = v1.Spec{}
			must(t, yaml.UnmarshalStrict([]byte(c.edited), &old.Spec))
			must(t, old.ConvertTo(&got))
			if !reflect.DeepEqual(got, want) {
				text, _ := yaml.Marshal(got)
				t.Errorf("got\n%s", text)
			}
		})
	}
}

func TestDamagedAnnotationsAreDropped(t *testing.T) {
	for _, text := range []string{
		``, `{`, `null`, `[]`, `{"value":1}`, `{"fields":{"spec":null}}`, `{"fields":{"metadata":{"fields":{"name":{"value":"other"}}}}}`,
		`{"fields":{"spec":{"fields":{"retyped":{"value":"text"}}}}}`, `{"fields":{"spec":{"fields":{"items":{"items":{"a":[]}}}}}}`,
		`{"fields":{"spec":{"fields":{"cpu":{"value":"undone"}}}}}`,
	} {
		var old v1.Thing
		old.Annotations = map[string]string{"example.com/kept-v2": text}
		var got v2.Thing
		must(t, old.ConvertTo(&got))
		if !reflect.DeepEqual(got, v2.Thing{}) {
			t.Errorf("%s gives %+v", text, got)
		}
	}
}

func TestFieldsSurviveAThirdVersion(t *testing.T) {
	start := v1.Thing{Spec: v1.Spec{Old: "a", Items: []v1.Item{{Text: "b", Legacy: new(false)}}}}
	var there, back v2.Thing
	var third v3.Thing
	var end v1.Thing
	must(t, start.ConvertTo(&there))
	must(t, third.ConvertFrom(&there))
	must(t, third.ConvertTo(&back))
	must(t, end.ConvertFrom(&back))
	if !reflect.DeepEqual(start, end) {
		t.Errorf("got %+v", end)
	}
}
