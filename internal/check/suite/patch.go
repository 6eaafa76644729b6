package suite

import (
	"encoding/json"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
)

// patched makes the judge of a version as it is after some patches.
func patched(crd *apiextensionsv1.CustomResourceDefinition, version string, patches []patch) (*apiserver.Resource, diag.List) {
	document, _ := json.Marshal(crd) // plain data always encodes
	for _, p := range patches {
		operations, err := jsonpatch.DecodePatch([]byte("[" + p.JSON + "]"))
		if err == nil {
			document, err = operations.Apply(document)
		}
		if err != nil {
			return nil, diag.List{diag.Errorf(p.Pos, "this patch does not fit the CRD: %v", err).As("invalid-patch").
				Fix("follow the CRD from its top, as in /spec/versions/0/schema/openAPIV3Schema/properties/spec/required")}
		}
	}
	var earlier apiextensionsv1.CustomResourceDefinition
	if err := json.Unmarshal(document, &earlier); err != nil {
		return nil, diag.List{diag.Errorf(patches[0].Pos, "the patches leave no valid CRD: %v", err).As("invalid-patch").Fix("give each value the type that a CRD has there")}
	}
	return compile(&earlier, version, patches[0].Pos)
}
