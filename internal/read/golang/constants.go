package golang

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// addConstants names and describes the values of an enum. A string without an enum offers its constants, and stays open.
func (c *converter) addConstants(s *schema.Schema, name *types.TypeName) {
	base := c.resolved(s)
	offers := len(s.Enum) == 0 && base.Type == "string" && (len(base.Enum) == 0 || base.OpenEnum)
	if name.IsAlias() || len(s.Enum) == 0 && !offers {
		return
	}
	places := make(map[schema.Value]int, len(s.Enum))
	for i, v := range slices.Backward(s.Enum) {
		places[v.Value] = i
	}
	for _, k := range c.program.Constants(name) {
		value := schema.Value(k.Val().ExactString())
		if k.Val().Kind() == constant.String {
			value = schema.StringValue(constant.StringVal(k.Val()))
		}
		i, isListed := places[value]
		switch described := (schema.EnumValue{Value: value, GoName: k.Name(), Description: k.Doc}); {
		case !k.Exported():
		case isListed && s.Enum[i].GoName == "":
			s.Enum[i] = described
		case !isListed && offers && value.IsString():
			places[value], s.Enum, s.OpenEnum = len(s.Enum), append(s.Enum, described), true
		}
	}
}
