package typegen

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// marker is one "+name=value" line. Its value is already safe in a comment.
type marker struct{ name, value string }

const (
	validationPrefix = "kubebuilder:validation:"
	itemsPrefix      = validationPrefix + "items:"
)

var (
	schemaless       = validation("Schemaless", "")
	embeddedResource = validation("XEmbeddedResource", "")
	preserveUnknown  = marker{name: "kubebuilder:pruning:PreserveUnknownFields"}
)

func validation(name, value string) marker { return marker{validationPrefix + name, value} }

func (m marker) String() string {
	if m.value == "" {
		return "+" + m.name
	}
	return "+" + m.name + "=" + m.value
}

// extensions are the keywords that are not spelt like their markers.
var extensions = map[string]string{
	"Schemaless": "int-or-string", "XEmbeddedResource": "embedded-resource", "PreserveUnknownFields": "preserve-unknown-fields",
	"rule": "validations", "listType": "list-type", "listMapKey": "list-map-keys", "mapType": "map-type", "structType": "map-type",
}

// keyword is what a schema calls the marker, or "" if the marker only prepares for others.
func (m marker) keyword() string {
	name := m.name[strings.LastIndexByte(m.name, ':')+1:]
	switch {
	case name == "Type" || name == "XIntOrString":
		return ""
	case extensions[name] != "":
		return "x-kubernetes-" + extensions[name]
	}
	return strings.ToLower(name[:1]) + name[1:]
}

// fitsType reports whether controller-gen reads the marker on a type. It reads all on a field.
func (m marker) fitsType() bool {
	return m != schemaless && !slices.Contains([]string{"nullable", "default", "kubebuilder:default", "kubebuilder:example"}, m.name)
}

func (m marker) fitsItems() bool {
	return strings.HasPrefix(m.name, validationPrefix) && !strings.HasPrefix(m.name, itemsPrefix)
}

func (m marker) forItems() marker {
	return marker{itemsPrefix + strings.TrimPrefix(m.name, validationPrefix), m.value}
}

type markerArgument struct{ name, value string }

// withArguments makes a marker of names and values. It leaves out those with no value.
func withArguments(name string, arguments ...markerArgument) marker {
	var given []string
	for _, argument := range arguments {
		if argument.value != "" {
			given = append(given, argument.name+"="+argument.value)
		}
	}
	first, rest, _ := strings.Cut(strings.Join(given, ","), "=")
	return marker{strings.TrimSuffix(name+":"+first, ":"), rest}
}

// optionalString quotes an argument, unless it is to be left out.
func optionalString(text string) string {
	if text == "" {
		return ""
	}
	return render.GoMarkerString(text)
}

var bareWord = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]*$`)

// markerWord quotes a string only if it could be read as anything else.
func markerWord(text string) string {
	if bareWord.MatchString(text) && !strings.HasPrefix(text, "true") && !strings.HasPrefix(text, "false") && text != "null" {
		return text
	}
	return render.GoMarkerString(text)
}

func markerWords(texts []string) string {
	return strings.Join(lists.Map(texts, markerWord), ";")
}

func isComposite(v model.Value) bool { return v[0] == '{' || v[0] == '[' }

// markerValue spells a value in the markers' own syntax, and reports whether that is possible. The syntax has no null
// and no empty list, and all items of a list must have the type of the first.
func markerValue(v model.Value) (text string, ok bool) {
	var parts []string
	ok = true
	add := func(prefix string, raw json.RawMessage) {
		part, partOK := markerValue(model.Value(raw))
		parts, ok = append(parts, prefix+part), ok && partOK
	}
	switch v[0] {
	case '"':
		return render.GoMarkerString(v.Text()), true
	case '{':
		var entries map[string]json.RawMessage
		ok = json.Unmarshal([]byte(v), &entries) == nil
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			add(render.GoMarkerString(key)+":", entries[key])
		}
	case '[':
		var items []json.RawMessage
		ok = json.Unmarshal([]byte(v), &items) == nil && len(items) > 0
		for _, item := range items {
			add("", item)
			ok = ok && item[0] != '[' && classOf(item) == classOf(items[0])
		}
	default:
		return string(v), v != model.Null
	}
	return "{" + strings.Join(parts, ",") + "}", ok
}

func classOf(raw json.RawMessage) string {
	switch {
	case raw[0] == '"' || raw[0] == '{':
		return string(raw[0])
	case raw[0] == 't' || raw[0] == 'f':
		return "boolean"
	case strings.ContainsAny(string(raw), ".eE"):
		return "number"
	}
	return "integer"
}
