package witness

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	kubejson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
)

// Values are JSON as the server decodes it. None is ever changed, so variants share what they have in common.

// step leads to a member. An item has the name api.Element and an index.
type step struct {
	name  string
	index int
}

type path []step

// String joins the steps with dots, as dotted does with the server's paths.
func (p path) String() string {
	names := make([]string, len(p))
	for i, s := range p {
		names[i] = s.name
		if s.name == api.Element {
			names[i] = strconv.Itoa(s.index)
		}
	}
	return dotted(strings.Join(names, "."))
}

// dotted normalizes a path from the server, which writes a map's key either after a dot or in brackets.
func dotted(path string) string {
	return strings.Trim(strings.NewReplacer(".[", ".", "[", ".", "]", "", "<nil>", "").Replace(path), ".")
}

func members(value any) iter.Seq2[step, any] {
	return func(yield func(step, any) bool) {
		switch value := value.(type) {
		case []any:
			for i, item := range value {
				if !yield(step{api.Element, i}, item) {
					return
				}
			}
		case map[string]any:
			for _, key := range sortedKeys(value) {
				if !yield(step{name: key}, value[key]) {
					return
				}
			}
		}
	}
}

func sortedKeys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

func isScalar(value any) bool {
	switch value.(type) {
	case []any, map[string]any:
		return false
	}
	return true
}

func valueAt(value any, at path) (_ any, found bool) {
	for _, s := range at {
		if list, isList := value.([]any); isList && s.name == api.Element && s.index < len(list) {
			value = list[s.index]
			continue
		}
		object, _ := value.(map[string]any)
		value, found = object[s.name]
		if !found {
			return nil, false
		}
	}
	return value, true
}

// with returns a copy of value that has inner at a path. An index past the end of a list appends.
func with(value any, at path, inner any) any {
	if len(at) == 0 {
		return inner
	}
	member, _ := valueAt(value, at[:1])
	member = with(member, at[1:], inner)
	if at[0].name == api.Element {
		list, _ := value.([]any)
		if at[0].index >= len(list) {
			return append(slices.Clip(list), member)
		}
		list = slices.Clone(list)
		list[at[0].index] = member
		return list
	}
	object, _ := value.(map[string]any)
	changed := make(map[string]any, len(object)+1)
	maps.Copy(changed, object)
	changed[at[0].name] = member
	return changed
}

func without(value any, s step) any {
	if list, isList := value.([]any); isList {
		return slices.Delete(slices.Clone(list), s.index, s.index+1)
	}
	object, _ := value.(map[string]any)
	object = maps.Clone(object)
	delete(object, s.name)
	return object
}

// locate finds the first value that fields lead to and that passes a test.
func (p *place) locate(value any, fields []string, test func(any) bool) (at path, found bool) {
	if len(fields) == 0 {
		return nil, test(value)
	}
	for key, member := range members(value) {
		if fields[0] != key.name && (fields[0] != api.Element || p.declares(key.name)) {
			continue
		}
		if rest, found := p.member(fields[0]).locate(member, fields[1:], test); found {
			return append(path{key}, rest...), true
		}
	}
	return nil, false
}

// contains reports whether whole equals part, except that its objects may have more fields.
func contains(whole, part any) bool {
	switch part := part.(type) {
	case []any:
		list, isList := whole.([]any)
		return isList && slices.EqualFunc(list, part, contains)
	case map[string]any:
		object, isObject := whole.(map[string]any)
		for key, member := range part {
			if kept, found := object[key]; !found || !contains(kept, member) {
				return false
			}
		}
		return isObject
	}
	return whole == part
}

func encode(value any) string {
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}

func decode(text []byte) (value any) {
	_ = kubejson.Unmarshal(text, &value) // it is a schema's own JSON
	return value
}

// manifestOf is a copy that the caller may keep.
func manifestOf(value any) apiserver.Object {
	manifest, _ := runtime.DeepCopyJSONValue(value).(apiserver.Object)
	return manifest
}
