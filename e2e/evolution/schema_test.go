package evolution

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/roundtrip"
)

// object is decoded JSON. Schemas have this form too, so that an edit can treat all keywords alike.
type object = roundtrip.Object

const (
	preserve    = "x-kubernetes-preserve-unknown-fields"
	embedded    = "x-kubernetes-embedded-resource"
	intOrString = "x-kubernetes-int-or-string"
	listType    = "x-kubernetes-list-type"
	listKeys    = "x-kubernetes-list-map-keys"
	validations = "x-kubernetes-validations"
)

type generator struct{ *rand.Rand }

func pick[T any](g generator, from ...T) T { return from[g.IntN(len(from))] }

func (g generator) chance(percent int) bool { return g.IntN(100) < percent }

func parse(text string) (value any) {
	if err := utiljson.Unmarshal([]byte(text), &value); err != nil {
		panic(text + ": " + err.Error())
	}
	return value
}

func parseObject(text string) object { return at(parse(text)) }

// at is the object under some keys, or nil.
func at(value any, keys ...string) object {
	found, _ := value.(object)
	for _, key := range keys {
		found, _ = found[key].(object)
	}
	return found
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}

func text(value any) string {
	s, _ := value.(string)
	return s
}

func keys(o object) []string { return slices.Sorted(maps.Keys(o)) }

func fields(schema object) []string { return keys(at(schema, "properties")) }

func isRequired(schema object, name string) bool {
	return slices.Contains(list(schema["required"]), any(name))
}

// node is a schema within another. A step of its path is a field's name, or "*" for any item or map value.
type node struct {
	schema object
	path   []string
}

func nodes(schema object, path ...string) []node {
	all := []node{{schema, slices.Clone(path)}}
	for _, name := range fields(schema) {
		all = append(all, nodes(at(schema, "properties", name), append(path, name)...)...)
	}
	if inner := element(schema); inner != nil {
		all = append(all, nodes(inner, append(path, "*")...)...)
	}
	return all
}

// element is the schema of a list's items or a map's values.
func element(schema object) object {
	if items := at(schema, "items"); items != nil {
		return items
	}
	return at(schema, "additionalProperties")
}

// reaches reports whether there is a value at the path.
func reaches(value any, path []string) bool {
	if len(path) == 0 {
		return true
	}
	if path[0] != "*" {
		inner, ok := at(value)[path[0]]
		return ok && reaches(inner, path[1:])
	}
	return slices.ContainsFunc(slices.AppendSeq(slices.Clone(list(value)), maps.Values(at(value))), func(inner any) bool { return reaches(inner, path[1:]) })
}

// loadSubjects lists the schemas to change, by their source: this package, the small cases, and each project of the corpus.
func loadSubjects(t *testing.T) [][]object {
	globs := []string{"testdata/crd.yaml", harness.Path("testdata/cases/*/crd.yaml")}
	if os.Getenv("CRD2X_CORPUS") != "" {
		for _, project := range harness.Corpus(t) {
			globs = append(globs, filepath.Join(project, "crds", "*.yaml"))
		}
	}
	var sources [][]object
	for _, glob := range globs {
		sources = append(sources, smallSchemas(roundtrip.Documents(t, glob)))
	}
	return sources
}

// smallSchemas cuts CRDs into their distinct small objects. Rules see only what is below them, so each stands alone.
func smallSchemas(crds []object) []object {
	const maxNodes = 20
	found := object{}
	for _, crd := range crds {
		for _, version := range versions(crd) {
			all := nodes(at(version, "schema", "openAPIV3Schema"))
			for _, n := range all {
				delete(n.schema, "description")
			}
			for _, n := range all[1:] {
				if len(fields(n.schema)) > 0 && len(nodes(n.schema)) <= maxNodes {
					found[harness.JSONOf(n.schema)] = n.schema
				}
			}
		}
	}
	var schemas []object
	for _, key := range keys(found) {
		schemas = append(schemas, at(found, key))
	}
	return schemas
}

// root makes a resource's schema with the subject in its spec or status, alone or in a list or map.
func (g generator) root(sources [][]object) object {
	source := sources[0]
	if g.chance(60) {
		source = pick(g, sources[1:]...)
	}
	subject := runtime.DeepCopyJSON(pick(g, source...))
	switch g.IntN(8) {
	case 0:
		subject = object{"type": "object", "properties": object{"list": object{"type": "array", "maxItems": int64(2), "items": subject}}}
	case 1:
		subject = object{"type": "object", "properties": object{"map": object{"type": "object", "maxProperties": int64(2), "additionalProperties": subject}}}
	}
	return object{"type": "object", "properties": object{pick(g, "spec", "spec", "spec", "spec", "status"): subject}}
}
