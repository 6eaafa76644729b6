package celproof

import (
	"fmt"
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"

	"github.com/crd2x/crd2x/internal/api/celexpr"
)

const (
	selfName    = "self"
	oldSelfName = "oldSelf"
)

// parse returns a rule's term. It returns nil if the rule has a syntax error or constructs a protobuf message.
func parse(rule string, self, oldSelf *term) *term {
	tree := celexpr.Parse(rule)
	if tree == nil || contains(tree, func(e celexpr.Expr) bool { return e.Kind() == ast.StructKind }) {
		return nil
	}
	return scope{variables: map[string]*term{selfName: self, oldSelfName: oldSelf}}.term(tree)
}

func isTransition(rule validationRule) bool {
	return contains(celexpr.Parse(rule.Rule), func(e celexpr.Expr) bool { return celexpr.IsVariable(e, oldSelfName) })
}

func contains(tree celexpr.Expr, wanted func(celexpr.Expr) bool) (found bool) {
	celexpr.Walk(tree, func(e celexpr.Expr) { found = found || wanted(e) })
	return found
}

type scope struct {
	variables map[string]*term
	// depth is the next unused placeholder number.
	depth int
}

func (s scope) with(name celexpr.Expr, value *term) scope {
	s.variables = maps.Clone(s.variables)
	s.variables[name.AsIdent()] = value
	s.depth = max(s.depth, value.depth())
	return s
}

// placeholder is the name that a macro's variable gets in the term's text, so that `all(x, x > 0)` equals `all(y, y >
// 0)`.
func (s scope) placeholder() string { return fmt.Sprint(placeholderMark, s.depth) }

func (s scope) terms(exprs []celexpr.Expr) []*term {
	terms := make([]*term, len(exprs))
	for i, e := range exprs {
		terms[i] = s.term(e)
	}
	return terms
}

func (s scope) term(e celexpr.Expr) *term {
	switch e.Kind() {
	case ast.LiteralKind:
		return literal(e.AsLiteral().Value())
	case ast.IdentKind:
		if value, ok := s.variables[e.AsIdent()]; ok {
			return value
		}
		return variable(e.AsIdent())
	case ast.SelectKind:
		return field(s.term(e.AsSelect().Operand()), e.AsSelect().FieldName())
	case ast.ListKind:
		if optionals := e.AsList().OptionalIndices(); len(optionals) > 0 {
			return opaque(fmt.Sprint(opList, optionals), s.terms(e.AsList().Elements())...)
		}
		return node(opList, kindList, s.terms(e.AsList().Elements())...)
	case ast.MapKind:
		var parts []*term
		for _, entry := range e.AsMap().Entries() {
			pair := entry.AsMapEntry()
			parts = append(parts, s.term(pair.Key()), s.term(pair.Value()), literal(pair.IsOptional()))
		}
		return opaque("@entries", parts...)
	default:
		return s.call(e.AsCall().FunctionName(), celexpr.Call(e, e.AsCall().FunctionName()))
	}
}

func (s scope) call(function string, args []celexpr.Expr) *term {
	if function == "has" && len(args) == 1 && args[0].Kind() == ast.SelectKind {
		return has(s.term(args[0].AsSelect().Operand()), args[0].AsSelect().FieldName())
	}
	if names := boundNames(function, args); len(names) > 0 {
		return s.macro(function, s.term(args[0]), names, args[1+len(names):])
	}
	return apply(function, s.terms(args))
}

// boundNames gives the variables that a macro declares.
func boundNames(function string, args []celexpr.Expr) []celexpr.Expr {
	count := 0
	switch function {
	case "all", "exists", "exists_one", "existsOne":
		count = len(args) - 2
	case "filter", "map", "optMap", "optFlatMap", "sortBy", "bind":
		count = 1
	case "transformList", "transformMap", "transformMapEntry":
		count = 2
	}
	if count < 1 || len(args) < count+2 || slices.ContainsFunc(args[1:1+count], func(e celexpr.Expr) bool { return e.Kind() != ast.IdentKind }) {
		return nil
	}
	return args[1 : 1+count]
}
