package lower

import (
	"reflect"
	"testing"

	"github.com/crd2x/crd2x/internal/model"
)

func TestChoicesFromRules(t *testing.T) {
	both := []string{"a", "b"}
	for rule, want := range map[string][]model.Choice{
		"(has(self.a)?1:0)+(has(self.b)?1:0) == 1":                {{Fields: both, Required: true}},
		"(has(self.b) ? 1 : 0) +\n(has(self.a) ? 1 : 0) <= 1":     {{Fields: both}},
		"[has(self.a),has(self.b)].filter(x,x==true).size() == 1": {{Fields: both, Required: true}},
		"[has(self.a),has(self.b)].filter(x,x==true).size() <= 1": {{Fields: both}},
		"(has(self.a)?1:0)+ // either\n(has(self.b)?1:0) == 1":    {{Fields: both, Required: true}},
		"(has(self.a)?1:0)+(has(self.b)?1:0) == 11":               nil,
		"has(self.a).filter(x,x==true).size() == has(1":           nil,
		"(has(self.a)?1:0)+(has(self.b)?1:0) >= 1":                nil,
		"(has(self.a)?1:0)+(has(self.b)?1:0) == 1 || self.a == 0": nil,
		"(has(self.a)?1:0)+(has(self.nullable)?1:0) == 1":         nil,
	} {
		object := &model.Type{Kind: model.Object, Constraints: &model.Constraints{Rules: []model.Rule{{Rule: rule}}}}
		for _, name := range []string{"a", "b", "nullable"} {
			object.Fields = append(object.Fields, &model.Field{Name: name, Type: &model.Type{Kind: model.Integer, Nullable: name == "nullable"}})
		}
		if got := choices(object); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %v, want %v", rule, got, want)
		}
	}
}
