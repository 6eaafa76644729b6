package golang

import (
	"go/ast"
	"go/types"
)

// marshals reports whether encoding/json leaves a type to a method of its own.
func marshals(t types.Type) bool {
	toJSON, _ := method(t, "MarshalJSON")
	toText, _ := method(t, "MarshalText")
	return toJSON != nil || toText != nil
}

// wireOf lists the Go types that a marshaler writes a type as. isKnown is false if there is no marshaler, or if its
// methods do not show that.
func (p *Program) wireOf(t types.Type) (wire []types.Type, isKnown bool) {
	toJSON, path := method(t, "MarshalJSON")
	toText, _ := method(t, "MarshalText")
	fields, isStruct := t.Underlying().(*types.Struct)
	switch {
	case toJSON == nil && toText == nil:
		return nil, false
	case toJSON == nil:
		return []types.Type{types.Typ[types.String]}, true
	case len(path) > 1 && isStruct: // the method of an embedded field takes over the whole struct
		return []types.Type{dereference(fields.Field(path[0]).Type())}, true
	}
	if _, isEither := p.intOrString(t); isEither {
		return nil, false
	}
	declared := p.declaredWire(t)
	if _, isScalar := declared.(*types.Basic); !isScalar {
		wire, isKnown = p.writtenBy(toJSON, t)
	}
	switch {
	case declared != nil && (len(wire) != 1 || types.IsInterface(wire[0])):
		return []types.Type{declared}, true
	case isKnown && len(wire) == 0 && toText != nil:
		return []types.Type{types.Typ[types.String]}, true
	}
	return wire, len(wire) > 0
}

// scalarType is the type in a schema, or "" for what JSON cannot hold.
func scalarType(t *types.Basic) string {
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

// declaredWire returns a Go type for the single JSON type that t's OpenAPISchemaType method names, or nil.
func (p *Program) declaredWire(t types.Type) types.Type {
	if list, ok := p.soleResult(t, "OpenAPISchemaType").(*ast.CompositeLit); ok && len(list.Elts) == 1 {
		return wireBySchemaType[types.ExprString(list.Elts[0])]
	}
	return nil
}

// intOrString reports whether a type tells kube-openapi that it is an integer or a string, and the integer's format
// if it has one. Such a type gives "string" as its OpenAPISchemaType.
func (p *Program) intOrString(t types.Type) (format string, ok bool) {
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

func method(t types.Type, name string) (*types.Func, []int) {
	found, path, _ := types.LookupFieldOrMethod(t, true, nil, name)
	function, _ := found.(*types.Func)
	return function, path
}

// soleResult is what a method returns, or nil unless t has the method and it has one return statement.
func (p *Program) soleResult(t types.Type, name string) ast.Expr {
	if function, _ := method(t, name); function != nil {
		if results := returned(p.declarationOf(function)); len(results) == 1 {
			return results[0]
		}
	}
	return nil
}
