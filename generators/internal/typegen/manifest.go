package typegen

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// manifestMarkers keeps the annotation without which the server refuses a CRD in one of Kubernetes' own groups, and
// notes the parts of a CRD that the types do not bring back.
func (at place) manifestMarkers(r *model.Resource) []marker {
	const approval = "api-approved.kubernetes.io"
	b, group := at.owner.pkg.b, "."+r.Group
	needsApproval := strings.HasSuffix(group, ".k8s.io") || strings.HasSuffix(group, ".kubernetes.io")
	if !b.Markers || !r.Preferred && !needsApproval {
		return nil
	}
	i := slices.IndexFunc(b.CRDs, func(crd *api.CRD) bool { return crd.Group == r.Group && crd.Kind == r.Kind && !crd.FromGo })
	if i < 0 {
		return nil
	}
	crd := b.CRDs[i]
	if r.Preferred && crd.ConversionStrategy == "Webhook" {
		at.lose("a conversion webhook")
	}
	if r.Preferred && slices.ContainsFunc(crd.Versions, func(d *schema.Definition) bool { return d.Resource.Unserved }) {
		at.lose("a version that is not served")
	}
	reason := crd.Annotations[approval]
	if reason == "" || !needsApproval {
		return nil
	}
	return []marker{{"kubebuilder:metadata:annotations", render.GoMarkerString(approval + "=" + reason)}}
}
