package lint

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

func clientStatusRule() Rule {
	const widget = `type Widget struct {
	metav1.TypeMeta   ` + "`json:\",inline\"`" + `
	metav1.ObjectMeta ` + "`json:\"metadata,omitempty\"`" + `
	Status            WidgetStatus ` + "`json:\"status,omitempty\"`" + `
}

type WidgetStatus struct{}`
	return Rule{
		ID: "client-status", Set: Production, Check: checkClientStatus,
		Reason: "+genclient gives a kind with a Status field the method UpdateStatus. Without the status subresource, the server answers every such call with NotFound.",
		Bad:    Example{Go: "// +genclient\n" + widget},
		Good:   Example{Go: "// +genclient\n// +kubebuilder:subresource:status\n" + widget},
	}
}

func checkClientStatus(s *Subject) (findings []Finding) {
	declared := goTypes(s)
	for _, crd := range s.CRDs {
		for _, version := range crd.Versions {
			if t, r := declared[version.ID], version.Resource; t != nil && !r.Status && !r.Unserved && writesStatus(t) {
				findings = append(findings, Finding{
					diag.Warnf(t.Pos, "the client of %s can update its status, but the CRD has no status subresource, so the server answers NotFound", r.Kind).
						Fix("add +kubebuilder:subresource:status, or +genclient:noStatus if the status is written with the rest"),
					check.Location{Group: r.Group, Version: r.Version, Kind: r.Kind},
				})
			}
		}
	}
	return findings
}

// goTypes has the types that the inputs declare, by ID.
func goTypes(s *Subject) map[string]*goapi.Named {
	declared := map[string]*goapi.Named{}
	if s.Snapshot.Go != nil {
		for _, root := range s.Snapshot.Go.Roots {
			for _, t := range root.Types {
				declared[t.ID()] = t
			}
		}
	}
	return declared
}

// writesStatus reports whether the tags of a type ask for UpdateStatus.
func writesStatus(t *goapi.Named) bool {
	tags := t.Markers
	if !tags.Has("genclient") || t.Field("Status") == nil || tags.Has("genclient:noStatus") || tags.Has("genclient:noVerbs") {
		return false
	}
	namesUpdateStatus := func(tag string) bool {
		return slices.Contains(strings.Split(strings.ReplaceAll(tags.Get(tag), " ", ""), ","), "updateStatus")
	}
	isLimited := tags.Has("genclient:onlyVerbs") || tags.Has("genclient:readonly")
	return !namesUpdateStatus("genclient:skipVerbs") && (!isLimited || namesUpdateStatus("genclient:onlyVerbs"))
}
