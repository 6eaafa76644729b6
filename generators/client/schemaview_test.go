package client

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v2"
	merge "sigs.k8s.io/structured-merge-diff/v6/schema"

	"github.com/crd2x/crd2x/internal/model"
)

func TestTypesReadBackFromTheirYAML(t *testing.T) {
	atomicUse := namedType("a `b`, {c}")
	atomicUse.ElementRelationship = new(merge.Atomic)
	for _, want := range []merge.TypeRef{
		namedType(deducedType), namedType("no"), atomicUse,
		{Inlined: merge.Atom{Scalar: new(merge.Numeric)}},
		{Inlined: merge.Atom{List: listOf(atomicUse, model.Constraints{ListType: "map", ListMapKeys: []string{"y", "a,b"}})}},
		{Inlined: merge.Atom{Map: &merge.Map{ElementType: namedType(atomicType), ElementRelationship: merge.Atomic}}},
	} {
		text := typeYAML(want)
		var got merge.TypeRef
		if err := yaml.UnmarshalStrict([]byte(text), &got); err != nil || strings.Contains(text, "`") {
			t.Fatalf("%s cannot stand in the schema: %v", text, err)
		}
		gotYAML, _ := yaml.Marshal(got)
		if wantYAML, _ := yaml.Marshal(want); string(gotYAML) != string(wantYAML) {
			t.Errorf("%s reads back as\n%sand not as\n%s", text, gotYAML, wantYAML)
		}
	}
}
