package golang

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// declarationOf finds the source of a method, or returns nil.
func (p *Program) declarationOf(function *types.Func) *ast.FuncDecl {
	if pkg := p.packages[function.Pkg().Path()]; pkg != nil {
		for _, file := range pkg.Syntax {
			for _, decl := range file.Decls {
				if decl, ok := decl.(*ast.FuncDecl); ok && decl.Name.Pos() == function.Pos() && decl.Body != nil {
					return decl
				}
			}
		}
	}
	return nil
}

// returned lists the first value of each return statement. A bare return gives the first result's name.
func returned(decl *ast.FuncDecl) (results []ast.Expr) {
	if decl == nil || decl.Type.Results == nil {
		return nil
	}
	ast.Inspect(decl.Body, func(node ast.Node) bool {
		statement, ok := node.(*ast.ReturnStmt)
		if names := decl.Type.Results.List[0].Names; ok && len(statement.Results) == 0 && len(names) > 0 {
			results = append(results, names[0])
		} else if ok && len(statement.Results) > 0 {
			results = append(results, statement.Results[0])
		}
		_, isClosure := node.(*ast.FuncLit)
		return !isClosure
	})
	return results
}

var (
	emptyResults  = []string{"nil", `[]byte("null")`, `[]byte("[]")`, `[]byte("{}")`, "[]byte{}", "[]byte(`null`)", "[]byte(`{}`)", "[]byte(`[]`)"}
	quotingStarts = []string{"[]byte(strconv.Quote(", "strconv.AppendQuote(", "[]byte(`\"", `[]byte("\"`, `[]byte(fmt.Sprintf("%q"`, "[]byte(fmt.Sprintf(`\"", `[]byte(fmt.Sprintf("\"`, `fmt.Appendf(nil, "%q"`}
	textFunctions = []string{"String", "Format", "Sprintf", "Sprint", "Join", "Itoa", "EncodeToString"}
)

// writtenBy works out the distinct types that the results of MarshalJSON hold, apart from null and empty ones.
func (p *Program) writtenBy(toJSON *types.Func, receiver types.Type) (wire []types.Type, isKnown bool) {
	decl := p.declarationOf(toJSON)
	if decl == nil {
		return nil, false
	}
	info := p.bodyTypes(toJSON.Pkg(), decl)
	for _, result := range returned(decl) {
		result = soleAssignment(decl.Body, result)
		if text := types.ExprString(result); slices.Contains(emptyResults, text) || strings.HasSuffix(text, ".Marshal(nil)") {
			continue
		}
		t := written(info, result)
		if t != nil && isInstance(receiver) {
			t = inInstance(t, receiver)
		}
		if t == nil {
			return nil, false
		}
		if !slices.ContainsFunc(wire, func(other types.Type) bool { return types.Identical(other, t) }) {
			wire = append(wire, t)
		}
	}
	return wire, true
}

// bodyTypes type-checks one function body, since loading skips bodies. If there is an error, the result has the types
// up to it.
func (p *Program) bodyTypes(pkg *types.Package, decl *ast.FuncDecl) *types.Info {
	if p.bodies[decl] == nil {
		p.bodies[decl] = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		_ = types.CheckExpr(p.fset, pkg, decl.Body.Pos(), &ast.FuncLit{Type: decl.Type, Body: decl.Body}, p.bodies[decl])
	}
	return p.bodies[decl]
}

// soleAssignment replaces a variable that is assigned once with its value.
func soleAssignment(body *ast.BlockStmt, result ast.Expr) ast.Expr {
	name, isName := result.(*ast.Ident)
	var values []ast.Expr
	for node := range ast.Preorder(body) {
		if statement, ok := node.(*ast.AssignStmt); ok && isName && types.ExprString(statement.Lhs[0]) == name.Name {
			values = append(values, statement.Rhs[0])
		}
	}
	if len(values) == 1 {
		return values[0]
	}
	return result
}

// written returns the Go type whose JSON a result of MarshalJSON holds, or nil if it cannot tell. It recognises
// json.Marshal(x), x.MarshalJSON(), a stored field, and text that is put in quotes.
func written(info *types.Info, result ast.Expr) types.Type {
	text := types.ExprString(result)
	if slices.ContainsFunc(quotingStarts, func(start string) bool { return strings.HasPrefix(text, start) }) {
		return types.Typ[types.String]
	}
	if _, isStored := result.(*ast.SelectorExpr); isStored {
		return emptyInterface // it holds JSON as it came
	}
	var value ast.Expr
	switch call, _ := result.(*ast.CallExpr); {
	case calledName(call) == "Marshal" && len(call.Args) == 1:
		value = call.Args[0]
	case calledName(call) == "MarshalJSON" && len(call.Args) == 0:
		value = call.Fun.(*ast.SelectorExpr).X
	default:
		return nil
	}
	if t := info.TypeOf(value); t != nil && !isInvalid(t) {
		return dereference(types.Default(t))
	}
	if inner, _ := value.(*ast.CallExpr); slices.Contains(textFunctions, calledName(inner)) {
		return types.Typ[types.String]
	}
	return nil
}

// isInvalid reports whether a type depends on a package that was not loaded.
func isInvalid(t types.Type) bool { return strings.Contains(t.Underlying().String(), "invalid type") }

func isInstance(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.TypeArgs().Len() > 0
}

// inInstance fills an instantiation's arguments into a type from a generic method's body. It returns nil for a struct
// that has parameters.
func inInstance(t types.Type, instance types.Type) types.Type {
	arguments := types.Unalias(instance).(*types.Named).TypeArgs()
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return dereference(arguments.At(t.Index()))
	case *types.Pointer:
		return inInstance(t.Elem(), instance)
	case *types.Slice:
		if item := inInstance(t.Elem(), instance); item != nil {
			return types.NewSlice(item)
		}
	case *types.Map:
		if value := inInstance(t.Elem(), instance); value != nil {
			return types.NewMap(types.Typ[types.String], value)
		}
	case *types.Basic, *types.Interface:
		return t
	case *types.Named:
		if t.TypeArgs().Len() == 0 && t.Obj().Parent() == t.Obj().Pkg().Scope() {
			return t
		}
	}
	return nil
}

func calledName(call *ast.CallExpr) string {
	if call == nil {
		return ""
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return ""
}
