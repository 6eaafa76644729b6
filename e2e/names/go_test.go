package names

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// goTypes are the declarations of a generated package, by name.
type goTypes map[string]*ast.TypeSpec

func generateGo(t *testing.T, input string) string {
	dir := t.TempDir()
	harness.Write(t, dir, "go.mod", "module example.com/gen\n")
	harness.CRD2X(t, dir, "go", input, "-o", "gen")
	return filepath.Join(dir, "gen")
}

func readGo(t *testing.T, dir, group, version string) goTypes {
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, group, version, "types.go"), nil, parser.ParseComments)
	harness.Must(t, err)
	types := goTypes{}
	ast.Inspect(file, func(n ast.Node) bool {
		if spec, ok := n.(*ast.TypeSpec); ok {
			types[spec.Name.Name] = spec
		}
		return true
	})
	return types
}

// declared follows aliases, pointers, lists and maps to the name of a type that is defined. It is "" for an imported one.
func (types goTypes) declared(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.StarExpr:
		return types.declared(e.X)
	case *ast.ArrayType:
		return types.declared(e.Elt)
	case *ast.MapType:
		return types.declared(e.Value)
	case *ast.Ident:
		spec := types[e.Name]
		if spec == nil {
			return e.Name
		}
		if _, isStruct := spec.Type.(*ast.StructType); isStruct || !spec.Assign.IsValid() && types.declared(spec.Type) == "string" {
			return e.Name
		}
		return types.declared(spec.Type)
	}
	return ""
}

func (types goTypes) field(owner, key string) *ast.Field {
	for _, f := range types[owner].Type.(*ast.StructType).Fields.List {
		if name, _, _ := strings.Cut(reflect.StructTag(strings.Trim(f.Tag.Value, "`")).Get("json"), ","); name == key {
			return f
		}
	}
	return nil
}

var (
	placeLine     = regexp.MustCompile(`(?m)^In [A-Z]\w*\.\S+( and \d+ more)?:\n`)
	goDeprecation = regexp.MustCompile(`(^|\n\n)Deprecated: `)
)

func TestGoCommentsHoldForEveryUse(t *testing.T) {
	forEachInput(t, func(t *testing.T, input string, kinds []kind) {
		dir := generateGo(t, input)
		for _, k := range kinds {
			types := readGo(t, dir, k.Group, k.Version)
			var walk func(path, owner string, fields []field)
			walk = func(path, owner string, fields []field) {
				for _, f := range fields {
					got := types.field(owner, f.Key)
					if got == nil {
						t.Fatalf("%s has no %s", path, f.Key)
					}
					comment, found := got.Doc.Text(), f.Description == ""
					for _, text := range placeLine.Split(comment, -1) {
						found = found || strings.HasPrefix(letters(text), letters(f.Description))
					}
					if !found || goDeprecation.MatchString(comment) && !f.Deprecated {
						t.Errorf("%s.%s: got %q, want %q", path, f.Key, comment, f.Description)
					}
					if inner := types.declared(got.Type); inner != "" {
						walk(path+"."+f.Key, inner, f.Fields)
					}
				}
			}
			walk(k.Kind, k.Kind, k.Fields)
		}
	})
}

func TestGoDeclaresSharedTypesUnderNeutralNames(t *testing.T) {
	t.Parallel()
	types := readGo(t, generateGo(t, sharedShapes()), "example.com", "v1")
	for name, want := range map[string]string{
		"HTTPRouteStatus": "RouteStatus", "TCPRouteParentRef": "RouteParentRef", "AppLivenessProbe": "Probe",
		"IssuerSpec": "CommonIssuerSpec", "AppPermitted": "AppExcludedOrPermitted",
	} {
		if got := types.declared(ast.NewIdent(name)); got != want {
			t.Errorf("%s is declared as %s, want %s", name, got, want)
		}
	}
}
