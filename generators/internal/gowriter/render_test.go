package gowriter

import (
	"testing"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

func TestOnlyUsedPackagesAreImported(t *testing.T) {
	imports := NewImports("example.com/own", "in")
	imports.Add("fmt", "")
	imports.Add("strings", "")
	types := ""
	for _, path := range []string{"example.com/a/v1", "example.com/b-c/v1", "example.com/in", "example.com/own"} {
		named := &goapi.Named{Package: &goapi.Package{Path: path}, Name: "T"}
		types += "var _ " + imports.Type(goapi.SliceOf(goapi.PointerTo(named.Ref()))) + "\n"
	}
	file, diags := Format("a.go", WithImports([]byte("// strings.Cut\npackage own\n"+types+"var _ = fmt.Sprint(x.strings.y, \"strings.Cut\")\n"), imports))
	want := `// strings.Cut
package own

import (
	"fmt"

	v1 "example.com/a/v1"
	bcv1 "example.com/b-c/v1"
	examplecomin "example.com/in"
)

var _ []*v1.T
var _ []*bcv1.T
var _ []*examplecomin.T
var _ []*T
var _ = fmt.Sprint(x.strings.y, "strings.Cut")
`
	if string(file.Data) != want || len(diags) > 0 {
		t.Errorf("got %s%v", file.Data, diags)
	}
}
