package patch

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// unknownKeys lists the keys of a patched document that decoding has dropped. A strict decoder would miss some, because
// items and additionalProperties have their own UnmarshalJSON.
func unknownKeys(patched any, decoded *apiextensionsv1.CustomResourceDefinition) (paths [][]string) {
	var compare func(given, kept any, path []string)
	compare = func(given, kept any, path []string) {
		switch given := given.(type) {
		case map[string]any:
			object, _ := kept.(map[string]any)
			for _, key := range slices.Sorted(maps.Keys(given)) {
				if value, isKept := object[key]; isKept && value != nil {
					compare(given[key], value, append(path, key))
				} else if !isEmpty(given[key]) || !isKept && !slices.Contains(knownKeys(), key) {
					paths = append(paths, slices.Concat(path, []string{key}))
				}
			}
		case []any:
			items, _ := kept.([]any)
			for i := range min(len(given), len(items)) {
				compare(given[i], items[i], append(path, strconv.Itoa(i)))
			}
		}
	}
	text, _ := json.Marshal(decoded) // it has just been decoded
	compare(patched, treeOf(text), nil)
	return paths
}

// isEmpty reports whether encoding may leave a value out.
func isEmpty(value any) bool {
	v := reflect.ValueOf(value)
	return value == nil || v.IsZero() || (v.Kind() == reflect.Map || v.Kind() == reflect.Slice) && v.Len() == 0
}

// knownKeys are the keys that a CRD has anywhere.
var knownKeys = sync.OnceValue(func() []string {
	keys, seen := map[string]bool{}, map[reflect.Type]bool{}
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		switch kind := t.Kind(); {
		case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
			visit(t.Elem())
		case kind == reflect.Struct && !seen[t]:
			seen[t] = true
			for field := range t.Fields() {
				if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
					keys[key] = true
				}
				visit(field.Type)
			}
		}
	}
	visit(reflect.TypeFor[apiextensionsv1.CustomResourceDefinition]())
	return slices.Sorted(maps.Keys(keys))
})

func treeOf(text []byte) (tree any) {
	_ = json.Unmarshal(text, &tree) // known to be valid
	return tree
}

// valueAt follows keys and indexes. It is nil where there is no value.
func valueAt(tree any, path []string) any {
	for _, step := range path {
		items, _ := tree.([]any)
		object, _ := tree.(map[string]any)
		tree = object[step]
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			tree = items[i]
		}
	}
	return tree
}
