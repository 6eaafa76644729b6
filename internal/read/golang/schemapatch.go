package golang

import (
	"os"
	"path/filepath"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/schemapatcher"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// PatchSchemas runs controller-gen's schemapatch, which keeps the comments and the layout of the files.
func (p *Program) PatchSchemas(options api.SchemaPatch) ([]api.PatchedCRD, diag.List) {
	if _, err := os.ReadDir(options.Manifests); err != nil {
		return nil, diag.List{diag.Errorf(diag.File(options.Manifests), "cannot read the manifests: %v", diag.Cause(err)).As("unreadable").Fix("name the folder of the CRDs to patch")}
	}
	files, diags := p.run(schemapatcher.Generator{
		ManifestsPath: options.Manifests, MaxDescLen: options.MaxDescLen, GenerateEmbeddedObjectMeta: options.GenerateEmbeddedObjectMeta,
	})
	patched := make([]api.PatchedCRD, len(files))
	for i, file := range files {
		pos, object := diag.File(filepath.Join(options.Manifests, file.name)), &apiextensionsv1.CustomResourceDefinition{}
		patched[i] = api.PatchedCRD{Name: file.name, Text: file.data}
		if err := yaml.Unmarshal(file.data, object); err != nil {
			patched[i].Faults.Add(diag.Errorf(pos, "the API server cannot read this CRD: %v", err).As("invalid-crd").Fix("correct it; --no-validate patches it regardless"))
		} else {
			patched[i].Manifest = &api.Manifest{Object: object, Locate: func(api.Place) diag.Pos { return pos }, FromGo: true}
		}
	}
	return patched, diags
}
