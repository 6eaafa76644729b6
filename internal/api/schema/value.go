package schema

import (
	"encoding/json"
	"strings"
)

// Value is a JSON value as compact text with sorted keys, so equal values compare equal. "" means no value.
type Value string

// Null is JSON's null.
const Null Value = "null"

// StringValue is the Value of a string.
func StringValue(s string) Value {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return Value(`"` + s + `"`) // most strings are plain keys, for which an encoder costs several times as much
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return Value(strings.TrimSuffix(text.String(), "\n"))
}

// EnumValue is one allowed value. GoName and Description come from a Go constant.
type EnumValue struct {
	Value       Value
	GoName      string
	Description string
}

// IsString reports whether v is a JSON string.
func (v Value) IsString() bool { return strings.HasPrefix(string(v), `"`) }

// Text is the content of a string, and the JSON text of any other value.
func (v Value) Text() string {
	var s string
	if !v.IsString() || json.Unmarshal([]byte(v), &s) != nil {
		return string(v)
	}
	return s
}
