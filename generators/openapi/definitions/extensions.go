package definitions

import (
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

const extensionPrefix = "x-kubernetes-"

// extensions returns the Go expression of each extension that tags ask for.
func extensions(found tags) map[string]string {
	all := map[string]string{}
	for _, value := range found[goapi.OpenAPITag] {
		if name, text, ok := strings.Cut(value, ":"); ok && strings.HasPrefix(name, extensionPrefix) {
			all[name] = strconv.Quote(text)
		}
	}
	for _, row := range []struct{ tag, extension string }{
		{"listMapKey", "list-map-keys"}, {"listType", "list-type"}, {"mapType", "map-type"}, {"structType", "map-type"},
		{"patchMergeKey", "patch-merge-key"}, {"patchStrategy", "patch-strategy"}, {"validations", "validations"},
	} {
		switch values := found[row.tag]; {
		case len(values) == 0:
		case len(values) > 1 || row.tag == "listMapKey":
			all[extensionPrefix+row.extension] = "[]any{" + quoteAll(values) + "}"
		default:
			all[extensionPrefix+row.extension] = strconv.Quote(values[0])
		}
	}
	return all
}

// unions is the value of x-kubernetes-unions: the struct if it is marked +union, the unions of the structs that it
// inlines, and its fields that are marked +unionDeprecated.
func (s *Source) unions(t *goapi.Named) (unions []any) {
	var inlined []any
	members, deprecated, discriminator := map[string]any{}, map[string]any{}, ""
	for _, f := range t.Underlying.Fields {
		name, found := jsonName(f), s.tagsAt(f.Pos)
		switch {
		case isInlined(f):
			if inner := structOf(f.Type); inner != nil && !found.hasOpenAPITag("false") {
				inlined = append(inlined, s.unions(inner)...)
			}
		case name == "":
		case found.has("unionDeprecated"):
			deprecated[name] = f.Name
		case found.has("unionDiscriminator"):
			discriminator = name
		default:
			members[name] = f.Name
		}
	}
	union := func(fields map[string]any) map[string]any {
		value := map[string]any{"fields-to-discriminateBy": fields}
		if discriminator != "" {
			value["discriminator"] = discriminator
		}
		return value
	}
	if s.tagsAt(t.Pos).has("union") {
		unions = append(unions, union(members))
	}
	unions = append(unions, inlined...)
	if len(deprecated) > 0 {
		unions = append(unions, union(deprecated))
	}
	return unions
}
