package roundtrip

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// CRDs makes CRDs of the Go packages in the folder gen of dir, and compares them whole with the CRDs that those were
// made from. A difference's path starts with the group and the kind.
func CRDs(t testing.TB, dir, gen string, crds []Object) []Difference {
	t.Helper()
	harness.CRD2X(t, dir, "crd", "./"+gen+"/...", "-o", "again/"+gen, "--allow-dangerous-types", "--no-validate")
	return CRDDifferences(crds, Documents(t, filepath.Join(dir, "again", gen, "*.yaml")))
}

// CRDDifferences leaves out only the status, the order of required keys, and keys that are set to their default.
func CRDDifferences(was, is []Object) []Difference { return Differences(byKind(was), byKind(is), nil) }

func byKind(crds []Object) Object {
	groups := Object{}
	for _, crd := range crds {
		if crd["kind"] != "CustomResourceDefinition" {
			continue
		}
		crd = runtime.DeepCopyJSON(crd)
		metadata, spec := crd["metadata"].(Object), crd["spec"].(Object)
		names := spec["names"].(Object)
		kind := names["kind"].(string)
		dropEmpty(metadata)
		dropEmpty(names)
		dropIf(names, "listKind", kind+"List")
		dropIf(names, "singular", strings.ToLower(kind))
		dropIf(spec, "conversion", Object{"strategy": "None"})
		dropIf(spec, "preserveUnknownFields", false)
		var order []string
		for _, v := range spec["versions"].([]any) {
			version := v.(Object)
			normaliseVersion(version)
			spec[version["name"].(string)], order = version, append(order, version["name"].(string))
		}
		spec["metadata"], spec["versions"] = metadata, strings.Join(order, " ")
		child(groups, spec["group"].(string))[kind] = spec
	}
	return groups
}

func child(object Object, key string) Object {
	if object[key] == nil {
		object[key] = Object{}
	}
	return object[key].(Object)
}

func dropIf(object Object, key string, value any) {
	if reflect.DeepEqual(object[key], value) {
		delete(object, key)
	}
}

// dropEmpty removes the keys that say nothing, but for those where an empty value has a meaning.
func dropEmpty(object Object) {
	maps.DeleteFunc(object, func(key string, value any) bool {
		isEmpty := slices.ContainsFunc([]any{nil, false, "", []any{}, Object{}}, func(empty any) bool { return reflect.DeepEqual(value, empty) })
		return isEmpty && !slices.Contains([]string{"default", "example", "additionalProperties", "items", "not"}, key)
	})
}

func normaliseVersion(version Object) {
	dropEmpty(version)
	columns, _ := version["additionalPrinterColumns"].([]any)
	for _, column := range columns {
		dropEmpty(column.(Object))
		dropIf(column.(Object), "priority", int64(0))
	}
	normaliseSchema(version["schema"].(Object)["openAPIV3Schema"].(Object))
}

func normaliseSchema(schema Object) {
	dropEmpty(schema)
	required, _ := schema["required"].([]any)
	slices.SortFunc(required, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	properties, _ := schema["properties"].(Object)
	for _, inner := range append(slices.Collect(maps.Values(properties)), schema["items"], schema["additionalProperties"]) {
		if inner, ok := inner.(Object); ok {
			normaliseSchema(inner)
		}
	}
}
