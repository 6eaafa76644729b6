package conversion

import (
	"maps"
	"slices"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
)

// rawTypes spells the types within the package's kinds that hold raw JSON.
func (plan *hubPlan) rawTypes(imports *gowriter.Imports) (names []string) {
	const extensions = "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/"
	raw := []string{
		"encoding/json.RawMessage", "k8s.io/apimachinery/pkg/runtime.RawExtension",
		extensions + "v1.JSON", extensions + "v1beta1.JSON",
	}
	reached := plan.reachableTypes(func(*spoke) bool { return true })
	for _, id := range slices.Sorted(maps.Keys(reached)) {
		if slices.Contains(raw, id) {
			names = append(names, imports.Type(reached[id].Ref()))
		}
	}
	return names
}
