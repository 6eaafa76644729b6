package golang

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// jsonField is a field that encoding/json reads and writes.
type jsonField struct {
	*types.Var
	key string
	tag goapi.JSONTag
	// path has the indexes of the embedded structs that lead to the field, and then its own.
	path []int
}

// inlinedStruct returns the struct whose fields encoding/json puts in the place of a field, or nil.
func inlinedStruct(field *types.Var, tag goapi.JSONTag) *types.Struct {
	if !field.Embedded() || tag.Name != "" || tag.Skip {
		return nil
	}
	return structOf(field.Type())
}

// structOf returns the struct that a type is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	fields, _ := dereference(t).Underlying().(*types.Struct)
	return fields
}

func dereference(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// jsonFields lists a struct's fields on the wire. Of several with one key the least deeply embedded wins, or else the
// only tagged one among those. If that leaves two, neither is on the wire.
func jsonFields(root *types.Struct) []jsonField {
	type embedded struct {
		*types.Struct
		path []int
		// isTwice means that the struct is embedded twice at this depth, so that each of its fields clashes with itself.
		isTwice bool
	}
	var fields []jsonField
	taken, seen := map[string]bool{}, map[types.Type]bool{}
	for level := []*embedded{{Struct: root}}; len(level) > 0; {
		var next []*embedded
		queued, claims := map[types.Type]*embedded{}, map[string][]jsonField{}
		for _, holder := range level {
			for i := range holder.NumFields() {
				field, tag := holder.Field(i), goapi.JSONTagOf(holder.Tag(i))
				path, t := append(slices.Clip(holder.path), i), types.Unalias(dereference(field.Type()))
				switch inner := inlinedStruct(field, tag); {
				case tag.Skip || !field.Exported() && (!field.Embedded() || structOf(t) == nil):
				case inner == nil:
					claim := jsonField{field, cmp.Or(tag.Name, field.Name()), tag, path}
					claims[claim.key] = append(claims[claim.key], claim)
					if holder.isTwice {
						claims[claim.key] = append(claims[claim.key], claim)
					}
				case queued[t] != nil:
					queued[t].isTwice = true
				case !seen[t]:
					seen[t] = true
					queued[t] = &embedded{Struct: inner, path: path}
					next = append(next, queued[t])
				}
			}
		}
		for key, candidates := range claims {
			if len(candidates) > 1 {
				candidates = slices.DeleteFunc(candidates, func(f jsonField) bool { return f.tag.Name == "" })
			}
			if len(candidates) == 1 && !taken[key] {
				fields = append(fields, candidates[0])
			}
			taken[key] = true
		}
		level = next
	}
	slices.SortFunc(fields, func(a, b jsonField) int { return slices.Compare(a.path, b.path) })
	return fields
}

// ownKey returns the key of the struct's field at an index, or "" if that field itself is not on the wire.
func ownKey(onWire []jsonField, index int) string {
	if i := slices.IndexFunc(onWire, func(f jsonField) bool { return len(f.path) == 1 && f.path[0] == index }); i >= 0 {
		return onWire[i].key
	}
	return ""
}

// hiddenKeys lists the keys of the struct that is embedded at an index which do not reach the wire through it.
func hiddenKeys(onWire []jsonField, index int, embedded *types.Struct) (keys []string) {
	for _, inner := range jsonFields(embedded) {
		if !slices.ContainsFunc(onWire, func(f jsonField) bool { return f.key == inner.key && f.path[0] == index }) {
			keys = append(keys, inner.key)
		}
	}
	return keys
}

// isTagged reports whether a type is a struct that is meant for the wire. An API server's internal types have no json tags.
func isTagged(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		if goapi.JSONTagOf(fields.Tag(i)).Present {
			return true
		}
	}
	return false
}
