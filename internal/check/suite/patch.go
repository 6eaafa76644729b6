package suite

import (
	"encoding/json"
	"fmt"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
)

// patched applies JSON patches to a CRD, and compiles one version of the result.
func patched(crd *apiextensionsv1.CustomResourceDefinition, version string, patches []patch) (*apiserver.Resource, diag.List) {
	document, _ := json.Marshal(crd) // plain data always encodes
	for _, p := range patches {
		var err error
		document, err = p.apply(document)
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

func (p patch) apply(document []byte) ([]byte, error) {
	if p.Source != "" { // the library takes a missing key for null, which would hide a typo
		removal, _ := json.Marshal(map[string]string{"op": "remove", "path": p.Source}) // plain data always encodes
		if _, err := applyOperation(string(removal), document); err != nil {
			return nil, fmt.Errorf("there is nothing at %s", p.Source)
		}
	}
	return applyOperation(p.JSON, document)
}

func applyOperation(operation string, document []byte) ([]byte, error) {
	operations, err := jsonpatch.DecodePatch([]byte("[" + operation + "]"))
	if err != nil {
		return nil, err
	}
	return operations.Apply(document)
}
