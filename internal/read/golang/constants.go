package golang

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// addConstants gives the values of an enum the names and docs of their Go constants. A string type without an enum gets
// its constants as an open enum, which suggests them and still accepts any string.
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
			places[value] = len(s.Enum)
			s.Enum = append(s.Enum, described)
			s.OpenEnum = true
		}
	}
}
