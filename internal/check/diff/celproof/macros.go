package celproof

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/lists"
)

const placeholderMark = "$"

// depth returns one more than the highest placeholder number in a term, or 0 if it has no placeholder.
func (t *term) depth() (depth int) {
	name, _ := t.value.(string)
	if number, ok := strings.CutPrefix(name, placeholderMark); ok && t.op == opItem {
		depth, _ = strconv.Atoi(number) // the number was written by placeholder
		depth++
	}
	for _, arg := range t.args {
		depth = max(depth, arg.depth())
	}
	return depth
}

func (s scope) macro(function string, target *term, names, bodies []celexpr.Expr) *term {
	return inBranches(target, func(target *term) *term {
		if len(bodies) > 1 || len(names) > 2 || len(names) == 2 && target.before == nil {
			return s.opaqueMacro(function, target, names, bodies)
		}
		body := func(item *term) *term {
			switch {
			case len(names) == 1:
				return s.with(names[0], item).term(bodies[0])
			case target.kind == kindMap:
				return s.with(names[0], item).with(names[1], entry(target, item)).term(bodies[0])
			}
			return s.with(names[0], node("@position", kindInt, item)).with(names[1], item).term(bodies[0])
		}
		switch {
		case function == "all":
			return s.all(target, body)
		case function == "exists":
			return negation(s.all(target, func(item *term) *term { return negation(body(item)) }))
		case function == "exists_one" || function == "existsOne":
			return equal(size(s.loop(opFilter, kindList, target, body)), literal(int64(1)))
		case function == "filter":
			return s.loop(opFilter, kindList, target, body)
		case function == "map":
			return s.loop(opMap, kindList, target, body)
		case function == "optMap" && target.op == opOptional:
			value := body(target.args[1])
			return optional(conditional(target.args[0], defined(value), literal(false)), value)
		}
		return s.opaqueMacro(function, target, names, bodies)
	})
}

func (s scope) all(collection *term, body func(*term) *term) *term {
	if collection.op == opList {
		return provided(collection, junction(opAnd, lists.Map(collection.args, body)...))
	}
	return s.loop(opAll, kindBool, collection, body)
}

// loop makes the term for a macro such as all or filter. Its second argument is the body applied to a placeholder,
// which is there only to make the term's text unique.
func (s scope) loop(op string, k kind, collection *term, body func(*term) *term) *term {
	t := node(op, k, collection, body(item(collection, s.placeholder())))
	t.body = body
	if collection.before == nil && collection.op != opFilter || op == opMap {
		t.markReshaped()
	}
	return t
}

func (s scope) opaqueMacro(function string, target *term, names, bodies []celexpr.Expr) *term {
	for _, name := range names {
		s = s.with(name, &term{op: opItem, value: s.placeholder(), text: s.placeholder()})
	}
	t := opaque(function+strconv.Itoa(len(names)), slices.Concat([]*term{target}, s.terms(bodies))...)
	t.lazy = true
	return t
}
