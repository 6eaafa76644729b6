package definitions

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// tags has the values of the comment lines +name=value, by name.
type tags map[string][]string

func tagsOf(lines []string) (found tags) {
	for _, line := range lines {
		if tag, ok := strings.CutPrefix(strings.Trim(line, " "), "+"); ok {
			if found == nil {
				found = tags{}
			}
			name, value, _ := strings.Cut(tag, "=")
			found[name] = append(found[name], value)
		}
	}
	return found
}

func (t tags) has(name string) bool { return len(t[name]) > 0 }

func (t tags) first(name string) string { return goapi.Markers(t).Get(name) }

// hasOpenAPITag reports whether the tags include +k8s:openapi-gen with this value.
func (t tags) hasOpenAPITag(value string) bool { return slices.Contains(t[goapi.OpenAPITag], value) }
