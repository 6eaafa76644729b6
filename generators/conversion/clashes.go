package conversion

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// clashes reports the names that both a rendered file and its package declare. It reads the file, since the names are
// in templates that the user may replace.
func (plan *hubPlan) clashes(file target.File, code *goapi.Code) (diags diag.List) {
	syntax, err := parser.ParseFile(token.NewFileSet(), file.Path, file.Data, parser.SkipObjectResolution)
	if err != nil {
		return nil // rendering has reported it
	}
	for _, decl := range syntax.Decls {
		for _, name := range declaredBy(decl) {
			if name != "_" && name != "init" && plan.root.Declared[name] {
				diags.Add(diag.Errorf(plan.positionOf(name, code), "package %s declares %s, which %s needs for itself", plan.root.Name, name, file.Path).As("conversion-name").Fix("rename it"))
			}
		}
		if field := plan.fieldNamedAs(decl); field != nil {
			diags.Add(diag.Errorf(field.Pos, "the field %s has the name of a method that conversion needs", field.Name).As("conversion-name").
				Fix("rename the Go field; its JSON name can stay"))
		}
	}
	return diags
}

// declaredBy lists the names that a declaration takes in its package or file.
func declaredBy(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			names = append(names, decl.Name.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.ImportSpec:
				if spec.Name != nil {
					names = append(names, spec.Name.Name)
				} else {
					names = append(names, path.Base(strings.Trim(spec.Path.Value, `"`)))
				}
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

// fieldNamedAs finds the field of a method's receiver that has the method's name.
func (plan *hubPlan) fieldNamedAs(decl ast.Decl) *goapi.Field {
	method, ok := decl.(*ast.FuncDecl)
	if !ok || method.Recv.NumFields() != 1 {
		return nil
	}
	if receiver := plan.root.Struct(strings.TrimPrefix(types.ExprString(method.Recv.List[0].Type), "*")); receiver != nil {
		for _, field := range receiver.Underlying.Fields {
			if field.Name == method.Name.Name {
				return field
			}
		}
	}
	return nil
}

// positionOf returns where the package declares a name. Variables and constants have no recorded position, so they get
// that of the first type.
func (plan *hubPlan) positionOf(name string, code *goapi.Code) diag.Pos {
	if f := code.Func(plan.root.Path, name); f != nil {
		return f.Pos
	}
	if t := plan.root.Type(name); t != nil {
		return t.Pos
	}
	return plan.root.Types[0].Pos
}
