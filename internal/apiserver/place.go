package apiserver

import (
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
)

// placeOf reads the path of one of the server's faults. The server validates its internal form of a CRD, in which
// what all versions share stands in the spec.
func placeOf(crd *apiextensionsv1.CustomResourceDefinition, path string) api.Place {
	steps := api.SplitPath(path)
	index, skip := 0, 1
	switch {
	case len(steps) < 2 || steps[0] != "spec" || len(crd.Spec.Versions) == 0:
		return api.Place{Rest: steps}
	case steps[1] == "versions" && len(steps) > 2:
		index, _ = strconv.Atoi(steps[2])
		skip = 3
	case !slices.Contains([]string{"validation", "subresources", "additionalPrinterColumns", "selectableFields"}, steps[1]):
		return api.Place{Rest: steps}
	}
	version := crd.Spec.Versions[min(index, len(crd.Spec.Versions)-1)]
	place := api.Place{Version: version.Name, Rest: steps[skip:]}
	if _, inSchema, ok := strings.Cut(path, ".openAPIV3Schema"); ok && version.Schema != nil {
		place.Keys = []string{"openAPIV3Schema"}
		descend(&place, version.Schema.OpenAPIV3Schema, inSchema)
	}
	return place
}

func descend(p *api.Place, schema *apiextensionsv1.JSONSchemaProps, path string) {
	for schema != nil {
		if name, rest, ok := cutProperty(schema, path); ok {
			p.Fields, p.Keys = append(p.Fields, name), append(p.Keys, "properties", name)
			schema, path = new(schema.Properties[name]), rest
		} else if rest, ok := strings.CutPrefix(path, ".items"); ok && schema.Items != nil {
			p.Fields, p.Keys = append(p.Fields, api.Element), append(p.Keys, "items")
			schema, path = schema.Items.Schema, rest
		} else if rest, ok := strings.CutPrefix(path, ".additionalProperties."); ok && schema.AdditionalProperties != nil {
			p.Fields, p.Keys = append(p.Fields, api.Element), append(p.Keys, "additionalProperties")
			schema, path = schema.AdditionalProperties.Schema, "."+rest
		} else {
			break
		}
	}
	p.Rest = api.SplitPath(path)
}

// cutProperty takes .properties[NAME] off a path. The server does not escape the name, so the schema decides where it ends.
func cutProperty(schema *apiextensionsv1.JSONSchemaProps, path string) (name, rest string, ok bool) {
	path, ok = strings.CutPrefix(path, ".properties[")
	for i := 0; ok && i < len(path); i++ {
		if path[i] == ']' && (i+1 == len(path) || path[i+1] == '.') {
			if _, found := schema.Properties[path[:i]]; found {
				return path[:i], path[i+1:], true
			}
		}
	}
	return "", "", false
}
