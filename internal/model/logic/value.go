package logic

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// value is what an expression may give. Its terms exclude each other, and it fails where none applies.
type value []term

// term is a literal, a field, the size of a string field, or else the number of true formulas in counted.
type term struct {
	when    Formula
	literal model.Value
	field   *model.Field
	isSize  bool
	counted []Formula
}

func literal(v model.Value) value { return value{{when: Constant(true), literal: v}} }

func (v value) where(f Formula) value {
	var narrowed value
	for _, t := range v {
		t.when = All(f, t.when)
		if t.when.Op != False {
			narrowed = append(narrowed, t)
		}
	}
	return narrowed
}

func (v value) defined() Formula {
	if len(v) == 2 {
		return outcome{v[0].when, v[1].when}.defined()
	}
	defined := Constant(false)
	for _, t := range v {
		defined = Any(defined, t.when)
	}
	return defined
}

func (o outcome) value() value {
	return slices.Concat(literal("true").where(o.yes), literal("false").where(o.no))
}

// countOf is the number of true results. It fails if any of them does.
func countOf(results []outcome, when Formula) value {
	count := term{when: when}
	for _, result := range results {
		count.when, count.counted = All(count.when, result.defined()), append(count.counted, result.yes)
	}
	return value{count}
}

func (r *reader) value(e celexpr.Expr) value {
	if result, ok := r.operation(e); ok {
		return r.bounded(result).value()
	}
	return r.operand(e)
}

// operand reads an expression that is no boolean operation.
func (r *reader) operand(e celexpr.Expr) value {
	if v, ok := literalValue(e); ok {
		return literal(v)
	}
	if e.Kind() == ast.IdentKind {
		if v, ok := r.bound[e.AsIdent()]; ok {
			return v
		}
	}
	if name, ok := celexpr.OwnField(e); ok && r.field(name) != nil {
		return value{{when: present(r.field(name)), field: r.field(name)}}
	}
	if operands := celexpr.Call(e, "orValue"); len(operands) == 2 {
		name, isField := celexpr.OptionalField(operands[0])
		fallback, isLiteral := literalValue(operands[1])
		if f := r.field(name); isField && isLiteral && f != nil {
			return append(literal(fallback).where(Negate(present(f))), term{when: present(f), field: f})
		}
	}
	if operands := celexpr.Call(e, operators.Conditional); operands != nil {
		return r.conditional(r.condition(operands[0]), r.value(operands[1]), r.value(operands[2]))
	}
	if operands := celexpr.Call(e, operators.Add); operands != nil {
		left, right := r.count(operands[0]), r.count(operands[1])
		return value{{when: All(left.when, right.when), counted: slices.Concat(left.counted, right.counted)}}
	}
	if operands := celexpr.Call(e, "size"); len(operands) == 1 {
		return r.size(operands[0])
	}
	r.fail()
	return nil
}

func (r *reader) conditional(test outcome, then, otherwise value) value {
	if then.isBoolean() && otherwise.isBoolean() {
		return r.bounded(test.choose(r.truth(then), r.truth(otherwise))).value()
	}
	return slices.Concat(then.where(test.yes), otherwise.where(test.no))
}

func (v value) isBoolean() bool {
	return !slices.ContainsFunc(v, func(t term) bool { return t.literal != "true" && t.literal != "false" })
}

// count reads one side of a sum: a count, or an expression that is 0 or 1.
func (r *reader) count(e celexpr.Expr) term {
	v := r.value(e)
	if len(v) == 1 && v[0].isCount() {
		return v[0]
	}
	sum := term{when: v.defined()}
	for _, t := range v {
		if t.literal == "1" {
			sum.counted = append(sum.counted, t.when)
		} else if t.literal != "0" {
			r.fail()
		}
	}
	return sum
}

func (t term) isCount() bool { return t.literal == "" && t.field == nil }

func (r *reader) size(of celexpr.Expr) value {
	if operands := celexpr.Call(of, operators.Filter); operands != nil {
		return countOf(r.macro(operands))
	}
	sizes := slices.Clone(r.value(of))
	for i, t := range sizes {
		switch {
		case t.literal.IsString():
			sizes[i].literal = model.Value(strconv.Itoa(len([]rune(t.literal.Text()))))
		case t.field != nil && !t.isSize && t.field.Type.Resolved().Kind == model.String:
			sizes[i].isSize = true
		default:
			r.fail()
		}
	}
	return sizes
}

// largestExact is the bound up to which a float64, and so JavaScript, holds every integer.
const largestExact = 1 << 53

func literalValue(e celexpr.Expr) (model.Value, bool) {
	if text, ok := celexpr.Literal[string](e); ok {
		return schema.StringValue(text), true
	}
	if truth, ok := celexpr.Literal[bool](e); ok {
		return model.Value(strconv.FormatBool(truth)), true
	}
	number, ok := celexpr.Literal[float64](e)
	if integer, isInteger := celexpr.Literal[int64](e); isInteger {
		number, ok = float64(integer), true
	}
	return numberValue(number), ok && -largestExact < number && number < largestExact
}

func numberValue(number float64) model.Value {
	text, _ := json.Marshal(number) // neither JSON nor CEL has a literal for infinity
	if number == 0 {
		return "0" // also for -0
	}
	return model.Value(text)
}

// Canonical spells a string or a number as formulas do, so that equal values have equal text.
func Canonical(v model.Value) model.Value {
	if v.IsString() {
		return schema.StringValue(v.Text())
	}
	if number, err := strconv.ParseFloat(string(v), 64); err == nil {
		return numberValue(number)
	}
	return v
}
