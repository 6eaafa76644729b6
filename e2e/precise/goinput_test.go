package precise

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

const goTypes = `// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type Job struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata,omitempty"'
	Spec              JobSpec 'json:"spec"'
}

type JobSpec struct {
	Source 'json:",inline"'
	// +kubebuilder:validation:XValidation:rule="has(self.git)"
	Base  *Source 'json:"base,omitempty"'
	Steps Steps   'json:"steps,omitempty"'
}

// +kubebuilder:validation:XValidation:rule="!has(self.git) || !has(self.image)"
type Source struct {
	Git   string 'json:"git,omitempty"'
	Image string 'json:"image,omitempty"'
}

type Steps []Step

type Step struct {
	// +kubebuilder:default=3
	Retries int32 'json:"retries,omitempty"'
	Then    Steps 'json:"then,omitempty"'
}
`

const goUses = `import type { Stored } from "./gen/client.js";
import type { Job, JobSpec } from "./gen/example.com/v1.js";

export const specs: JobSpec[] = [
  { image: "a", base: { git: "b" } },
  // @ts-expect-error the rule of an embedded struct
  { image: "a", git: "b" },
  // @ts-expect-error the rule of a field
  { base: { image: "a" } },
];
export const retries = (job: Stored<Job>): number[] => job.spec.steps?.[0].then?.map((step) => step.retries) ?? [];
`

func TestRulesAndDefaultsOfGoTypes(t *testing.T) {
	t.Parallel()
	module, dir := harness.Module(t, "example.com/jobs"), harness.NodeProject(t)
	harness.Write(t, module, "v1/types.go", strings.ReplaceAll(goTypes, "'", "`"))
	harness.CRD2X(t, module, "ts", "./v1", "--precise", "--client", "-o", filepath.Join(dir, "gen"))
	harness.Write(t, dir, "use.ts", goUses)
	compile(t, dir, "typescript7", `"strict": true, "noEmit": true, "noUnusedLocals": true`)
}
