package evolution

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func sizedCRD(group string, maximum int) string {
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vms.%[1]s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: Vm, plural: vms}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer, maximum: %[2]d}}}}}
`, group, maximum)
}

// Neither the server's defaults nor another project's kinds are changes.
func TestAgainstTheCluster(t *testing.T) {
	t.Parallel()
	dir, server := t.TempDir(), apiserver.Start(t)
	harness.Write(t, dir, "old/ours.yaml", sizedCRD("example.com", 4))
	harness.Write(t, dir, "old/theirs.yaml", sizedCRD("example.org", 4))
	harness.Write(t, dir, "new.yaml", sizedCRD("example.com", 8))
	server.Install(t, filepath.Join(dir, "old", "*.yaml"))
	// The server publishes a kind's OpenAPI document a moment later, and the kind must not come in by that way either.
	published := func(r apiserver.Response) bool { return r.OK() && strings.Contains(string(r.Body), "example.org") }
	harness.Must(t, user{Client: server.Connect(t)}.await("/openapi/v3", published))
	out := harness.RunWith(t, []string{"KUBECONFIG=" + server.Kubeconfig(t)}, dir, harness.Binary(t), "diff", "new.yaml", "--against", "cluster:")
	if !strings.Contains(out, "1 change against cluster: 0 breaking, 0 unproven, 1 safe") {
		t.Errorf("a looser bound gives:\n%s", out)
	}
}
