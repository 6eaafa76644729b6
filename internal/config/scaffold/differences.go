package scaffold

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"
)

// whereCRDsDiffer says where a file's CRDs would change, or "" if that cannot be told.
func whereCRDsDiffer(committed, generated string) string {
	before, after := parseCRDs("", committed), parseCRDs("", generated)
	if len(before) == 0 || len(before) != len(after) {
		return ""
	}
	var places []string
	for _, old := range before {
		at := slices.IndexFunc(after, func(crd crdFile) bool { return crd.Name == old.Name })
		var a, b any
		if at < 0 || yaml.Unmarshal([]byte(old.text), &a) != nil || yaml.Unmarshal([]byte(after[at].text), &b) != nil {
			return ""
		}
		places = append(places, differingPointers("", a, b)...)
	}
	switch len(places) {
	case 0:
		return "only in its layout or comments"
	case 1:
		return "at " + places[0]
	}
	return fmt.Sprintf("at %s, and %d more", places[0], len(places)-1)
}

// differingPointers gives JSON pointers, since that is what a patch takes.
func differingPointers(pointer string, a, b any) (pointers []string) {
	switch a := a.(type) {
	case map[string]any:
		if b, ok := b.(map[string]any); ok {
			escape := strings.NewReplacer("~", "~0", "/", "~1").Replace
			for _, key := range sortedUnion(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b))) {
				pointers = append(pointers, differingPointers(pointer+"/"+escape(key), a[key], b[key])...)
			}
			return pointers
		}
	case []any:
		if b, ok := b.([]any); ok && len(a) == len(b) {
			for i := range a {
				pointers = append(pointers, differingPointers(pointer+"/"+strconv.Itoa(i), a[i], b[i])...)
			}
			return pointers
		}
	}
	if reflect.DeepEqual(a, b) {
		return nil
	}
	return []string{pointer}
}

// correctionIn explains a change that crd2x makes on purpose, or is "".
func correctionIn(committed, generated []byte) string {
	keeps := []byte("x-kubernetes-preserve-unknown-fields: true")
	if bytes.Count(generated, keeps) <= bytes.Count(committed, keeps) {
		return ""
	}
	return "; crd2x keeps the unknown fields of a type that marshals itself, which controller-gen lets the server prune"
}
