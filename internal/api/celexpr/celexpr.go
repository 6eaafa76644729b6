// Package celexpr parses CEL rules with cel-go, and recognises the parts of their syntax trees.
package celexpr

import (
	"strings"
	"sync"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/parser"
)

// Expr is a node of a rule's syntax tree. It is shared, so nothing may change it.
type Expr = ast.Expr

// newParser expands no macros, so has() and filter() stay the calls that the author wrote.
var newParser = sync.OnceValue(func() *parser.Parser {
	p, _ := parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true)) // these options are valid
	return p
})

// parsed caches a sync.OnceValue for each rule, since CRDs repeat their rules and parsing is slow.
var parsed sync.Map

// Parse returns a rule's syntax tree, or nil if it has a syntax error. It is safe for concurrent use.
func Parse(rule string) Expr {
	parse, _ := parsed.LoadOrStore(rule, sync.OnceValue(func() Expr {
		tree, faults := newParser().Parse(common.NewTextSource(rule))
		if len(faults.GetErrors()) > 0 {
			return nil
		}
		return tree.Expr()
	}))
	return parse.(func() Expr)()
}

// Walk calls visit on an expression and on all inside it, parents first. e may be nil.
func Walk(e Expr, visit func(Expr)) {
	if e != nil {
		ast.PreOrderVisit(e, ast.NewExprVisitor(visit))
	}
}

// Call returns the operands of a call of a function or an operator, with the receiver first. It is nil for any other
// expression.
func Call(e Expr, function string) []Expr {
	if e == nil || e.Kind() != ast.CallKind || e.AsCall().FunctionName() != function {
		return nil
	}
	if call := e.AsCall(); call.IsMemberFunction() {
		return append([]Expr{call.Target()}, call.Args()...)
	}
	return e.AsCall().Args()
}

// Literal returns the value of a literal of Go type T: string, int64, uint64, float64 or bool.
func Literal[T string | int64 | uint64 | float64 | bool](e Expr) (value T, ok bool) {
	if literal := literalOf(e); literal != nil {
		value, ok = literal.Value().(T)
	}
	return value, ok
}

func literalOf(e Expr) ref.Val {
	if e == nil || e.Kind() != ast.LiteralKind {
		return nil
	}
	return e.AsLiteral()
}

// Is reports whether an expression is a literal of a value.
func Is[T string | int64 | uint64 | float64 | bool](e Expr, want T) bool {
	value, ok := Literal[T](e)
	return ok && value == want
}

// IsVariable reports whether an expression is a variable of a name.
func IsVariable(e Expr, name string) bool { return e.Kind() == ast.IdentKind && e.AsIdent() == name }

// OwnField returns the name after the dot in self.name, as it is written.
func OwnField(e Expr) (name string, ok bool) {
	if e.Kind() != ast.SelectKind || !IsVariable(e.AsSelect().Operand(), "self") {
		return "", false
	}
	return e.AsSelect().FieldName(), true
}

// OptionalField returns the name in self.?name, as it is written.
func OptionalField(e Expr) (name string, ok bool) {
	if operands := Call(e, operators.OptSelect); len(operands) == 2 && IsVariable(operands[0], "self") {
		return Literal[string](operands[1])
	}
	return "", false
}

// Presence returns the name in has(self.name), as it is written.
func Presence(e Expr) (name string, ok bool) {
	if operands := Call(e, "has"); len(operands) == 1 {
		return OwnField(operands[0])
	}
	return "", false
}

var escapes = strings.NewReplacer("__dash__", "-", "__dot__", ".", "__slash__", "/", "__underscores__", "__")

// Key is the key on the wire that a field's name in a rule stands for: x-y for x__dash__y, and namespace for __namespace__.
func Key(name string) string {
	if key := escapes.Replace(name); key != name {
		return key
	}
	if word, ok := strings.CutPrefix(name, "__"); ok && strings.HasSuffix(word, "__") {
		return strings.TrimSuffix(word, "__")
	}
	return name
}
