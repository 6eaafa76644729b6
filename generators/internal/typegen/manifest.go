package typegen

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// outline is what a CRD holds and the model does not.
type outline struct {
	Metadata struct{ Annotations map[string]string }
	Spec     struct {
		Conversion struct{ Strategy string }
		Versions   []outlinedVersion
	}
}

type outlinedVersion struct{ Served bool }

// manifestMarkers keeps the annotation without which the server refuses a CRD in one of Kubernetes' own groups, and
// notes the parts of a CRD that the types do not bring back.
func (at place) manifestMarkers(r *model.Resource) []marker {
	const approval = "api-approved.kubernetes.io"
	b, group := at.owner.pkg.b, "."+r.Group
	needsApproval := strings.HasSuffix(group, ".k8s.io") || strings.HasSuffix(group, ".kubernetes.io")
	if !b.Markers || !r.Preferred && !needsApproval {
		return nil
	}
	i := slices.IndexFunc(b.Manifests, func(m *model.Manifest) bool { return m.Group == r.Group && m.Kind == r.Kind })
	var crd outline
	if i < 0 || json.Unmarshal([]byte(b.Manifests[i].JSON), &crd) != nil {
		return nil
	}
	if r.Preferred && crd.Spec.Conversion.Strategy == "Webhook" {
		at.lose("a conversion webhook")
	}
	if r.Preferred && slices.Contains(crd.Spec.Versions, outlinedVersion{Served: false}) {
		at.lose("a version that is not served")
	}
	reason := crd.Metadata.Annotations[approval]
	if reason == "" || !needsApproval {
		return nil
	}
	return []marker{{"kubebuilder:metadata:annotations", render.GoMarkerString(approval + "=" + reason)}}
}
