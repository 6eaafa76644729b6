package lint

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

// suspect is a rule that the prover thinks can read an absent field. The prover sees no rule further out, and not all
// that the keywords say, so the server's own code has the last word.
type suspect struct {
	node  *schemaNode
	index int
	field string
}

// probe is the rule made to fail only where it ends in an error.
func (s suspect) probe() apiextensionsv1.ValidationRule {
	rule := s.node.XValidations[s.index]
	return apiextensionsv1.ValidationRule{Rule: "(" + rule.Rule + "\n) ? true : true", OptionalOldSelf: rule.OptionalOldSelf}
}

// confirmed keeps those suspects of one version for which an object is found that fails with "no such key", and that
// is valid without the suspects. They all go at once, or two rules with the same fault would hide each other.
func confirmed(suspects []suspect) []suspect {
	without := judgeWith(suspects, func(suspect) apiextensionsv1.ValidationRule { return apiextensionsv1.ValidationRule{Rule: "true"} })
	with := judgeWith(suspects, suspect.probe)
	if without == nil || with == nil {
		return nil
	}
	searcher := witness.NewSearcher(without, with)
	return slices.DeleteFunc(slices.Clone(suspects), func(s suspect) bool {
		proof := searcher.Find(witness.Goal{Fields: s.node.place().Fields, Keyword: validationsKey, Rule: new(s.probe())})
		return proof == nil || !strings.Contains(proof.Answer, "no such key")
	})
}

// judgeWith compiles the suspects' version with another rule for each. It is nil for a CRD that the server refuses.
func judgeWith(suspects []suspect, replacement func(suspect) apiextensionsv1.ValidationRule) *apiserver.Resource {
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
