package scaffold

import (
	"slices"
	"strings"

	"golang.org/x/mod/semver"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
)

// matchRelease sets controllerGen to v0.21 if that release or an earlier one wrote the committed CRDs, and they differ
// from the generated ones because of it.
func (p *project) matchRelease(o *output, committed []crdFile, generated map[string]crdFile) {
	shows := func(crd crdFile) bool {
		version := crd.Annotations["controller-gen.kubebuilder.io/version"]
		if !semver.IsValid(version) || semver.Compare(semver.MajorMinor(version), "v0.21") > 0 {
			return false
		}
		const oldRule = ".filter(x,x==true)"
		own := generated[crd.Name]
		return strings.Count(crd.text, oldRule) > strings.Count(own.text, oldRule) || p.hasOmitZero && countRequired(crd) > countRequired(own)
	}
	if slices.ContainsFunc(committed, shows) {
		o.settings.setText("controllerGen", "v0.21")
		p.noteGuess(o, "controllerGen v0.21, since the committed CRDs have its OneOf rules or require omitzero fields")
	}
}

func countRequired(crd crdFile) (count int) {
	api.Walk(&crd.CustomResourceDefinition, func(_ string, _ []string, s *apiextensionsv1.JSONSchemaProps) { count += len(s.Required) })
	return count
}
