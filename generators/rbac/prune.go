package rbac

import "github.com/crd2x/crd2x/generators/internal/manifests"

// CouldWrite accepts roles under the default name. Under any other, they may be the user's copy.
func (*options) CouldWrite(file string, data []byte) bool {
	return file == "role.yaml" && manifests.HoldsOnly(data, "Role", "ClusterRole")
}
