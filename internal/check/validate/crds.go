package validate

import (
	"bytes"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/read/crd"
	"github.com/crd2x/crd2x/internal/read/xrd"
	"github.com/crd2x/crd2x/internal/source"
)

var crdKind = apiextensionsv1.Kind("CustomResourceDefinition")

// findCRDs is a first pass over the manifests, since a CRD may come after its objects. It parses only the documents
// that mention the kind of a CRD or an XRD, and leaves their faults to the second pass.
func findCRDs(documents []source.Document) ([]*api.CRD, diag.List) {
	return crd.Distinct(slices.Concat(parallel.Map(documents, func(document source.Document) (crds []*api.CRD) {
		for c := range chunks(document) {
			if !bytes.Contains(c.Text, []byte(crdKind.Kind)) && !bytes.Contains(c.Text, []byte(xrd.Kind)) {
				continue
			}
			docs, _ := c.Parse()
			for _, doc := range docs {
				found, _ := crd.Read(doc, true)
				crds = append(crds, found...)
			}
		}
		return slices.DeleteFunc(crds, func(c *api.CRD) bool { return c.Manifest == nil })
	})...))
}

// judgeCRD judges a CRD among the manifests as a new one.
func (v *validator) judgeCRD(m manifest) []check.Finding {
	if served := apiextensionsv1.SchemeGroupVersion; m.apiVersion != served.String() {
		return []check.Finding{m.unknownVersion([]string{served.Version})}
	}
	crds, diags := crd.Read(m.node, true)
	for _, c := range crds {
		diags.Add(c.Faults...)
		if c.Manifest != nil {
			diags.Add(apiserver.ValidateCRD(c.Manifest, "")...)
		}
	}
	return findingsOf(diags)
}
