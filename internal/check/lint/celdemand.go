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

// isOnlyDemanded reports whether a rule reads a field only in order to require it, as `size(self.hosts) > 0` does. The
// author then wants an object without the field refused, and has() would only improve the message.
func isOnlyDemanded(rule, field string) bool {
	field = field[max(strings.LastIndex(field, api.Element), 0):]
	tree := celexpr.Parse(rule)
	all := countReads(tree, field)
	return all > 0 && demandingReads(tree, field) == all
}

// countReads counts the uses of a field's value. A has() test is not one.
func countReads(tree celexpr.Expr, field string) (count int) {
	celexpr.Walk(tree, func(e celexpr.Expr) {
		if selectionPath(e) == field {
			count++
		} else if tested := celexpr.Call(e, "has"); len(tested) == 1 && selectionPath(tested[0]) == field {
			count--
		}
	})
	return count
}

// selectionPath returns the path of a field selection such as self.tls.mode, or "" for any other expression. The path
// of a loop variable or an indexed item starts with api.Element.
func selectionPath(e celexpr.Expr) string {
	if celexpr.IsVariable(e, "self") || celexpr.IsVariable(e, "oldSelf") {
		return e.AsIdent()
	}
	if e.Kind() == ast.IdentKind || celexpr.Call(e, operators.Index) != nil {
		return api.Element
	}
	if e.Kind() == ast.SelectKind {
		if operand := selectionPath(e.AsSelect().Operand()); operand != "" {
			return operand + "." + celexpr.Key(e.AsSelect().FieldName())
		}
	}
	return ""
}

// demandingReads counts the reads of a field that are in a test for which needsValue is true. It looks only where an
// error refuses the object just as false does.
func demandingReads(e celexpr.Expr, field string) (count int) {
	if needsValue(e, field) {
		return countReads(e, field)
	}
	parts := slices.Concat(celexpr.Call(e, operators.LogicalAnd), celexpr.Call(e, operators.LogicalOr))
	if choice := celexpr.Call(e, operators.Conditional); choice != nil {
		parts = choice[1:]
	}
	if loop := slices.Concat(celexpr.Call(e, "all"), celexpr.Call(e, "exists")); len(loop) > 0 {
		parts = loop[len(loop)-1:]
	}
	for _, part := range parts {
		count += demandingReads(part, field)
	}
	return count
}

// needsValue recognises the tests that say that a field, or one within it, is set: to anything, or to a certain value.
func needsValue(e celexpr.Expr, field string) bool {
	var isField func(celexpr.Expr) bool
	isField = func(e celexpr.Expr) bool {
		return selectionPath(e) == field || e.Kind() == ast.SelectKind && isField(e.AsSelect().Operand())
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
