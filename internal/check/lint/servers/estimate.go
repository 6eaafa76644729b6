package servers

import (
	"math"
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/library"
)

const (
	// longestString fills a request, but for its quotes.
	longestString = celconfig.MaxRequestSizeBytes - 2
	bytesPerRune  = 4
)

// limits are bounds to try instead of those in the schema, by value.id.
type limits map[string]int64

// estimate is an expression as one release prices it.
type estimate struct {
	*expression
	release Release
	tree    *cel.Ast
}

func (e *expression) on(release Release) estimate {
	return estimate{e, release, hideSizes(e.checked, release)}
}

// cost is the estimate that the server compares with the budget. If read is not nil, it is called with each value whose
// size affects the estimate.
func (e estimate) cost(tried limits, read func(*value)) uint64 {
	if read == nil {
		read = func(*value) {}
	}
	once, err := Newest.baseEnvironment().EstimateCost(e.tree, calls{library.CostEstimator{SizeEstimator: sizes{e, tried, read}}, e.release})
	if err != nil {
		panic(err) // only an option can fail, and these are the server's own
	}
	if e.isMessage {
		return once.Max
	}
	return checker.FixedCostEstimate(once.Max).Multiply(checker.FixedCostEstimate(e.runs(tried, read))).Max
}

// runs is how often a rule can run in one object: the product of the bounds around it, or, if one is missing, as
// often as its value fits in a request.
func (e estimate) runs(tried limits, read func(*value)) uint64 {
	product, bounded := checker.FixedSizeEstimate(1), true
	for v := e.self.parent; v != nil; v = v.parent {
		keyword, limit := v.limit()
		if keyword == "" {
			continue
		}
		read(v)
		if n, ok := tried[v.id()]; ok {
			limit = &n
		}
		if limit == nil {
			bounded = false
		} else {
			product = product.Multiply(checker.FixedSizeEstimate(uint64(max(*limit, 0))))
		}
	}
	if !bounded {
		return uint64(celconfig.MaxRequestSizeBytes / (e.decl.MinSerializedSize + 1))
	}
	return product.Max
}

// sizes answers the estimator's questions about the schema.
type sizes struct {
	estimate
	tried limits
	read  func(*value)
}

func (s sizes) EstimateSize(node checker.AstNode) *checker.SizeEstimate {
	if path := node.Path(); len(path) > 0 {
		// Like the server, this takes every path to start at self.
		if v, decl := s.self.follow(s.decl, path[1:]); v != nil {
			s.read(v)
			return &checker.SizeEstimate{Max: uint64(s.sizeOf(v, decl.MaxElements))}
		}
	}
	if s.release < innerSizesSince && node.Type().TypeName() == types.OptionalType.TypeName() {
		return &checker.SizeEstimate{Max: math.MaxUint64}
	}
	return nil
}

func (sizes) EstimateCallCost(string, string, *checker.AstNode, []checker.AstNode) *checker.CallEstimate {
	return nil
}

func (s sizes) sizeOf(v *value, newest int64) int64 {
	if s.release.ignoresLength(v) {
		return longestString
	}
	n, ok := s.tried[v.id()]
	if !ok {
		return newest
	}
	if v.isAddedName() {
		return min(n*bytesPerRune, newest)
	}
	if keyword, _ := v.limit(); keyword == "maxLength" && v.schema.Format != "byte" {
		return n * bytesPerRune
	}
	return n
}

// ignoresLength reports whether the release takes a string to fill a request, whatever its maxLength.
func (r Release) ignoresLength(v *value) bool {
	return r < nameSizeSince && v.isAddedName() || r < intOrStringSizeSince && v.schema != nil && v.schema.XIntOrString
}

// calls prices the functions.
type calls struct {
	newest  library.CostEstimator
	release Release
}

func (c calls) EstimateSize(node checker.AstNode) *checker.SizeEstimate {
	return c.newest.EstimateSize(node)
}

func (c calls) EstimateCallCost(function, overload string, target *checker.AstNode, args []checker.AstNode) *checker.CallEstimate {
	switch {
	case function == withoutSize:
		return &checker.CallEstimate{}
	case function == withoutItemSizes:
		return &checker.CallEstimate{ResultSize: args[0].ComputedSize()}
	case c.release < globalMatchesSince && overload == overloads.Matches,
		c.release < quantityCostSince && slices.Contains([]string{"quantity", "isQuantity"}, function):
		return &checker.CallEstimate{CostEstimate: checker.FixedCostEstimate(1)}
	case c.release < typedEqualitySince && function == operators.Equals:
		return nil
	}
	call := c.newest.EstimateCallCost(function, overload, target, args)
	if c.release < typedEqualitySince && function == "url" && call != nil {
		call.ResultSize = nil
	}
	return call
}

// These functions cost nothing, and hide from cel-go's estimator what its older versions did not know.
const (
	withoutSize      = "@withoutSize"
	withoutItemSizes = "@withoutItemSizes"
)

// hideSizes gives a copy of a tree, in which each part whose size the release did not know is wrapped in a call.
func hideSizes(checked *ast.AST, release Release) *cel.Ast {
	tree := ast.Copy(checked)
	factory, id := ast.NewExprFactory(), ast.MaxID(tree)
	for _, node := range nodes(tree) {
		function := wrapperFor(node, release)
		if function == "" {
			continue
		}
		id++
		inner := factory.NewUnspecifiedExpr(id)
		inner.SetKindCase(node)
		tree.SetType(id, tree.GetType(node.ID()))
		if reference, ok := tree.ReferenceMap()[node.ID()]; ok {
			tree.SetReference(id, reference)
		}
		node.SetKindCase(factory.NewCall(node.ID(), function, inner))
		tree.SetReference(node.ID(), ast.NewFunctionReference(function))
	}
	return wrap(tree)
}

func wrapperFor(node ast.Expr, release Release) string {
	if release >= innerSizesSince {
		return ""
	}
	switch kind := node.Kind(); {
	case kind == ast.ComprehensionKind && release < loopSizesSince, kind == ast.CallKind && node.AsCall().FunctionName() == overloads.TypeConvertDyn:
		return withoutSize
	case kind == ast.ComprehensionKind, kind == ast.ListKind && node.AsList().Size() > 0, kind == ast.MapKind:
		return withoutItemSizes
	}
	return ""
}

// wrap gives a tree in the form that an environment takes. cel-go makes that only from a proto, and a round trip would
// lose the identity of the types, by which the server knows a quantity.
func wrap(tree *ast.AST) *cel.Ast {
	wrapped := cel.ParsedExprToAst(nil)
	*wrapped.NativeRep() = *tree
	return wrapped
}
