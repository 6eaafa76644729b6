// Package rbac generates roles from +kubebuilder:rbac markers.
package rbac

import (
	"cmp"

	"github.com/crd2x/crd2x/generators/internal/manifests"
	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:         "rbac",
	IgnoresKinds: true,
	Summary:      "Roles, from +kubebuilder:rbac markers",
	Example: `  crd2x rbac ./internal/controller/... -o config/rbac
  crd2x rbac ./... -o deploy --role-name my-operator --file-name rbac.yaml`,
	Reads: target.GoOnly,
	New:   func() target.Generator { return &options{RoleName: "manager-role", FileName: "role.yaml"} },
}

type options struct {
	RoleName string `key:"roleName" arg:"NAME" help:"the name of the role, where a marker gives none"`
	FileName string `key:"fileName" arg:"NAME" help:"the name of the file"`
}

func (o *options) Wants() api.Wants { return api.Wants{RoleName: o.RoleName} }

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	if o.RoleName == "" {
		return target.Result{}, diag.List{diag.Errorf(in.Pos, "the role's name is empty").As("invalid-option").Fix("give one, or leave the option out")}
	}
	return manifests.FromMarkers(in, "kubebuilder:rbac", "role.yaml.tmpl", cmp.Or(o.FileName, "role.yaml"), in.Snapshot.Roles)
}
