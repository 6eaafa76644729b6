package scaffold

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
)

// exportedNames lists what a Go file offers other packages, with the methods of its types and interfaces.
func exportedNames(name string, text []byte) (names []string) {
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	add := func(parts ...string) {
		if !slices.ContainsFunc(parts, func(part string) bool { return !token.IsExported(part) }) {
			names = append(names, path.Dir(name)+": "+strings.Join(parts, "."))
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil || len(n.Recv.List) == 0 {
				add(n.Name.Name)
			} else {
				add(receiverName(n.Recv.List[0].Type), n.Name.Name)
			}
		case *ast.ValueSpec:
			for _, value := range n.Names {
				add(value.Name)
			}
		case *ast.TypeSpec:
			add(n.Name.Name)
			for _, member := range members(n.Type) {
				for _, id := range member.Names {
					add(n.Name.Name, id.Name)
				}
			}
		default:
			return true
		}
		return false
	})
	return names
}

func receiverName(receiver ast.Expr) string {
	switch r := receiver.(type) {
	case *ast.StarExpr:
		return receiverName(r.X)
	case *ast.Ident:
		return r.Name
	}
	return ""
}

func members(of ast.Expr) []*ast.Field {
	switch t := of.(type) {
	case *ast.InterfaceType:
		return t.Methods.List
	case *ast.StructType:
		return t.Fields.List
	}
	return nil
}
