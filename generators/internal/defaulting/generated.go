package defaulting

import (
	"github.com/crd2x/crd2x/generators/internal/typegen"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// ForGenerated makes a file for each generated package with kinds. One without defaults gets RegisterDefaults too,
// so that its callers still compile when the schema changes.
func ForGenerated(types typegen.Result, templates *render.Set) (files []target.File, diags diag.List) {
	for _, p := range types.Packages {
		if len(p.Kinds) == 0 {
			continue
		}
		request := Request{Package: p, Generated: true}
		for _, kind := range p.Kinds {
			request.Objects = append(request.Objects, Object{kind.Type, true}, Object{listOf(kind), true})
		}
		file, faults := Render(request, templates)
		files, diags = append(files, file), append(diags, faults...)
	}
	return files, diags
}

func listOf(kind *goapi.Kind) *goapi.Named {
	items := &goapi.Field{Name: "Items", JSONName: "items", Tag: "items", Type: goapi.SliceOf(kind.Type.Ref())}
	return &goapi.Named{Package: kind.Type.Package, Name: kind.ListName, Underlying: &goapi.Type{Form: goapi.Struct, Fields: []*goapi.Field{items}}}
}
