package logic

import (
	"slices"
	"strconv"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/model"
)

// mirrored gives the comparison that means the same with its sides swapped.
var mirrored = map[string]string{
	operators.Equals: operators.Equals, operators.Less: operators.Greater, operators.Greater: operators.Less,
	operators.LessEquals: operators.GreaterEquals, operators.GreaterEquals: operators.LessEquals,
}

func (r *reader) equal(a, b value) outcome { return r.compare(operators.Equals, a, b) }

func (r *reader) compare(operator string, left, right value) outcome {
	if operator == operators.NotEquals {
		return r.equal(left, right).negated()
	}
	result := outcome{Constant(false), Constant(false)}
	for _, a := range left {
		result = r.bounded(result.union(r.split(right, func(b term) Formula {
			if b.literal == "" {
				return r.compareTerm(mirrored[operator], b, a.literal)
			}
			return r.compareTerm(operator, a, b.literal)
		}).where(a.when)))
	}
	return result
}

// split sorts the terms of a value by a test.
func (r *reader) split(v value, test func(term) Formula) outcome {
	result := outcome{Constant(false), Constant(false)}
	for _, t := range v {
		result = r.bounded(result.union(certain(test(t)).where(t.when)))
	}
	return result
}

// union joins the outcomes of cases that exclude each other.
func (o outcome) union(other outcome) outcome {
	return outcome{Any(o.yes, other.yes), Any(o.no, other.no)}
}

// member reads item in [literals].
func (r *reader) member(item value, list celexpr.Expr) outcome {
	if list.Kind() != ast.ListKind || list.AsList().Size() == 0 { // the server may not even evaluate the item of an empty list
		return r.fail()
	}
	var values []model.Value
	for _, element := range list.AsList().Elements() {
		v, ok := literalValue(element)
		if !ok {
			return r.fail()
		}
		values = append(values, v)
	}
	return r.split(item, func(t term) Formula {
		var tests []Formula
		for _, v := range values {
			tests = append(tests, r.compareTerm(operators.Equals, t, v))
		}
		if t.field != nil && !t.isSize {
			return in(t.field.Name, values...)
		}
		return Any(tests...)
	})
}

func (r *reader) compareTerm(operator string, t term, with model.Value) Formula {
	number, err := strconv.Atoi(string(with))
	least, most := interval(operator, number)
	own, ownErr := strconv.Atoi(string(t.literal))
	switch {
	case with == "":
	case t.isCount() && err == nil:
		return Between(least, most, t.counted...)
	case t.literal != "" && operator == operators.Equals:
		return Constant(t.literal == with)
	case ownErr == nil && err == nil:
		return Constant(least <= own && own <= most)
	case t.isSize && err == nil && isComparable(t.field, `""`):
		if least <= 0 && most == 0 {
			return in(t.field.Name, `""`)
		}
		if least == 1 && most == unbounded {
			return Negate(in(t.field.Name, `""`))
		}
	case t.field != nil && !t.isSize && operator == operators.Equals && isComparable(t.field, with):
		return in(t.field.Name, with)
	}
	return r.fail().yes
}

const unbounded = 1 << 30

// interval gives the integers that pass a comparison with n.
func interval(operator string, n int) (least, most int) {
	switch operator {
	case operators.Less:
		return -unbounded, n - 1
	case operators.LessEquals:
		return -unbounded, n
	case operators.Greater:
		return n + 1, unbounded
	case operators.GreaterEquals:
		return n, unbounded
	}
	return n, n
}

// parsedFormats are those of the strings that CEL sees as another type.
var parsedFormats = []string{"byte", "date", "date-time", "duration"}

// isComparable reports whether CEL compares a field with a literal as JSON does.
func isComparable(f *model.Field, with model.Value) bool {
	t := f.Type.Resolved()
	isBoolean := with == "true" || with == "false"
	switch t.Kind {
	case model.String:
		return with.IsString() && !slices.Contains(parsedFormats, t.Format) && !slices.Contains(parsedFormats, f.Type.Format)
	case model.Boolean:
		return isBoolean
	case model.Integer, model.Number:
		return !isBoolean && !with.IsString()
	case model.IntOrString:
		return !isBoolean
	}
	return false
}
