package witness

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/google/cel-go/common/types"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/runtime"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/crd2x/crd2x/internal/apiserver"
)

// keywordsWith returns a keyword along with those that must go with it, as exclusiveMaximum does with maximum. It
// returns nil for a keyword that cannot be tested in isolation, because its harm shows only in a whole manifest.
func keywordsWith(keyword string) []string {
	switch keyword {
	case "required", "enum", "pattern", "multipleOf", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties",
		"uniqueItems", "allOf", "anyOf", "oneOf", "not":
		return []string{keyword}
	case "maximum", "exclusiveMaximum":
		return []string{"maximum", "exclusiveMaximum"}
	case "minimum", "exclusiveMinimum":
		return []string{"minimum", "exclusiveMinimum"}
	case "type", "x-kubernetes-int-or-string":
		return []string{"type", "x-kubernetes-int-or-string", "nullable"}
	case "format":
		return []string{"format", "type", "x-kubernetes-int-or-string", "nullable"}
	case "x-kubernetes-list-type", "x-kubernetes-list-map-keys":
		return []string{"x-kubernetes-list-type", "x-kubernetes-list-map-keys"}
	}
	return nil
}

// onlyKeywords returns a schema that has only the given keywords of this side.
func (s *side) onlyKeywords(keywords []string) (only props) {
	var all map[string]json.RawMessage
	_ = json.Unmarshal([]byte(encode(s.withoutChildren())), &all) // it was just encoded
	some := map[string]json.RawMessage{}
	for _, keyword := range keywords {
		if value, found := all[keyword]; found {
			some[keyword] = value
		}
	}
	_ = json.Unmarshal([]byte(encode(some)), &only)
	return only
}

// decoded is a value as the API's validation sees it: pruned, and with defaults.
func (s *side) decoded(value any, isRoot bool) any {
	if s.structural == nil || isScalar(value) {
		return value
	}
	value = runtime.DeepCopyJSONValue(value)
	pruning.Prune(value, s.structural, isRoot || s.XEmbeddedResource)
	defaulting.PruneNonNullableNullsWithoutDefaults(value, s.structural)
	defaulting.Default(value, s.structural)
	return value
}

// rule is one CEL rule, compiled alone because the server's messages do not always tell which rule failed.
type rule struct {
	cel.CompilationResult
	self     *schema.Structural
	optional bool
}

// compileRule returns nil if the rule does not fit the place.
func compileRule(s *side, source *apiextensionsv1.ValidationRule, isRoot bool) *rule {
	if s.structural == nil {
		return nil
	}
	self := new(*s.structural)
	self.XValidations = apiextensionsv1.ValidationRules{{Rule: source.Rule, OptionalOldSelf: source.OptionalOldSelf}}
	isResource := isRoot || s.XEmbeddedResource
	environments := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())
	compiled, err := cel.Compile(self, model.SchemaDeclType(self, isResource), celconfig.PerCallLimit, environments, cel.StoredExpressionsEnvLoader())
	if err != nil || len(compiled) != 1 || compiled[0].Program == nil {
		return nil
	}
	if isResource {
		self = model.WithTypeAndObjectMeta(self)
	}
	return &rule{compiled[0], self, source.OptionalOldSelf != nil && *source.OptionalOldSelf}
}

// judgesNew reports whether the rule runs on a value that had none before it.
func (r *rule) judgesNew() bool { return !r.UsesOldSelf || r.optional }

// fails runs the rule on decoded values. old is nil for a new value. An error is a failure, as it is for the server.
func (r *rule) fails(value, old any) bool {
	if value == nil || old == nil && !r.judgesNew() {
		return false
	}
	oldSelf := cel.UnstructuredToVal(old, r.self)
	if r.optional && old == nil {
		oldSelf = types.OptionalNone
	} else if r.optional {
		oldSelf = types.OptionalOf(oldSelf)
	}
	result, _, err := r.Program.Eval(map[string]any{cel.ScopedVarName: cel.UnstructuredToVal(value, r.self), cel.OldScopedVarName: oldSelf})
	return err != nil || result != types.True
}

// messageSuffix is how the server's error for a rule ends, unless the rule has a messageExpression.
func messageSuffix(r *apiextensionsv1.ValidationRule) string {
	return strings.TrimSpace(cmp.Or(r.Message, r.Rule))
}

// prepareGoal prepares the test for the goal's harm. It reports false if the new API has no such constraint.
func (s *search) prepareGoal() bool {
	after := s.target.after
	if s.Rule == nil && keywordsWith(s.Keyword) == nil {
		s.clues = s.target.clues()
		return true
	}
	if after == nil {
		return false
	}
	s.clues = &clues{}
	if s.Rule != nil {
		s.clues.readRule(s.Rule.Rule)
		s.clues.anyField = len(s.clues.Names) == 0
		s.rule = compileRule(after, s.Rule, len(s.Fields) == 0)
		return s.rule != nil
	}
	only := after.onlyKeywords(keywordsWith(s.Keyword))
	if s.Missing != "" {
		only.Required = []string{s.Missing}
	}
	s.clues.readKeywords(&only)
	var err error
	s.keyword, err = apiserver.NewPart(&only)
	return err == nil
}

// needsWholeManifest reports whether only a verdict on the whole manifest can show the harm.
func (s *search) needsWholeManifest() bool { return s.rule == nil && s.keyword == nil }

func (s *search) decoded(value any) any { return s.target.after.decoded(value, len(s.Fields) == 0) }

// violates reports whether the goal's constraint refuses a new value.
func (s *search) violates(value any) bool {
	s.steps -= ruleSteps
	if s.rule != nil {
		return s.rule.fails(s.decoded(value), nil)
	}
	return len(s.keyword.Errors(s.decoded(value))) > 0
}

// violatesOnUpdate reports whether the goal's rule refuses a change.
func (s *search) violatesOnUpdate(value, old any) bool {
	s.steps -= ruleSteps
	return old != nil && s.rule.fails(s.decoded(value), s.decoded(old))
}
