package celproof

import "github.com/google/cel-go/common/operators"

// maxSize is greater than the size of any stored string, list or map.
const maxSize = 1 << 31

// span has the least and the greatest value that an integer term may give.
type span struct{ least, most float64 }

// spanOf bounds an integer term by the schema's limits. It reports false if the term is unbounded or large enough to
// overflow.
func spanOf(t *term) (span, bool) {
	if t.kind != kindInt {
		return span{}, false
	}
	var result span
	switch value, isNumber := t.number(); {
	case isNumber:
		result = span{value, value}
	case t.op == opCount:
		result = span{0, float64(len(t.args))}
	case t.op == opSize:
		result = span{0, greatestSize(t.args[0])}
	case t.before != nil && t.before.Minimum != nil && t.before.Maximum != nil:
		result = span{float64(int64(*t.before.Minimum)), float64(int64(*t.before.Maximum))}
		if *t.before.Minimum <= -exactLimit || *t.before.Maximum >= exactLimit {
			return span{}, false
		}
	case t.op == opIf && t.args[2].op == opFailure:
		return spanOf(t.args[1])
	case t.op == opIf || isSum(t):
		a, isA := spanOf(t.args[len(t.args)-2])
		b, isB := spanOf(t.args[len(t.args)-1])
		if !isA || !isB {
			return span{}, false
		}
		result = combined(t.op, a, b)
	default:
		return span{}, false
	}
	return result, -exactLimit < result.least && result.least <= result.most && result.most < exactLimit
}

func combined(op string, a, b span) span {
	switch op {
	case operators.Add:
		return span{a.least + b.least, a.most + b.most}
	case operators.Subtract:
		return span{a.least - b.most, a.most - b.least}
	}
	return span{min(a.least, b.least), max(a.most, b.most)}
}

func isSum(t *term) bool {
	return t.kind == kindInt && (t.op == operators.Add || t.op == operators.Subtract)
}

func greatestSize(t *term) float64 {
	if t.op == opFilter {
		return greatestSize(t.args[0])
	}
	if s := t.before; s != nil {
		if limit := map[kind]*int64{kindString: s.MaxLength, kindList: s.MaxItems, kindMap: s.MaxProperties}[t.kind]; limit != nil {
			return float64(*limit)
		}
	}
	return maxSize
}

func (p *prover) addSumFacts(t *term) {
	if limits, ok := spanOf(t); ok {
		p.assume(all(not(p.less(t, literal(limits.least))), not(p.less(literal(limits.most), t))))
	}
}
