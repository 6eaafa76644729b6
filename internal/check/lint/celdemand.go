package lint

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types/traits"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/celexpr"
)

// isOnlyDemanded reports whether a rule reads a field, such as self.tls.mode, only in tests that must hold and that a
// field which is not set cannot meet. Its author wants the object refused, so has() would change only the message.
func isOnlyDemanded(rule, field string) bool {
	field = field[max(strings.LastIndex(field, api.Element), 0):]
	tree := celexpr.Parse(rule)
	all := reads(tree, field)
	return all > 0 && demands(tree, field) == all
}

func reads(tree celexpr.Expr, field string) (count int) {
	celexpr.Walk(tree, func(e celexpr.Expr) {
		if selected(e) == field {
			count++
		} else if tested := celexpr.Call(e, "has"); len(tested) == 1 && selected(tested[0]) == field {
			count--
		}
	})
	return count
}

// selected spells a chain of fields from self, oldSelf or an item, and is "" for any other expression.
func selected(e celexpr.Expr) string {
	if celexpr.IsVariable(e, "self") || celexpr.IsVariable(e, "oldSelf") {
		return e.AsIdent()
	}
	if e.Kind() == ast.IdentKind || celexpr.Call(e, operators.Index) != nil {
		return api.Element
	}
	if e.Kind() == ast.SelectKind {
		if operand := selected(e.AsSelect().Operand()); operand != "" {
			return operand + "." + celexpr.Key(e.AsSelect().FieldName())
		}
	}
	return ""
}

// demands counts the reads in tests that need a field to be set, in the places where an error and false come to the same.
func demands(e celexpr.Expr, field string) (count int) {
	if needsValue(e, field) {
		return reads(e, field)
	}
	parts := slices.Concat(celexpr.Call(e, operators.LogicalAnd), celexpr.Call(e, operators.LogicalOr))
	if choice := celexpr.Call(e, operators.Conditional); choice != nil {
		parts = choice[1:]
	}
	if loop := slices.Concat(celexpr.Call(e, "all"), celexpr.Call(e, "exists")); len(loop) > 0 {
		parts = loop[len(loop)-1:]
	}
	for _, part := range parts {
		count += demands(part, field)
	}
	return count
}

// needsValue recognises the tests that say that a field, or one within it, is set: to anything, or to a certain value.
func needsValue(e celexpr.Expr, field string) bool {
	var isField func(celexpr.Expr) bool
	isField = func(e celexpr.Expr) bool {
		return selected(e) == field || e.Kind() == ast.SelectKind && isField(e.AsSelect().Operand())
	}
	// measures is the field or its size.
	measures := func(e celexpr.Expr) bool { return isField(e) || slices.ContainsFunc(celexpr.Call(e, "size"), isField) }
	isSize := func(e celexpr.Expr) bool { return measures(e) && !isField(e) }
	if sides := celexpr.Call(e, operators.LogicalAnd); sides != nil {
		return needsValue(sides[0], field) || needsValue(sides[1], field)
	}
	if sides := celexpr.Call(e, operators.Equals); sides != nil {
		return measures(sides[0]) && isSetLiteral(sides[1]) || measures(sides[1]) && isSetLiteral(sides[0])
	}
	if sides := celexpr.Call(e, operators.NotEquals); sides != nil {
		return measures(sides[0]) && sides[1].Kind() == ast.LiteralKind && !isSetLiteral(sides[1])
	}
	if sides := celexpr.Call(e, operators.Greater); sides != nil {
		return isSize(sides[0]) && celexpr.Is(sides[1], int64(0))
	}
	if sides := celexpr.Call(e, operators.GreaterEquals); sides != nil {
		return isSize(sides[0]) && celexpr.Is(sides[1], int64(1))
	}
	if sides := celexpr.Call(e, operators.In); sides != nil {
		isChoice := sides[1].Kind() == ast.ListKind && !slices.ContainsFunc(sides[1].AsList().Elements(), func(item celexpr.Expr) bool { return !isSetLiteral(item) })
		return isField(sides[1]) || isField(sides[0]) && isChoice
	}
	if loop := celexpr.Call(e, "exists"); loop != nil {
		return isField(loop[0])
	}
	if tested := celexpr.Call(e, "has"); len(tested) == 1 {
		return tested[0].Kind() == ast.SelectKind && isField(tested[0].AsSelect().Operand())
	}
	return isField(e)
}

// isSetLiteral reports whether an expression is a literal other than "", 0, false and null.
func isSetLiteral(e celexpr.Expr) bool {
	if e.Kind() != ast.LiteralKind {
		return false
	}
	value, ok := e.AsLiteral().(traits.Zeroer)
	return ok && !value.IsZeroValue()
}
