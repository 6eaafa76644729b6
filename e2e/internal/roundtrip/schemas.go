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

// Schemas makes CRDs of the Go packages in the folder gen of dir, and compares them with the CRDs that those were made from.
// A difference's path starts with the group, the kind and the version. What does not change the server's behaviour is
// left out, and so are descriptions.
func Schemas(t testing.TB, dir, gen string, crds []Object) []Difference {
	t.Helper()
	harness.CRD2X(t, dir, "crd", "./"+gen+"/...", "-o", "again/"+gen, "--allow-dangerous-types", "--no-validate")
	return Differences(byVersion(crds), byVersion(Documents(t, filepath.Join(dir, "again", gen, "*.yaml"))), nil)
}

func byVersion(crds []Object) Object {
	groups := Object{}
	for _, crd := range crds {
		if crd["kind"] != "CustomResourceDefinition" {
			continue
		}
		spec := runtime.DeepCopyJSON(crd["spec"].(Object))
		names := spec["names"].(Object)
		kind := names["kind"].(string)
		dropIf(names, "listKind", kind+"List")
		dropIf(names, "singular", strings.ToLower(kind))
		for _, v := range spec["versions"].([]any) {
			if version := v.(Object); version["served"] == true {
				version["names"], version["scope"] = names, spec["scope"]
				dropIf(version, "subresources", Object{})
				dropIf(version, "deprecated", false)
				columns, _ := version["additionalPrinterColumns"].([]any)
				for _, column := range columns {
					dropIf(column.(Object), "priority", int64(0))
				}
				normalise(version["schema"].(Object)["openAPIV3Schema"].(Object), true)
				child(child(groups, spec["group"].(string)), kind)[version["name"].(string)] = version
			}
		}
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

func normalise(schema Object, isRoot bool) {
	const preserve = "x-kubernetes-preserve-unknown-fields"
	delete(schema, "description")
	maps.DeleteFunc(schema, func(key string, value any) bool { return value == false && key != "default" && key != "example" })
	if items, ok := schema["items"].(Object); ok && schema[preserve] == true {
		items[preserve] = true
	}
	if schema["type"] != nil && schema["type"] != "object" && schema["type"] != "array" {
		delete(schema, preserve)
	}
	properties, _ := schema["properties"].(Object)
	for _, inner := range append(slices.Collect(maps.Values(properties)), schema["items"], schema["additionalProperties"]) {
		if inner, ok := inner.(Object); ok {
			normalise(inner, false)
			if inner["x-kubernetes-int-or-string"] == true && properties == nil { // only a field can leave the anyOf out
				dropIf(inner, "anyOf", []any{Object{"type": "integer"}, Object{"type": "string"}})
			}
		}
	}
	required, _ := schema["required"].([]any)
	if isRoot || schema["x-kubernetes-embedded-resource"] == true {
		for name, plain := range map[string]string{"apiVersion": "string", "kind": "string", "metadata": "object"} {
			dropIf(properties, name, Object{"type": plain})
			required = slices.DeleteFunc(required, func(item any) bool { return item == name })
		}
	}
	slices.SortFunc(required, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	if schema["required"] = required; len(required) == 0 {
		delete(schema, "required")
	}
	dropIf(schema, "properties", Object{})
}
