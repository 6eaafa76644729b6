package gosource

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// WireType reports whether a type marshals itself. If so, wire is the Go type that it is written as, or nil if its
// methods do not show that.
func (p *Program) WireType(t types.Type) (wire types.Type, marshals bool) {
	toJSON, path := method(t, "MarshalJSON")
	toText, _ := method(t, "MarshalText")
	switch {
	case toJSON == nil && toText == nil:
		return nil, false
	case toJSON == nil:
		return types.Typ[types.String], true
	case len(path) > 1: // the method of an embedded field takes over the whole struct
		if fields, ok := t.Underlying().(*types.Struct); ok {
			return fields.Field(path[0]).Type(), true
		}
	}
	if _, isEither := p.IntOrString(t); isEither {
		return nil, true
	}
	declared := p.declaredWire(t)
	if _, isScalar := declared.(*types.Basic); isScalar {
		return declared, true
	}
	for _, result := range p.results(toJSON) {
		if text := types.ExprString(result); slices.Contains(emptyResults, text) || strings.HasSuffix(text, ".Marshal(nil)") {
			continue
		}
		written := p.written(toJSON.Pkg(), result)
		if _, isStored := result.(*ast.SelectorExpr); isStored && declared == nil {
			written = emptyInterface // it holds JSON as it came
		}
		if written == nil || wire != nil && !types.Identical(wire, written) {
			return declared, true
		}
		wire = written
	}
	if wire == nil && toText != nil {
		wire = types.Typ[types.String]
	}
	return wire, true
}

// ScalarType is the type in a schema, or "" for what JSON cannot hold.
func ScalarType(t *types.Basic) string {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return "boolean"
	case info&types.IsString != 0:
		return "string"
	case info&types.IsInteger != 0:
		return "integer"
	case info&types.IsFloat != 0:
		return "number"
	}
	return ""
}

var emptyInterface = types.NewInterfaceType(nil, nil).Complete()

var wireBySchemaType = map[string]types.Type{
	`"string"`: types.Typ[types.String], `"integer"`: types.Typ[types.Int], `"number"`: types.Typ[types.Float64], `"boolean"`: types.Typ[types.Bool],
	`"object"`: types.NewMap(types.Typ[types.String], emptyInterface), `"array"`: types.NewSlice(emptyInterface),
}

// declaredWire is the one type that t names to kube-openapi, or nil.
func (p *Program) declaredWire(t types.Type) types.Type {
	if list, ok := p.soleResult(t, "OpenAPISchemaType").(*ast.CompositeLit); ok && len(list.Elts) == 1 {
		return wireBySchemaType[types.ExprString(list.Elts[0])]
	}
	return nil
}

// IntOrString reports whether a type tells kube-openapi that it is an integer or a string, and the integer's format
// if it has one. Such a type gives "string" as its OpenAPISchemaType.
func (p *Program) IntOrString(t types.Type) (format string, ok bool) {
	if literal, isLiteral := p.soleResult(t, "OpenAPISchemaFormat").(*ast.BasicLit); isLiteral {
		switch literal.Value {
		case `"int-or-string"`:
			return "", true
		case `"int64-or-string"`:
			return "int64", true
		}
	}
	return "", false
}

// IsQuotable reports whether the json option "string" has an effect on a field of a type.
func (p *Program) IsQuotable(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if t == nil {
		return false
	}
	_, isScalar := t.Underlying().(*types.Basic)
	_, marshals := p.WireType(t)
	return isScalar && !marshals
}

func method(t types.Type, name string) (*types.Func, []int) {
	found, path, _ := types.LookupFieldOrMethod(t, true, nil, name)
	function, _ := found.(*types.Func)
	return function, path
}

// soleResult is what a method returns, or nil unless t has the method and it has one return statement.
func (p *Program) soleResult(t types.Type, name string) ast.Expr {
	if function, _ := method(t, name); function != nil {
		if results := p.results(function); len(results) == 1 {
			return results[0]
		}
	}
	return nil
}

// results lists the first value of each return statement of a method.
func (p *Program) results(function *types.Func) []ast.Expr {
	pkg := p.Packages[function.Pkg().Path()]
	if pkg == nil {
		return nil
	}
	var results []ast.Expr
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Name.Pos() == function.Pos() && decl.Body != nil {
				ast.Inspect(decl.Body, func(node ast.Node) bool {
					if statement, ok := node.(*ast.ReturnStmt); ok && len(statement.Results) > 0 {
						results = append(results, statement.Results[0])
					}
					_, isClosure := node.(*ast.FuncLit)
					return !isClosure
				})
			}
		}
	}
	return results
}

var (
	emptyResults  = []string{"nil", `[]byte("null")`, `[]byte("[]")`, `[]byte("{}")`}
	quotingStarts = []string{"[]byte(strconv.Quote(", "strconv.AppendQuote(", "[]byte(`\"", `[]byte("\"`, `[]byte(fmt.Sprintf("%q"`, "[]byte(fmt.Sprintf(`\"", `[]byte(fmt.Sprintf("\"`, `fmt.Appendf(nil, "%q"`}
	textFunctions = []string{"String", "Format", "Sprintf", "Sprint", "Join", "Itoa"}
)

// written works out what a result of MarshalJSON holds: the argument of json.Marshal, or something put in quotes.
func (p *Program) written(pkg *types.Package, result ast.Expr) types.Type {
	text := types.ExprString(result)
	if slices.ContainsFunc(quotingStarts, func(start string) bool { return strings.HasPrefix(text, start) }) {
		return types.Typ[types.String]
	}
	call, ok := result.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || calledName(call) != "Marshal" {
		return nil
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	// Bodies are not checked, so this knows the receiver and the package, but no local variable.
	if err := types.CheckExpr(p.Fset, pkg, call.Pos(), call.Args[0], info); err == nil {
		if t := info.TypeOf(call.Args[0]); t != nil && !strings.Contains(t.String(), "invalid type") {
			return types.Default(t)
		}
	}
	if inner, ok := call.Args[0].(*ast.CallExpr); ok && slices.Contains(textFunctions, calledName(inner)) {
		return types.Typ[types.String]
	}
	return nil
}

func calledName(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return ""
}
