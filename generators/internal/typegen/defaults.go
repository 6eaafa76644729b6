package typegen

import (
	"cmp"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/model"
)

// defaultsOf takes a field's own default, or else that of its type.
func defaultsOf(source *model.Field) goapi.Defaults {
	defaults := goapi.Defaults{Nullable: isNullable(source.Type)}
	if value := cmp.Or(source.Default, source.Type.Default, source.EffectiveDefault()); value != "" {
		defaults.Schema = &goapi.Default{JSON: string(value), Pos: source.Pos}
	}
	return defaults
}
