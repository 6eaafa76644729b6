package names

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func sharedShapes() string { return harness.Path("e2e/names/testdata/shared.yaml") }

// kind is one served version of a CRD.
type kind struct {
	Group, Version, Kind string
	Fields               []field
}

// field is a property, with those of the object that it holds: directly, or as items or map values.
type field struct {
	Key, Description string
	Deprecated       bool
	Fields           []field
}

// forEachInput runs a test on the repository's own CRDs, and on each project of the corpus.
func forEachInput(t *testing.T, test func(t *testing.T, input string, kinds []kind)) {
	t.Parallel()
	run := func(t *testing.T, name, glob string) {
		t.Run(name, func(t *testing.T) { test(t, glob, readKinds(t, glob)) })
	}
	run(t, "shared", sharedShapes())
	run(t, "operator", harness.Path("examples/operator/config/crd/*.yaml"))
	t.Run("corpus", func(t *testing.T) {
		for _, project := range harness.Corpus(t) {
			run(t, filepath.Base(project), filepath.Join(project, "crds", "*.yaml"))
		}
	})
}

func readKinds(t *testing.T, glob string) []kind {
	files, err := filepath.Glob(glob)
	harness.Must(t, err)
	var kinds []kind
	for _, file := range files {
		data, err := os.ReadFile(file)
		harness.Must(t, err)
		for text := range strings.SplitSeq(string(data), "\n---\n") {
			var crd apiextensionsv1.CustomResourceDefinition
			harness.Must(t, yaml.Unmarshal([]byte(text), &crd))
			for _, v := range crd.Spec.Versions {
				if v.Served {
					kinds = append(kinds, kind{crd.Spec.Group, v.Name, crd.Spec.Names.Kind, fieldsOf(v.Schema.OpenAPIV3Schema, true)})
				}
			}
		}
	}
	if len(kinds) == 0 {
		t.Fatalf("%s has no kinds", glob)
	}
	return kinds
}

var deprecationNotice = regexp.MustCompile(`(?m)(^|[.!] +)\**(Deprecated\**[:.]|DEPRECATED\b)`)

func fieldsOf(s *apiextensionsv1.JSONSchemaProps, isRoot bool) []field {
	if elem := elementOf(s); elem != nil {
		return fieldsOf(elem, false)
	}
	fields := []field{}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		if (isRoot || s.XEmbeddedResource) && (key == "apiVersion" || key == "kind" || key == "metadata") {
			continue // Kubernetes documents these
		}
		property := s.Properties[key]
		fields = append(fields, field{key, property.Description, deprecationNotice.MatchString(property.Description), fieldsOf(&property, false)})
	}
	return fields
}

func elementOf(s *apiextensionsv1.JSONSchemaProps) *apiextensionsv1.JSONSchemaProps {
	switch {
	case s.Items != nil:
		return s.Items.Schema
	case s.AdditionalProperties != nil && len(s.Properties) == 0:
		return s.AdditionalProperties.Schema
	}
	return nil
}

// letters leaves of a text what no output's escaping or wrapping changes.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)
}
