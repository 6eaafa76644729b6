package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// The package markers that say what controller-gen's markers cannot. controller-gen ignores them.
const (
	SchemaMarker = "crd2x:schema"
	CRDMarker    = "crd2x:crd"
)

// MetaPrefix starts the name of a type of metav1 in a SchemaMarker.
const MetaPrefix = "metav1."

// Keywords are some keys of one schema. Null removes a key.
type Keywords map[string]schema.Value

// Override is a SchemaMarker, such as
//
//	+crd2x:schema=VmSpec.disks[] {"nullable":true}
//
// It holds wherever a CRD has the type. Those of an outer type are applied after those of the types inside it.
type Override struct {
	Type string
	// Path has names of fields, and Element.
	Path []string
	// Keywords is nil to remove the field.
	Keywords Keywords
	Pos      diag.Pos
}

var (
	unsafeInStep = regexp.MustCompile(`[^A-Za-z0-9_/$@:-]`)
	overrideForm = regexp.MustCompile(`^((?:metav1\.)?[\pL_][\pL\pN_]*)((?:\.[^.\[ ]*|\[\])*) +(.+)$`)
	overrideStep = regexp.MustCompile(`\.[^.\[]*|\[\]`)
)

// Place is the type and the path as a marker has them. A name is escaped as in a URL.
func (o Override) Place() string {
	var text strings.Builder
	text.WriteString(o.Type)
	for _, step := range o.Path {
		if step != Element {
			step = "." + unsafeInStep.ReplaceAllStringFunc(step, percentEncoded)
		}
		text.WriteString(step)
	}
	return text.String()
}

func percentEncoded(text string) string {
	return "%" + strings.ReplaceAll(fmt.Sprintf("% X", text), " ", "%")
}

// String is the value of the marker.
func (o Override) String() string {
	if o.Keywords == nil {
		return o.Place() + " null"
	}
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(o.Keywords)) {
		pairs = append(pairs, string(schema.StringValue(key)+":"+o.Keywords[key]))
	}
	return o.Place() + " {" + strings.Join(pairs, ",") + "}"
}

// ParseOverride reads what String wrote.
func ParseOverride(text string) (Override, error) {
	parts := overrideForm.FindStringSubmatch(text)
	if parts == nil {
		return Override{}, errors.New("it is not a type and a path, then a space, then JSON")
	}
	o := Override{Type: parts[1]}
	for _, step := range overrideStep.FindAllString(parts[2], -1) {
		name, err := url.PathUnescape(strings.TrimPrefix(step, "."))
		if err != nil {
			return o, err
		}
		o.Path = append(o.Path, name)
	}
	if err := decodeStrictly(parts[3], new(apiextensionsv1.JSONSchemaProps)); err != nil {
		return o, err
	}
	o.Keywords = splitKeywords([]byte(parts[3]))
	if o.Keywords == nil && (len(o.Path) == 0 || o.Path[len(o.Path)-1] == Element) {
		return o, errors.New("null removes only a field")
	}
	return o, nil
}

func decodeStrictly[T any](text string, into *T) error {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil { // a decoder would stop after the first value
		return err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// splitKeywords splits a valid JSON object into its keys. It returns nil for null.
func splitKeywords(object []byte) Keywords {
	var raw map[string]json.RawMessage
	if json.Unmarshal(object, &raw) != nil || raw == nil {
		return nil
	}
	keywords := Keywords{}
	for key, value := range raw {
		keywords[key] = schema.Value(value)
	}
	return keywords
}

// compactJSON encodes one of Kubernetes' types without the escapes for HTML.
func compactJSON[T any](value T) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // the readers give only valid values
	return bytes.TrimSpace(text.Bytes())
}

// override applies the markers for the type of an ID to its exported schema.
func (e *exporter) override(props *apiextensionsv1.JSONSchemaProps, id string) {
	for _, o := range e.overrides[id] {
		isReported := func(d diag.Diagnostic) bool { return d.Pos == o.Pos }
		found := o.apply(props, o.Path)
		if !found && !slices.ContainsFunc(e.unmatched, isReported) {
			e.unmatched.Add(diag.Errorf(o.Pos, "+%s names %s, which is not in the schema", SchemaMarker, o.Place()).As("marker").Fix("correct the path, or remove the marker"))
		}
	}
}

// apply makes the change at a path below props, and reports whether that path exists.
func (o Override) apply(props *apiextensionsv1.JSONSchemaProps, path []string) bool {
	switch {
	case props == nil:
		return false
	case len(path) == 0:
		setKeywords(props, o.Keywords)
		return true
	case path[0] == Element && props.Items != nil:
		return o.apply(props.Items.Schema, path[1:])
	case path[0] == Element && props.AdditionalProperties != nil:
		return o.apply(props.AdditionalProperties.Schema, path[1:])
	}
	property, found := props.Properties[path[0]]
	if !found {
		return false
	}
	if len(path) == 1 && o.Keywords == nil {
		delete(props.Properties, path[0])
		return true
	}
	found = o.apply(&property, path[1:])
	props.Properties[path[0]] = property
	return found
}

func setKeywords(props *apiextensionsv1.JSONSchemaProps, keywords Keywords) {
	// The schemas below stay out of the encoding, or each marker would cost as much as the whole type.
	own := *props
	own.Properties, own.Items, own.AdditionalProperties = nil, nil, nil
	merged := map[string]json.RawMessage{}
	_ = json.Unmarshal(compactJSON(own), &merged) // it is an object
	for key, value := range keywords {
		merged[key] = json.RawMessage(value)
	}
	var result apiextensionsv1.JSONSchemaProps
	_ = json.Unmarshal(compactJSON(merged), &result) // ParseOverride has decoded the same keywords
	if keywords["properties"] == "" {
		result.Properties = props.Properties
	}
	if keywords["items"] == "" {
		result.Items = props.Items
	}
	if keywords["additionalProperties"] == "" {
		result.AdditionalProperties = props.AdditionalProperties
	}
	*props = result
}
