package webhook

import "github.com/crd2x/crd2x/generators/internal/manifests"

// CouldWrite accepts the target's one file, if it holds only webhook configurations.
func (*options) CouldWrite(file string, data []byte) bool {
	return file == "manifests.yaml" && manifests.HoldsOnly(data, "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration")
}
