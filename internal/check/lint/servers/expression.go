package servers

import (
	"slices"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"k8s.io/apimachinery/pkg/util/version"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/crd2x/crd2x/internal/api"
)

// expression is a rule or its messageExpression, as the newest server compiled it.
type expression struct {
	*scope
	place   api.Place
	source  string
	checked *ast.AST
	// isMessage means a messageExpression, which the server counts once however often its rule runs.
	isMessage bool
	// since gives the first release that compiles it.
	since func() Release
}

// scope is what the rules of one value are compiled in.
type scope struct {
	self            *value
	decl            *apiservercel.DeclType
	optionalOldSelf bool
	environments    [Newest - Oldest + 1]func() (*cel.Env, error)
}

func compileRules(self *value, decl *apiservercel.DeclType) []*expression {
	var expressions []*expression
	scopes := map[bool]*scope{false: newScope(self, decl, false), true: newScope(self, decl, true)}
	for i, rule := range self.schema.XValidations {
		s := scopes[rule.OptionalOldSelf != nil && *rule.OptionalOldSelf]
		for _, e := range []*expression{
			{scope: s, place: self.ruleAt(i, "rule"), source: rule.Rule},
			{scope: s, place: self.ruleAt(i, "messageExpression"), source: rule.MessageExpression, isMessage: true},
		} {
			if e.source == "" {
				continue
			}
			if checked, err := s.compile(e.source, Newest); err == nil {
				e.checked = checked
				e.since = sync.OnceValue(func() Release { return firstWith(Oldest, e.compilesOn) })
				expressions = append(expressions, e)
			}
		}
	}
	return expressions
}

func newScope(self *value, decl *apiservercel.DeclType, optionalOldSelf bool) *scope {
	s := &scope{self: self, decl: decl, optionalOldSelf: optionalOldSelf}
	for release := Oldest; release <= Newest; release++ {
		s.environments[release-Oldest] = sync.OnceValues(func() (*cel.Env, error) { return s.newEnvironment(release) })
	}
	return s
}

// compatibility is the version whose CEL libraries a server allows in a new rule. That is the release before its own,
// so that the cluster can be rolled back.
func (r Release) compatibility() *version.Version { return version.MajorMinor(1, uint(r-1)) }

// baseEnvironment has the libraries of a release, and no variables.
func (r Release) baseEnvironment() *cel.Env {
	return environment.MustBaseEnvSet(r.compatibility()).NewExpressionsEnv()
}

func (s *scope) newEnvironment(release Release) (*cel.Env, error) {
	named := s.decl.MaybeAssignTypeName("selfType")
	oldSelf := named.CelType()
	if s.optionalOldSelf && release >= optionalOldSelfSince {
		oldSelf = cel.OptionalType(oldSelf)
	}
	set, err := environment.MustBaseEnvSet(release.compatibility()).Extend(environment.VersionedOptions{
		IntroducedVersion: version.MajorMinor(1, 0),
		EnvOptions:        []cel.EnvOption{cel.Variable("self", named.CelType()), cel.Variable("oldSelf", oldSelf)},
		DeclTypes:         []*apiservercel.DeclType{named},
	})
	if err != nil {
		return nil, err
	}
	return set.NewExpressionsEnv(), nil
}

func (s *scope) compile(source string, release Release) (*ast.AST, error) {
	env, err := s.environments[release-Oldest]()
	if err != nil {
		return nil, err
	}
	compiled, issues := env.Compile(source)
	if err := issues.Err(); err != nil {
		return nil, err
	}
	return compiled.NativeRep(), nil
}

// nodes lists the parts of a tree, children first.
func nodes(tree *ast.AST) []ast.Expr {
	var all []ast.Expr
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(node ast.Expr) { all = append(all, node) }))
	return all
}

// functions names what the expression calls.
func (e *expression) functions() []string {
	var names []string
	for _, node := range nodes(e.checked) {
		if node.Kind() == ast.CallKind && !slices.Contains(names, node.AsCall().FunctionName()) {
			names = append(names, node.AsCall().FunctionName())
		}
	}
	return names
}
