package logic

import (
	"testing"

	"github.com/crd2x/crd2x/internal/model"
)

func TestRead(t *testing.T) {
	text := &model.Type{Kind: model.String}
	object := &model.Type{Kind: model.Object, Fields: []*model.Field{
		{Name: "a", Type: text}, {Name: "b", Type: text}, {Name: "x-y", Type: text}, {Name: "namespace", Type: text},
		{Name: "type", Type: text, Required: true}, {Name: "mode", Type: text, Default: `"On"`},
		{Name: "time", Type: &model.Type{Kind: model.String, Format: "date-time"}},
	}}
	for rule, want := range map[string]string{
		"!has(self.a) || !has(self.b)":                        "or(not(has(a)), not(has(b)))",
		"!(has(self.a) && has(self.b))":                       "or(not(has(a)), not(has(b)))",
		"[has(self.a), has(self.b)].filter(x, x).size() <= 1": "count(0..1, has(a), has(b))",
		"[has(self.a), has(self.b)].exists_one(set, set)":     "count(1..1, has(a), has(b))",
		"1 == (has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0)":  "count(1..1, has(a), has(b))",
		"self.type in ['A', 'B'] ? has(self.a) : true":        `or(not(in(type, "A", "B")), has(a))`,
		"self.a != 'A'":       `and(has(a), not(in(a, "A")))`,
		"size(self.type) > 0": `not(in(type, ""))`,
		"self.mode == 'On'":   `or(not(has(mode)), in(mode, "On"))`,
		"has(self.mode)":      "true",
		"has(self.x__dash__y) || self.?__namespace__.hasValue()":   "or(has(x-y), has(namespace))",
		"has(self.a) || has(oldSelf.a)":                            "",
		"[].all(x, has(oldSelf.a)) && has(self.a)":                 "",
		"has(self.a) && self.b.startsWith('x')":                    "",
		"self.a == self.b":                                         "",
		"self.time == '2020-01-01T00:00:00Z'":                      "",
		"has(self.unknown)":                                        "",
		"has(self.a":                                               "",
		"[has(self.a), has(self.b)].exists(self, self == has(a)) ": "",
	} {
		got := ""
		if read, ok := Read(object, model.Rule{Rule: rule}); ok {
			got = read.Written.String()
		}
		if got != want {
			t.Errorf("%s gave %q, want %q", rule, got, want)
		}
	}
}
