package conversion

import (
	"net/url"
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
)

// keptView describes a version to the generated convertKeeping, which finds at run time what a conversion loses.
type keptView struct {
	Variable, Annotation string
	ListKeys             []listKeys
}

// listKeys are the fields that identify the items of the lists whose path fits Pattern.
type listKeys struct {
	Pattern string
	Keys    []string
}

func keptViewOf(variable string, version *schema.Definition, snapshot *api.Snapshot) keptView {
	view := keptView{Variable: variable, Annotation: version.Resource.Group + "/kept-" + version.Resource.Version}
	snapshot.WalkValues(version, func(value api.Value) bool {
		i := slices.IndexFunc(value.Chain, func(s *schema.Schema) bool { return s.Constraints != nil && len(s.Constraints.ListMapKeys) > 0 })
		if i >= 0 {
			view.ListKeys = append(view.ListKeys, listKeys{pathPattern(value.Fields), value.Chain[i].Constraints.ListMapKeys})
		}
		return !slices.Equal(value.Fields, []string{"metadata"})
	})
	return view
}

func pathPattern(fields []string) (pattern string) {
	for _, field := range fields {
		if field == api.Element {
			pattern += "/*"
		} else {
			pattern += "/" + url.PathEscape(field)
		}
	}
	return pattern
}

// handleGap returns the engine's handler for keepFields. It accepts a gap if every generated conversion that uses the
// type keeps the lost fields in an annotation.
func (plan *hubPlan) handleGap() func(*function, gap) (string, bool) {
	kept := plan.reachableTypes(func(s *spoke) bool { return s.keeps })
	unkept := plan.reachableTypes(func(s *spoke) bool { return !s.keeps && (!s.HasMethod("ConvertTo") || !s.HasMethod("ConvertFrom")) })
	return func(f *function, g gap) (string, bool) {
		if id := typeID(f.from); kept[id] == nil || unkept[id] != nil {
			return "", false
		}
		return "// " + selector("in", g.From) + " is kept in an annotation: it " + g.reason + ".\n", true
	}
}

// reachableTypes returns, by typeID, the named types that the included spokes and their hubs contain.
func (plan *hubPlan) reachableTypes(include func(*spoke) bool) map[string]*goapi.Named {
	reached := map[string]*goapi.Named{}
	var visit func(*goapi.Type)
	visit = func(t *goapi.Type) {
		if t == nil {
			return
		}
		t = t.Unalias()
		if t.Form == goapi.Reference && reached[typeID(t)] == nil {
			reached[typeID(t)] = t.Named
			visit(t.Named.Underlying)
		}
		visit(t.Elem)
		for _, field := range t.Fields {
			visit(field.Type)
		}
	}
	for _, s := range plan.spokes {
		if include(s) {
			visit(s.Ref())
			visit(s.hub.Ref())
		}
	}
	return reached
}
