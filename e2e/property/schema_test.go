package property

import (
	"encoding/base64"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/e2e/internal/roundtrip"
)

type object = roundtrip.Object

// maker makes random structural schemas, and values that they accept.
type maker struct {
	*rand.Rand
	// wild allows what markers cannot say.
	wild bool
}

func pick[T any](m maker, items ...T) T { return items[m.IntN(len(items))] }

func (m maker) oneIn(n int) bool { return m.IntN(n) == 0 }

// some picks up to most different items.
func (m maker) some(most int, items []string) []string {
	start := m.IntN(len(items)) // neighbours in the lists are likely to collide
	picked := map[string]bool{}
	for range 1 + m.IntN(most) {
		picked[items[(start+m.IntN(pick(m, 8, len(items))))%len(items)]] = true
	}
	return slices.Sorted(maps.Keys(picked))
}

func (m maker) text() string {
	lines := make([]string, 1+m.IntN(4))
	for i := range lines {
		lines[i] = pick(m, hostileLines...)
	}
	return strings.Join(lines, "\n")
}

func (m maker) schema(depth int, isField bool) object {
	var s object
	switch choice := m.IntN(10); {
	case depth == 0 || choice < 5:
		s = m.leaf(isField)
	case choice < 7:
		s = m.structure(depth)
	case choice < 9:
		s = object{"type": "array", "items": m.schema(depth-1, false)}
		m.maybe(s, object{"maxItems": int64(9)}, object{"x-kubernetes-list-type": "atomic"})
	default:
		s = object{"type": "object", "additionalProperties": m.schema(depth-1, false)}
		m.maybe(s, object{"maxProperties": int64(9)}, object{"x-kubernetes-map-type": "atomic"})
	}
	if m.oneIn(2) {
		s["description"] = m.text()
	}
	if isField || m.wild {
		if m.oneIn(6) {
			s["default"] = m.value(s, true)
		}
		if s["enum"] == nil && m.oneIn(5) {
			s["nullable"] = true
		}
	}
	return s
}

// maybe adds some of the keywords to a schema.
func (m maker) maybe(s object, keywords ...object) {
	for _, keyword := range keywords {
		if m.oneIn(3) {
			maps.Copy(s, keyword)
		}
	}
}

func (m maker) leaf(isField bool) object {
	var values []any
	for _, name := range m.some(8, slices.Concat(hostileNames, untaggableNames)) {
		values = append(values, name)
	}
	s := pick(m,
		object{"type": "string"}, object{"type": "string", "pattern": pick(m, patterns...)},
		object{"type": "string", "enum": values}, object{"type": "string", "enum": values},
		object{"type": "string", "format": pick(m, "byte", "date-time", "password")},
		object{"type": "integer"}, object{"type": "integer", "format": pick(m, "int32", "int64")}, object{"type": "integer", "enum": []any{int64(-1), int64(0)}},
		object{"type": "number", "minimum": -2.5}, object{"type": "boolean"}, object{"type": "object"},
		object{"x-kubernetes-int-or-string": true}, object{"x-kubernetes-preserve-unknown-fields": true},
		object{"type": "object", "x-kubernetes-preserve-unknown-fields": true})
	if (isField || m.wild) && s["type"] != nil && s["enum"] == nil {
		m.maybe(s, m.rules(), object{"title": "A " + m.text()})
	}
	return s
}

func (m maker) rules() object {
	return object{"x-kubernetes-validations": []any{object{"rule": "'' == \"\" ||\n`a` != '\\\\'", "message": "No " + m.text()}}}
}

func (m maker) structure(depth int) object {
	names := hostileNames
	if m.wild {
		names = slices.Concat(hostileNames, untaggableNames)
	}
	s, properties := object{"type": "object"}, object{}
	var required []any
	for _, name := range m.some(7, names) {
		properties[name] = m.schema(depth-1, true)
		if m.oneIn(3) {
			required = append(required, name)
		}
	}
	s["properties"] = properties
	if len(required) > 0 {
		s["required"] = required
	}
	m.maybe(s, object{"x-kubernetes-preserve-unknown-fields": true}, m.rules())
	return s
}

// value makes a value that is not null. In a default, numbers stay small and no key is unknown.
func (m maker) value(s object, isDefault bool) any {
	if values, ok := s["enum"].([]any); ok {
		return pick(m, values...)
	}
	switch s["type"] {
	case "string":
		return m.stringValue(s)
	case "integer":
		if s["format"] == "int32" || isDefault {
			return pick[int64](m, 0, math.MinInt32, math.MaxInt32)
		}
		return pick[int64](m, 0, 1<<53+1, math.MinInt64, math.MaxInt64)
	case "number":
		return pick[any](m, int64(0), -0.25, 1e100)
	case "boolean":
		return m.oneIn(2)
	case "array":
		items := []any{}
		for range m.IntN(3) {
			items = append(items, m.valueOrNull(s["items"].(object), isDefault))
		}
		return items
	case "object":
		return m.objectValue(s, isDefault)
	}
	if s["x-kubernetes-int-or-string"] == true {
		return pick[any](m, int64(0), int64(-5), "", "5", "5%")
	}
	return pick[any](m, false, "", int64(0), []any{}, object{}, object{"a": []any{nil, 0.5}})
}

func (m maker) valueOrNull(s object, isDefault bool) any {
	if s["nullable"] == true && m.oneIn(2) {
		return nil
	}
	return m.value(s, isDefault)
}

func (m maker) stringValue(s object) string {
	switch {
	case s["format"] == "date-time":
		return "2020-01-02T03:04:05Z"
	case s["format"] == "byte":
		return base64.StdEncoding.EncodeToString([]byte(pick(m, hostileLines...)))
	case s["pattern"] != nil:
		return pick(m, "", "a")
	}
	return pick(m, "", m.text())
}

func (m maker) objectValue(s object, isDefault bool) object {
	value := object{}
	properties, _ := s["properties"].(object)
	required, _ := s["required"].([]any)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		property := properties[name].(object)
		hasDefault, isRequired := property["default"] != nil, slices.Contains(required, any(name))
		switch {
		case (!isRequired || hasDefault) && m.oneIn(3):
		case isRequired || hasDefault:
			value[name] = m.valueOrNull(property, isDefault)
		default: // here null is the same to Go as absent
			value[name] = m.value(property, isDefault)
		}
	}
	for _, name := range m.some(3, slices.Concat(hostileNames, untaggableNames))[1:] {
		if name == "constructor" || name == "toString" || name == "valueOf" {
			continue // in a literal, tsc types the value of such a key by Object's member and not by the index signature
		}
		if values, isMap := s["additionalProperties"].(object); isMap {
			value[name] = m.valueOrNull(values, isDefault)
		} else if s["x-kubernetes-preserve-unknown-fields"] == true && properties[name] == nil && !isDefault {
			value[name] = pick[any](m, nil, int64(1<<53+1), object{"": []any{}})
		}
	}
	return value
}
