package logic

import (
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/model"
)

// outcome says where a boolean expression is true, and where it is false. Elsewhere it fails with an error.
type outcome struct{ yes, no Formula }

func certain(f Formula) outcome { return outcome{f, Negate(f)} }

func (o outcome) negated() outcome { return outcome{o.no, o.yes} }

// and follows CEL: it is false if either side is false, even where the other side fails.
func (o outcome) and(other outcome) outcome {
	return outcome{All(o.yes, other.yes), Any(o.no, other.no)}
}

func (o outcome) or(other outcome) outcome { return o.negated().and(other.negated()).negated() }

// where restricts an outcome to the objects for which f is true. For any other object it fails.
func (o outcome) where(f Formula) outcome { return outcome{All(f, o.yes), All(f, o.no)} }

// defined is true where the expression does not fail.
func (o outcome) defined() Formula {
	if identical(Negate(o.yes), o.no) {
		return Constant(true)
	}
	return Any(o.yes, o.no)
}

// choose is o ? then : otherwise.
func (o outcome) choose(then, otherwise outcome) outcome {
	isDefined := o.defined().Op == True
	side := func(a, b Formula) Formula {
		switch {
		case isDefined && b.Op == True:
			return Any(o.no, a)
		case isDefined && a.Op == True:
			return Any(o.yes, b)
		}
		return Any(All(o.yes, a), All(o.no, b))
	}
	return outcome{side(then.yes, otherwise.yes), side(then.no, otherwise.no)}
}

// maxTests bounds a formula, which can double with each nested conditional.
const maxTests = 400

// reader translates one rule. Once it has failed, its results mean nothing.
type reader struct {
	object *model.Type
	// bound holds the variables of the macros around the expression in hand.
	bound  map[string]value
	steps  int
	failed bool
}

func (r *reader) fail() outcome {
	r.failed = true
	return certain(Constant(false))
}

func (r *reader) condition(e celexpr.Expr) outcome {
	r.steps++ // nested macros multiply the work
	if r.failed || e == nil || r.steps > 10*maxTests {
		return r.fail()
	}
	result, isOperation := r.operation(e)
	if !isOperation {
		result = r.truth(r.operand(e))
	}
	return r.bounded(result)
}

// truth reads a value as a condition. An int-or-string, which passes the server's type check as one, is not understood.
func (r *reader) truth(v value) outcome { return r.equal(v, literal("true")) }

func (r *reader) bounded(o outcome) outcome {
	if r.failed || len(o.yes.Tests()) > maxTests || len(o.no.Tests()) > maxTests {
		return r.fail()
	}
	return o
}

// operation reads a call that gives a boolean. It is false for any other expression.
func (r *reader) operation(e celexpr.Expr) (outcome, bool) {
	if e.Kind() != ast.CallKind {
		return outcome{}, false
	}
	function := e.AsCall().FunctionName()
	operands := celexpr.Call(e, function)
	switch function {
	case operators.LogicalNot:
		return r.condition(operands[0]).negated(), true
	case operators.LogicalAnd:
		return r.condition(operands[0]).and(r.condition(operands[1])), true
	case operators.LogicalOr:
		return r.condition(operands[0]).or(r.condition(operands[1])), true
	case operators.Equals, operators.NotEquals, operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		return r.compare(function, r.value(operands[0]), r.value(operands[1])), true
	case operators.In:
		return r.member(r.value(operands[0]), operands[1]), true
	case operators.Has, "hasValue":
		return r.presence(e), true
	case operators.All, operators.Exists, operators.ExistsOne:
		return r.quantify(function, operands), true
	}
	return outcome{}, false
}

func (r *reader) presence(e celexpr.Expr) outcome {
	name, ok := celexpr.Presence(e)
	if operands := celexpr.Call(e, "hasValue"); len(operands) == 1 {
		name, ok = celexpr.OptionalField(operands[0])
	}
	if f := r.field(name); ok && f != nil {
		return certain(present(f))
	}
	return r.fail()
}

func (r *reader) quantify(function string, operands []celexpr.Expr) outcome {
	results, listed := r.macro(operands)
	if function == operators.ExistsOne {
		return r.compare(operators.Equals, countOf(results, listed), literal("1"))
	}
	result := certain(Constant(function == operators.All))
	for _, next := range results {
		if function == operators.All {
			result = result.and(next)
		} else {
			result = result.or(next)
		}
	}
	return result.where(listed)
}

// macro evaluates the predicate of [a, b].macro(x, predicate) on each item. listed is true where no item fails.
func (r *reader) macro(operands []celexpr.Expr) (results []outcome, listed Formula) {
	listed = Constant(true)
	if len(operands) != 3 || operands[0].Kind() != ast.ListKind || len(operands[0].AsList().OptionalIndices()) > 0 ||
		operands[1].Kind() != ast.IdentKind || celexpr.IsVariable(operands[1], "self") {
		r.fail()
		return nil, listed
	}
	outer := r.bound
	for _, element := range operands[0].AsList().Elements() {
		item := r.value(element)
		listed = All(listed, item.defined())
		r.bound = map[string]value{operands[1].AsIdent(): item}
		results = append(results, r.condition(operands[2]))
		r.bound = outer
	}
	return results, listed
}
