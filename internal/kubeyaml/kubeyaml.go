// Package kubeyaml writes Kubernetes objects as YAML in controller-gen's layout, and recognises that layout.
package kubeyaml

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v2"
)

// Style chooses the layout, and the spelling of the string "=".
type Style int

const (
	// Portable quotes it: PyYAML and other YAML 1.1 readers refuse a bare one.
	Portable Style = iota
	// ControllerGen leaves it bare.
	ControllerGen
	// YQ is Portable after yq has rewritten it: lists are indented, and long lines are not folded.
	YQ
)

// FromJSON turns one JSON object into a YAML document that starts with "---".
func FromJSON(data []byte, style Style) ([]byte, error) {
	if style == YQ {
		document, err := FromJSON(data, Portable)
		if err != nil {
			return nil, err
		}
		return asYQ(document)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var object map[string]any
	if err := decoder.Decode(&object); err != nil {
		return nil, err
	}
	// The encoder cannot be told to quote one string, so a word stands in for it. No text holds its own hash.
	equals, sum := "=", sha256.Sum256(data)
	if style == Portable && bytes.Contains(data, []byte(`"="`)) {
		equals = fmt.Sprintf("equals%x", sum)
	}
	text := append(make([]byte, 0, 2*len(data)), "---\n"...) // indentation about doubles a schema
	text, err := appendInPieces(text, ordered(object, equals).(yaml.MapSlice), fmt.Sprintf("piece%x", sum), valuesInPiece)
	if err != nil {
		return nil, err
	}
	if equals != "=" {
		text = bytes.ReplaceAll(text, []byte(equals), []byte(`"="`))
	}
	return text, nil
}

// ordered fixes the order of keys in decoded JSON. The encoder's own sort depends on map order for keys such as a2,
// a10 and a1b, which its comparison puts in a circle.
func ordered(value any, equals string) any {
	switch value := value.(type) {
	case map[string]any:
		keys := slices.Sorted(maps.Keys(value))
		slices.SortStableFunc(keys, compareKeys)
		entries := make(yaml.MapSlice, len(keys))
		for i, key := range keys {
			entries[i] = yaml.MapItem{Key: key, Value: ordered(value[key], equals)}
		}
		return entries
	case []any:
		for i, item := range value {
			value[i] = ordered(item, equals)
		}
	case json.Number: // the encoder would round what is above int64
		if n, err := strconv.ParseUint(string(value), 10, 64); err == nil {
			return n
		}
	case string:
		if value == "=" {
			return equals
		}
	}
	return value
}
