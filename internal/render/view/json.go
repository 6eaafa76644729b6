package view

import (
	"bytes"
	"encoding/json"
)

// JSON spells the data, or a part of it, on one line or with an indent.
func JSON[T any](data T, indent string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(data)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}

// String keeps the addresses of inner types out of the output of a template that prints a whole value.
func (t *Type) String() string {
	text, _ := JSON(t, "") // a Type always encodes
	return string(text)
}
