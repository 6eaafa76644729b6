package conversion

import (
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// importGraph has what each loaded package imports, or will once its conversions are generated.
type importGraph map[string][]string

func newImportGraph(code *goapi.Code) importGraph {
	graph := importGraph{}
	for importPath, p := range code.Peers {
		graph[importPath] = slices.Concat(slices.Collect(maps.Keys(p.Imports)), p.Tags.Words(peerTag), p.Tags.Words(externalTypesTag))
	}
	return graph
}

func (g importGraph) add(from, to string) {
	if !slices.Contains(g[from], to) {
		g[from] = append(g[from], to)
	}
}

func (g importGraph) reaches(from, to string) bool {
	seen := map[string]bool{}
	var visit func(string) bool
	visit = func(importPath string) bool {
		if seen[importPath] {
			return false
		}
		seen[importPath] = true
		return importPath == to || slices.ContainsFunc(g[importPath], visit)
	}
	return visit(from)
}
