// Package webhook generates admission webhook configurations from +kubebuilder:webhook markers.
package webhook

import (
	"github.com/crd2x/crd2x/generators/internal/manifests"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:         "webhook",
	IgnoresKinds: true,
	Summary:      "Admission webhook configurations, from +kubebuilder:webhook markers",
	Example:      `  crd2x webhook ./internal/webhook/... -o config/webhook`,
	Reads:        target.GoOnly,
	New:          func() target.Generator { return &options{} },
}

type options struct{}

func (*options) Generate(in *target.Input) (target.Result, diag.List) {
	return manifests.FromMarkers(in, "kubebuilder:webhook", "manifests.yaml.tmpl", "manifests.yaml", in.Snapshot.Webhooks)
}
