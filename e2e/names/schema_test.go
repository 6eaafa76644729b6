package names

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

type jsonSchema struct {
	Ref                             string `json:"$ref"`
	Description, DeprecationMessage string
	Properties, Definitions         map[string]*jsonSchema
	Items                           *jsonSchema
	AdditionalProperties            json.RawMessage
	AllOf, AnyOf                    []*jsonSchema
}

// properties finds those of the object that s holds.
func (s *jsonSchema) properties(file *jsonSchema) map[string]*jsonSchema {
	var values jsonSchema
	switch {
	case s.Ref != "":
		return file.Definitions[strings.TrimPrefix(s.Ref, "#/definitions/")].properties(file)
	case s.Properties != nil:
		return s.Properties
	case s.Items != nil:
		return s.Items.properties(file)
	case s.AnyOf != nil:
		return s.AnyOf[0].properties(file)
	case s.AllOf != nil:
		return s.AllOf[0].properties(file)
	case json.Unmarshal(s.AdditionalProperties, &values) == nil:
		return values.properties(file)
	}
	return nil
}

func readSchema(t *testing.T, path ...string) *jsonSchema {
	var file jsonSchema
	harness.Must(t, json.Unmarshal([]byte(harness.Read(t, path...)), &file))
	return &file
}

func TestJSONSchemaHasEachPathsDocs(t *testing.T) {
	forEachInput(t, func(t *testing.T, input string, kinds []kind) {
		dir := t.TempDir()
		harness.CRD2X(t, dir, "jsonschema", input, "-o", "gen")
		for _, k := range kinds {
			file := readSchema(t, dir, "gen", k.Group, strings.ToLower(k.Kind)+"_"+k.Version+".json")
			var walk func(path string, s *jsonSchema, fields []field)
			walk = func(path string, s *jsonSchema, fields []field) {
				for _, f := range fields {
					got := s.properties(file)[f.Key]
					if got == nil {
						t.Fatalf("%s has no %s", path, f.Key)
					}
					if got.Description != strings.TrimSpace(f.Description) || (got.DeprecationMessage != "") != f.Deprecated {
						t.Errorf("%s.%s: got %q and %q, want %q", path, f.Key, got.Description, got.DeprecationMessage, f.Description)
					}
					walk(path+"."+f.Key, got, f.Fields)
				}
			}
			walk(k.Kind, file, k.Fields)
		}
	})
}
