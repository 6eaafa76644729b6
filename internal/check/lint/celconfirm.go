package lint

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

// suspect is a rule that the prover thinks can read an absent field. The prover ignores the rules of enclosing objects
// and some keywords, so each suspect is confirmed with the server's own code.
type suspect struct {
	node  *schemaNode
	index int
	field string
}

// probe returns a version of the rule that fails only when the rule ends in an error.
func (s suspect) probe() apiextensionsv1.ValidationRule {
	rule := s.node.XValidations[s.index]
	return apiextensionsv1.ValidationRule{Rule: "(" + rule.Rule + "\n) ? true : true", OptionalOldSelf: rule.OptionalOldSelf}
}

// confirmed keeps the suspects for which it finds an object that is otherwise valid, and fails with "no such key". The
// suspects belong to one version. All are replaced at once, or two rules with the same fault would hide each other.
func confirmed(suspects []suspect) []suspect {
	without := compileWith(suspects, func(suspect) apiextensionsv1.ValidationRule { return apiextensionsv1.ValidationRule{Rule: "true"} })
	with := compileWith(suspects, suspect.probe)
	if without == nil || with == nil {
		return nil
	}
	searcher := witness.NewSearcher(without, with)
	return slices.DeleteFunc(slices.Clone(suspects), func(s suspect) bool {
		proof := searcher.Find(witness.Goal{Fields: s.node.place().Fields, Keyword: validationsKey, Rule: new(s.probe())})
		return proof == nil || !strings.Contains(proof.Answer, "no such key")
	})
}

// compileWith compiles the suspects' version with each suspect rule replaced. It returns nil if the server refuses the
// CRD.
func compileWith(suspects []suspect, replacement func(suspect) apiextensionsv1.ValidationRule) *apiserver.Resource {
	tree := suspects[0].node.schemaTree
	crd := *tree.crd.Manifest.Object
	crd.Spec.Versions = []apiextensionsv1.CustomResourceDefinitionVersion{*tree.version.DeepCopy()}
	crd.Spec.Versions[0].Storage = true
	for _, s := range suspects {
		target := s.node.place().Fields
		api.Walk(&crd, func(_ string, fields []string, schema *apiextensionsv1.JSONSchemaProps) {
			if slices.Equal(fields, target) {
				schema.XValidations[s.index] = replacement(s)
			}
		})
	}
	resource, err := apiserver.NewResource(&crd, &crd.Spec.Versions[0])
	if err != nil {
		return nil
	}
	return resource
}
