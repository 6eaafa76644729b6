package config

import (
	"encoding/json"
	"strconv"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// jsonSchema is the part of draft-07 that the config needs.
type jsonSchema struct {
	Dialect     string                 `json:"$schema,omitempty"`
	Title       string                 `json:"title,omitempty"`
	Description string                 `json:"description,omitempty"`
	Type        []option.Kind          `json:"type,omitempty"`
	Const       json.RawMessage        `json:"const,omitempty"`
	Enum        []string               `json:"enum,omitempty"`
	Default     json.RawMessage        `json:"default,omitempty"`
	Required    []string               `json:"required,omitempty"`
	Properties  map[string]*jsonSchema `json:"properties,omitempty"`
	Additional  json.RawMessage        `json:"additionalProperties,omitempty"`
	Items       json.Marshaler         `json:"items,omitempty"`
	AllOf       []*jsonSchema          `json:"allOf,omitempty"`
	AnyOf       []*jsonSchema          `json:"anyOf,omitempty"`
	If          *jsonSchema            `json:"if,omitempty"`
	Then        *jsonSchema            `json:"then,omitempty"`
}

// MarshalJSON makes a schema a json.Marshaler, so that Items can hold either a schema or raw JSON.
func (s *jsonSchema) MarshalJSON() ([]byte, error) { return json.Marshal(*s) }

// TopLevelOptions lists the options that stand at the top of a config, bound to config and to the defaults for its outputs.
func TopLevelOptions(config *Config, defaults *Shared) []*option.Option {
	return append(option.Of(config), option.Of(defaults)...)
}

// Schema is the JSON Schema of the config, made from the options' own declarations.
func Schema(targets target.Table) []byte {
	output := &jsonSchema{
		Type: []option.Kind{option.Map}, Required: []string{"target"},
		Properties: map[string]*jsonSchema{"target": {Description: "what to generate", Enum: targets.Names()}},
	}
	for _, t := range targets {
		name := map[string]*jsonSchema{"target": {Description: t.Summary, Const: json.RawMessage(schema.StringValue(t.Name))}}
		keys := withInputs(mappingSchema(NewOutput(t).Options()))
		keys.Properties["target"] = name["target"]
		if !t.BesideSources {
			keys.Required = []string{"out"}
		}
		output.AllOf = append(output.AllOf, &jsonSchema{If: &jsonSchema{Required: output.Required, Properties: name}, Then: keys})
	}
	config := withInputs(mappingSchema(TopLevelOptions(&Config{}, &Shared{})))
	config.Dialect, config.Title, config.Required = "http://json-schema.org/draft-07/schema#", FileName, []string{"version"}
	config.AnyOf = []*jsonSchema{{Required: []string{"outputs"}}, {Required: []string{"manifests"}}, {Required: []string{"diff"}}, {Required: []string{"lint"}}}
	config.Properties["diff"] = sectionSchema("how diff judges changes", option.Of(&Diff{}), diffWaiverOptions(&check.Waiver{}))
	config.Properties["lint"] = sectionSchema("which rules lint applies", option.Of(&Lint{}), option.Of(&check.Waiver{}))
	config.Properties["manifests"] = optionSchema(&option.Option{Kind: option.List, Help: "files, folders or globs of manifests that check validates"})
	config.Properties["version"] = &jsonSchema{Description: "the format of this file", Const: json.RawMessage(strconv.Itoa(Version))}
	config.Properties["outputs"] = &jsonSchema{Type: []option.Kind{option.List}, Items: output}
	text, _ := json.MarshalIndent(config, "", "  ") // plain data always encodes
	return text
}

// sectionSchema describes the section of a check.
func sectionSchema(description string, options, waiverOptions []*option.Option) *jsonSchema {
	section, waiver := mappingSchema(options), mappingSchema(waiverOptions)
	section.Description, waiver.Required = description, []string{"rule", "reason"}
	section.Properties["waive"] = &jsonSchema{Description: "what is accepted, and why", Type: []option.Kind{option.List}, Items: waiver}
	return section
}

func withInputs(mapping *jsonSchema) *jsonSchema {
	mapping.Properties["inputs"] = optionSchema(&option.Option{Kind: option.List, Help: "files, folders, globs, Go package patterns or https URLs"})
	return mapping
}

func mappingSchema(options []*option.Option) *jsonSchema {
	mapping := &jsonSchema{Type: []option.Kind{option.Map}, Additional: json.RawMessage("false"), Properties: map[string]*jsonSchema{}}
	for _, o := range options {
		mapping.Properties[o.Key] = optionSchema(o)
		if text := o.String(); text != "" && o.Kind == option.String {
			mapping.Properties[o.Key].Default = json.RawMessage(schema.StringValue(text))
		} else if text != "" && (o.Kind == option.Bool || o.Kind == option.Int) {
			mapping.Properties[o.Key].Default = json.RawMessage(text)
		}
	}
	return mapping
}

func optionSchema(o *option.Option) *jsonSchema {
	s := &jsonSchema{Description: o.Help, Type: []option.Kind{o.Kind}}
	if custom := o.Custom(); custom != nil {
		s.Items = custom.Schema()
		return s
	}
	switch o.Kind {
	case option.List: // one item may stand alone
		s.Type = append(s.Type, option.String)
		s.Items = &jsonSchema{Type: []option.Kind{option.String}, Enum: o.Enum}
	case option.Map:
		s.Additional = json.RawMessage(`{"type": ["string", "number", "boolean"]}`)
	default:
		s.Enum = o.Enum
	}
	return s
}
