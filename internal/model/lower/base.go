package lower

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// flattened writes a schema's Base into it.
func (l *lowering) flattened(use *schema.Schema) *schema.Schema {
	if use.Base == nil {
		return use
	}
	base := l.flattened(use.Base)
	if use.Type != "" || use.IntOrString { // no longer the type that it names
		base = l.target(base)
	}
	s := *base
	s.Description, s.Pos, s.Go = use.Description, use.Pos, use.Go
	s.Source, s.Type, s.Format, s.Default = cmp.Or(use.Source, s.Source), cmp.Or(use.Type, s.Type), cmp.Or(use.Format, s.Format), cmp.Or(use.Default, s.Default)
	s.Nullable, s.IntOrString = s.Nullable || use.Nullable, s.IntOrString || use.IntOrString
	s.PreserveUnknownFields, s.EmbeddedResource = s.PreserveUnknownFields || use.PreserveUnknownFields, s.EmbeddedResource || use.EmbeddedResource
	if len(use.Enum) > 0 {
		s.Enum, s.OpenEnum = use.Enum, use.OpenEnum
	}
	s.Constraints = combined(s.Constraints, use.Constraints)
	return &s
}

// combined demands what both do. Where both set a bound or a pattern, that of the base goes under allOf.
func combined(base, use *model.Constraints) *model.Constraints {
	if base == nil || use == nil {
		return cmp.Or(use, base)
	}
	both, rest := *use, model.Constraints{}
	for field, value := range reflect.ValueOf(*base).Fields() {
		switch own := reflect.ValueOf(&both).Elem().FieldByIndex(field.Index); {
		case own.IsZero():
			own.Set(value)
		case isBound(field.Name) && !value.IsZero() && !value.Equal(own):
			reflect.ValueOf(&rest).Elem().FieldByIndex(field.Index).Set(value)
		}
	}
	both.Rules = slices.Concat(base.Rules, use.Rules)
	if !reflect.ValueOf(rest).IsZero() {
		both.AllOf = append(slices.Clip(both.AllOf), &model.Check{Constraints: rest})
	}
	return &both
}

func isBound(field string) bool {
	return strings.HasPrefix(field, "Min") || strings.HasPrefix(field, "Max") || field == "MultipleOf" || field == "Pattern"
}

func distinctValues(enum []model.EnumValue) []model.EnumValue {
	seen := make(map[model.Value]bool, len(enum))
	return slices.DeleteFunc(slices.Clone(enum), func(v model.EnumValue) bool {
		isRepeat := seen[v.Value]
		seen[v.Value] = true
		return isRepeat
	})
}

func withoutMinProperties(c model.Constraints) *model.Constraints {
	c.MinProperties = ""
	if reflect.ValueOf(c).IsZero() {
		return nil
	}
	return &c
}
