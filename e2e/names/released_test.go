package names

import (
	"go/ast"
	"regexp"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// released.txt has a line for each struct that the first release declared for shared.yaml: a path that has the type,
// the name that declared it, and its aliases.
func TestEveryTargetKeepsTheReleasedNames(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, target := range []string{"ts", "docs", "jsonschema"} {
		harness.CRD2X(t, dir, target, sharedShapes(), "-o", target)
	}
	types, module := readGo(t, generateGo(t, sharedShapes()), "example.com", "v1"), harness.Read(t, dir, "ts/example.com/v1.ts")
	tables := readTables(harness.Read(t, dir, "docs/example.com/v1.md"))
	for line := range strings.Lines(harness.Read(t, harness.Path("e2e/names/testdata/released.txt"))) {
		words := strings.Fields(line)
		keys, names := strings.Split(words[0], "."), words[1:]
		atPath := keys[0]
		for _, key := range keys[1:] {
			atPath = types.declared(types.field(atPath, key).Type)
		}
		for _, name := range names {
			if got := types.declared(ast.NewIdent(name)); got != atPath {
				t.Errorf("in Go, %s is %s, but %s is %s", name, got, words[0], atPath)
			}
			if !regexp.MustCompile(`(?m)^export (type|interface) ` + name + ` `).MatchString(module) {
				t.Errorf("TypeScript has no %s", name)
			}
			if len(tables["example.com-v1-"+strings.ToLower(name)]) != len(types[atPath].Type.(*ast.StructType).Fields.List) {
				t.Errorf("the docs have no anchor for %s, or it leads to another type", name)
			}
		}
		if readSchema(t, dir, "jsonschema/example.com", strings.ToLower(keys[0])+"_v1.json").Definitions["example.com.v1."+names[0]] == nil {
			t.Errorf("the schema of %s does not define %s", keys[0], names[0])
		}
	}
}
