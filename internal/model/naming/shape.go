package naming

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/model"
)

// shapeID is equal for two types with the same fields, types, defaults and constraints.
// Descriptions are left out, so that editing or stripping them renames nothing.
type shapeID int

// reserved is the shape of a name that no use may take.
const reserved shapeID = -1

type shapeTable struct {
	ids    keyTable
	byType map[*model.Type]shapeID
	spelt  map[*model.Constraints][]byte
}

func newShapeTable() *shapeTable {
	return &shapeTable{byType: map[*model.Type]shapeID{}, spelt: map[*model.Constraints][]byte{}}
}

// of leaves out what belongs to the use: whether t itself is nullable, and its default.
func (s *shapeTable) of(t *model.Type) shapeID {
	if id, ok := s.byType[t]; ok {
		return id
	}
	id := shapeID(s.ids.number(s.appendType(s.ids.newKey(), t)))
	s.byType[t] = id
	return id
}

func (s *shapeTable) appendType(key []byte, t *model.Type) []byte {
	key = appendTexts(key, string(t.Kind), t.Format, t.Name)
	key = appendFlags(key, t.Open, t.IsResource, t.OpenEnum)
	if t.Decl != nil {
		key = appendTexts(key, t.Decl.Package.Path)
	}
	for _, v := range t.Enum {
		key = appendTexts(append(key, '='), string(v.Value))
	}
	if t.Constraints != nil {
		if s.spelt[t.Constraints] == nil {
			s.spelt[t.Constraints], _ = json.Marshal(t.Constraints) // plain data always encodes
		}
		key = append(key, s.spelt[t.Constraints]...)
	}
	if t.Elem != nil {
		key = s.appendUse(append(key, '['), t.Elem)
	}
	for _, variant := range t.Variants {
		key = s.appendUse(append(key, '|'), variant)
	}
	for _, f := range byName(t.Fields) {
		key = appendTexts(append(key, '.'), f.Name, string(f.Default))
		key = s.appendUse(appendFlags(key, f.Required), f.Type)
	}
	return append(key, ';')
}

func (s *shapeTable) appendUse(key []byte, t *model.Type) []byte {
	key = appendTexts(appendFlags(key, t.Nullable), string(t.Default))
	if needsName(t) {
		return append(strconv.AppendInt(append(key, '#'), int64(s.of(t)), 10), ';')
	}
	return s.appendType(key, t)
}

func byName(fields []*model.Field) []*model.Field {
	compare := func(a, b *model.Field) int { return cmp.Compare(a.Name, b.Name) }
	if slices.IsSortedFunc(fields, compare) {
		return fields
	}
	return slices.SortedFunc(slices.Values(fields), compare)
}

// appendTexts puts each text's length first, so that no content can pass for structure.
func appendTexts(key []byte, texts ...string) []byte {
	for _, text := range texts {
		key = append(append(strconv.AppendInt(key, int64(len(text)), 10), ':'), text...)
	}
	return key
}

func appendFlags(key []byte, flags ...bool) []byte {
	for _, flag := range flags {
		if flag {
			key = append(key, '+')
		} else {
			key = append(key, '-')
		}
	}
	return key
}
