package openapi

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// compactJSON leaves <, > and & as they are, since CEL rules are full of them.
func compactJSON[T document | *schemaObject](value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

// propertyList keeps the order of an object's fields.
type propertyList []namedSchema

type namedSchema struct {
	name   string
	schema *schemaObject
}

func (l propertyList) MarshalJSON() ([]byte, error) {
	members := make([]string, len(l))
	for i, p := range l {
		value, err := compactJSON(p.schema)
		if err != nil {
			return nil, err
		}
		members[i] = string(schema.StringValue(p.name)) + ":" + string(value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// layOutJSON indents compact JSON, and keeps each short object or list on one line.
func layOutJSON(data []byte) []byte {
	out := make([]byte, 0, len(data)*3/2)
	depth, lineEnd := 0, -1
	newLine := func() { out = append(append(out, '\n'), strings.Repeat("  ", depth)...) }
	for i := 0; i < len(data); i++ {
		c := data[i]
		if i > lineEnd && (c == '{' || c == '[') {
			lineEnd = shortValueEnd(data, i)
		}
		switch isBroken := i > lineEnd; {
		case c == '"':
			end := stringEnd(data, i)
			out = append(out, data[i:end+1]...)
			i = end
		case c == ':' || c == ',' && !isBroken:
			out = append(out, c, ' ')
		case isBroken && c == ',':
			out = append(out, c)
			newLine()
		case isBroken && (c == '{' || c == '['):
			out = append(out, c)
			depth++
			newLine()
		case isBroken && (c == '}' || c == ']'):
			depth--
			newLine()
			out = append(out, c)
		default:
			out = append(out, c)
		}
	}
	return append(out, '\n')
}

// shortValueEnd finds the end of the object or list at start. It is -1 if that is too long for one line.
func shortValueEnd(data []byte, start int) int {
	const maxLineWidth = 120
	depth := 0
	for i := start; i < start+maxLineWidth; i++ {
		switch data[i] {
		case '"':
			i = stringEnd(data, i)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}

func stringEnd(data []byte, start int) int {
	i := start + 1
	for ; data[i] != '"'; i++ {
		if data[i] == '\\' {
			i++
		}
	}
	return i
}
