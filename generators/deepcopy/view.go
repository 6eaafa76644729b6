package deepcopy

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/gosource/deepcopy"
	"github.com/crd2x/crd2x/internal/render"
)

// fileView is what the template receives. Users' templates read these types, so their names are public.
type fileView struct {
	// Imports is the whole declaration.
	Package, Imports string
	Functions        []functionView
}

type functionView struct {
	// Type is the name of the receiver's type, or "" for a function that has none.
	Type, Name string
	// Doc is the comment with its line end, or "". Code runs from "func" to the last brace.
	Doc, Code string
}

// renderFile lays a package's methods out by the template.
func renderFile(templates *render.Set, file gosource.File) ([]byte, diag.List) {
	source := bytes.Replace(file.Data, []byte(deepcopy.Mark), nil, 1)
	data, diags := templates.Execute(gosource.DeepCopyFile+render.Suffix, file.Package.PkgPath, view(string(source)))
	if diags.HasErrors() || bytes.Equal(data, source) { // which is formatted already
		return data, diags
	}
	formatted, diags := goapi.Format(file.Package.PkgPath+"/"+file.Name, data)
	return formatted.Data, diags
}

func view(source string) fileView {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments|parser.SkipObjectResolution) // gofmt has read it
	text := func(node ast.Node) string { return source[node.Pos()-file.FileStart : node.End()-file.FileStart] }
	view := fileView{Package: file.Name.Name}
	for _, decl := range file.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if !ok {
			view.Imports = text(decl)
			continue
		}
		f := functionView{Name: function.Name.Name, Code: text(function)}
		if function.Doc != nil {
			f.Doc = text(function.Doc) + "\n"
		}
		if function.Recv != nil {
			f.Type = strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*")
		}
		view.Functions = append(view.Functions, f)
	}
	return view
}
