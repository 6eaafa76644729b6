package validate

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
)

// judgePublished judges a kind that only an OpenAPI document describes. The server validates those in Go code that no
// document has, so this goes as far as types, required fields, enums and unknown fields.
func (v *validator) judgePublished(m manifest, kind *schema.Definition) []check.Finding {
	w := walker{snapshot: v.api.Snapshot, unknown: map[string][]string{}, enums: map[string][]schema.EnumValue{}}
	if m.name == "" && m.node.Get("metadata", "generateName").Text() == "" && slices.Contains(kind.Resource.Verbs, "get") {
		w.errors = append(w.errors, field.Required(field.NewPath("metadata", "name"), "name or generateName is required"))
	}
	w.value(nil, m.object, kind.Schema)
	// A write drops the status before it is validated, but after its unknown fields are found.
	w.errors = slices.DeleteFunc(w.errors, func(fault *field.Error) bool { return strings.HasPrefix(fault.Field+".", "status.") })
	findings := m.refusals(apiserver.Verdict{Errors: w.errors}, func(fault field.Error, _ place) []string { return enumTexts(w.enums[fault.Field]) })
	for path, known := range w.unknown {
		if !v.AllowUnknownFields && !slices.Contains([]string{"apiVersion", "kind", "metadata"}, path) {
			findings = append(findings, m.unknownField(path, func([]string) []string { return known }))
		}
	}
	return findings
}

type walker struct {
	snapshot *api.Snapshot
	errors   field.ErrorList
	// unknown has, by the path of each unknown field, the fields that could stand there.
	unknown map[string][]string
	// enums has, by the path of each refused value, the enum of the schema that refused it.
	enums map[string][]schema.EnumValue
}

// layers are a schema, the types that it names and the objects that it embeds. All of them describe one value.
func (w *walker) layers(found []*schema.Schema, s *schema.Schema) []*schema.Schema {
	if s == nil || slices.Contains(found, s) {
		return found
	}
	found = w.layers(append(found, s), s.Base)
	if named := w.snapshot.Definition(s.Ref); named != nil {
		found = w.layers(found, named.Schema)
	}
	for _, property := range s.Properties {
		if property.Embedded != nil {
			found = w.layers(found, property.Schema)
		}
	}
	return found
}

func (w *walker) value(path *field.Path, value any, s *schema.Schema) {
	if value == nil { // Go decodes null as a field that is not set
		return
	}
	layers := w.layers(nil, s)
	for _, layer := range layers {
		if fault := checkLayer(path, value, layer); fault != nil {
			w.errors = append(w.errors, fault)
			w.enums[fault.Field] = layer.Enum
			return
		}
	}
	switch value := value.(type) {
	case apiserver.Object:
		w.object(path, value, layers)
	case []any:
		for _, layer := range layers {
			for i, item := range value {
				w.value(path.Index(i), item, layer.Items)
			}
		}
	}
}

func (w *walker) object(path *field.Path, object apiserver.Object, layers []*schema.Schema) {
	fields := map[string]*schema.Schema{}
	var others *schema.Schema
	isOpen := !slices.ContainsFunc(layers, func(s *schema.Schema) bool { return s.Type == "object" })
	for _, layer := range slices.Backward(layers) {
		for _, property := range layer.Properties {
			if property.Embedded == nil {
				fields[property.Name] = property.Schema
			}
		}
		for _, name := range layer.Required {
			if object[name] == nil {
				w.errors = append(w.errors, field.Required(path.Child(name), ""))
			}
		}
		if layer.Additional != nil {
			others = layer.Additional
		}
		isOpen = isOpen || layer.PreserveUnknownFields || layer.EmbeddedResource || len(layer.Variants) > 0
	}
	for name, value := range object {
		switch {
		case fields[name] != nil:
			w.value(path.Child(name), value, fields[name])
		case others != nil:
			w.value(path.Key(name), value, others)
		case !isOpen:
			w.unknown[path.Child(name).String()] = slices.Collect(maps.Keys(fields))
		}
	}
}

// checkLayer judges a value without looking inside it.
func checkLayer(path *field.Path, value any, s *schema.Schema) *field.Error {
	if types, actual := typesOf(s), typeOf(value); len(types) > 0 && !slices.Contains(types, actual) && (actual != "integer" || !slices.Contains(types, "number")) {
		return field.TypeInvalid(path, actual, "must be of type "+strings.Join(types, " or "))
	}
	is32Bits := s.Format == "int32" || strings.HasSuffix(s.Source, "/intstr.IntOrString")
	if number, ok := value.(int64); ok && is32Bits && (number < math.MinInt32 || number > math.MaxInt32) {
		return field.Invalid(path, number, "must fit in 32 bits")
	}
	text, isText := value.(string)
	if isText && s.Format == "byte" {
		if _, err := base64.StdEncoding.DecodeString(text); err != nil {
			return field.Invalid(path, field.OmitValueType{}, err.Error())
		}
	}
	if isText && s.Format == "date-time" {
		if _, err := time.Parse(time.RFC3339, strings.ToUpper(text)); err != nil { // a CRD's format takes t and z too
			return field.Invalid(path, text, "must be a time such as 2006-01-02T15:04:05Z")
		}
	}
	if isText && strings.HasSuffix(s.Source, "/resource.Quantity") {
		if _, err := resource.ParseQuantity(strings.TrimSpace(text)); err != nil {
			return field.Invalid(path, text, err.Error())
		}
	}
	if len(s.Enum) == 0 || s.OpenEnum || value == "" { // an empty string gets the default
		return nil
	}
	return checkEnum(path, value, s.Enum)
}

func enumTexts(enum []schema.EnumValue) (texts []string) {
	for _, member := range enum {
		var decoded any
		_ = json.Unmarshal([]byte(member.Value), &decoded) // a Value is JSON; whole numbers become int64, as in a manifest
		texts = append(texts, fmt.Sprint(decoded))
	}
	return texts
}

func checkEnum(path *field.Path, value any, enum []schema.EnumValue) *field.Error {
	supported := enumTexts(enum)
	if slices.Contains(supported, fmt.Sprint(value)) {
		return nil
	}
	return field.NotSupported(path, value, supported)
}

// typesOf is empty where any type may stand.
func typesOf(s *schema.Schema) (types []string) {
	switch {
	case s.IntOrString:
		return []string{"integer", "string"}
	case s.Type != "":
		return []string{s.Type}
	}
	for _, variant := range s.Variants {
		if variant.Type == "" {
			return nil
		}
		types = append(types, variant.Type)
	}
	return types
}

func typeOf(value any) string {
	switch value.(type) {
	case apiserver.Object:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case bool:
		return "boolean"
	case int64:
		return "integer"
	}
	return "number"
}
