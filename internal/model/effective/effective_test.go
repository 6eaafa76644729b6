package effective

import (
	"reflect"
	"testing"

	"github.com/crd2x/crd2x/internal/model"
)

func TestOf(t *testing.T) {
	named := &model.Decl{Type: &model.Type{
		Kind: model.IntOrString, Format: "int64", Enum: []model.EnumValue{{Value: "2"}, {Value: "4"}, {Value: "6"}, {Value: model.Null}},
		Constraints: &model.Constraints{Minimum: "1.0", ExclusiveMinimum: true, Maximum: "9007199254740992", MaxLength: "9", Pattern: "b", MultipleOf: "2"},
	}}
	use := &model.Type{Kind: model.Ref, Decl: named, Constraints: &model.Constraints{
		Minimum: "1", Maximum: "9007199254740993", ExclusiveMaximum: true, MaxLength: "10", Pattern: "a",
		AllOf: []*model.Check{{Enum: []model.Value{"4", "5", "6", model.Null}, Constraints: model.Constraints{MinLength: "3", Pattern: "a"}}},
	}}
	want := Constraints{
		Format: "int64", HasEnum: true, Enum: []model.EnumValue{{Value: "4"}, {Value: "6"}},
		Minimum: "1", ExclusiveMinimum: true, Maximum: "9007199254740992", MultiplesOf: []model.Value{"2"},
		MinLength: "3", MaxLength: "9", Patterns: []string{"a", "b"},
	}
	if got := Of(use); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
