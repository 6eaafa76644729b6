package precise

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

func TestStoredTypesFitWhatTheServerAnswers(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	t.Run("routes", func(t *testing.T) {
		compileAnswers(t, server, routes, harness.Path("e2e/precise/testdata/routes.yaml"))
	})
	t.Run("corpus", func(t *testing.T) {
		for _, project := range harness.Corpus(t) {
			t.Run(filepath.Base(project), func(t *testing.T) {
				compileAnswers(t, server, filepath.Join(project, "crds", "*.yaml"), filepath.Join(project, "examples", "*.yaml"))
			})
		}
	})
}

// compileAnswers stores the manifests, and compiles what the server answers.
func compileAnswers(t *testing.T, server *apiserver.Server, crds, manifests string) {
	server.Install(t, crds)
	installed, err := clientset.NewForConfigOrDie(server.Config).ApiextensionsV1().CustomResourceDefinitions().List(t.Context(), metav1.ListOptions{})
	harness.Must(t, err)
	client := dynamic.NewForConfigOrDie(server.Config)
	var answers []*unstructured.Unstructured
	for i, sample := range samples.Read(t, manifests, true) {
		var manifest unstructured.Unstructured
		harness.Must(t, manifest.UnmarshalJSON(sample.Value))
		manifest.SetName(fmt.Sprint("sample-", i))
		versions := versionsOf(client, installed.Items, manifest.GroupVersionKind().GroupKind())
		answers = append(answers, store(t, versions, &manifest)...)
	}
	dir := harness.NodeProject(t)
	harness.CRD2X(t, dir, "ts", crds, "--precise", "--client", "-o", "gen")
	compileAsStored(t, dir, answers)
}

// compileAsStored gives each answer the type Stored<T>, so that one with a missing field does not compile.
func compileAsStored(t *testing.T, dir string, answers []*unstructured.Unstructured) {
	use := []string{`import type { Stored } from "./gen/client.js";`, `import type { ResourceMap } from "./gen/index.js";`}
	for i, answer := range answers {
		key := answer.GetAPIVersion() + "/" + answer.GetKind()
		use = append(use, fmt.Sprintf("export const answer%d: Stored<ResourceMap[%q]> = %s;", i, key, harness.JSON(t, answer)))
	}
	harness.Write(t, dir, "use.ts", strings.Join(use, "\n"))
	compile(t, dir, "typescript7", `"strict": true, "noEmit": true`)
}

// store creates a manifest, and returns the answer and what a read gives in each version of its kind.
func store(t *testing.T, versions map[string]dynamic.ResourceInterface, manifest *unstructured.Unstructured) []*unstructured.Unstructured {
	kind := manifest.GroupVersionKind()
	if versions[kind.Version] == nil {
		t.Fatalf("the server does not serve %s", kind)
	}
	manifest.SetNamespace("")
	manifest.SetResourceVersion("")
	created, err := versions[kind.Version].Create(t.Context(), manifest, metav1.CreateOptions{})
	harness.Must(t, err)
	answers := []*unstructured.Unstructured{created}
	for _, objects := range versions {
		read, err := objects.Get(t.Context(), created.GetName(), metav1.GetOptions{})
		harness.Must(t, err)
		answers = append(answers, read)
	}
	return answers
}

// versionsOf has a client for each served version of a kind.
func versionsOf(client dynamic.Interface, crds []apiextensionsv1.CustomResourceDefinition, kind schema.GroupKind) map[string]dynamic.ResourceInterface {
	versions := map[string]dynamic.ResourceInterface{}
	for _, crd := range crds {
		if crd.Spec.Group != kind.Group || crd.Spec.Names.Kind != kind.Kind {
			continue
		}
		namespace := ""
		if crd.Spec.Scope == apiextensionsv1.NamespaceScoped {
			namespace = "default"
		}
		for _, version := range crd.Spec.Versions {
			if version.Served {
				resource := schema.GroupVersionResource{Group: kind.Group, Version: version.Name, Resource: crd.Spec.Names.Plural}
				versions[version.Name] = client.Resource(resource).Namespace(namespace)
			}
		}
	}
	return versions
}

// versionedCRD takes whether its storage version is served. Only v2 has the same default as that version.
const versionedCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: App, plural: apps}
  versions:
  - {name: v1, served: %t, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer, default: 1}}}}}}}
  - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer, default: 1}}}}}}}
  - {name: v3, served: true, storage: false, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {tier: {type: integer, default: 1}}}}}}}
`

func TestStorageVersionCountsThoughItIsNotGenerated(t *testing.T) {
	t.Parallel()
	for _, isServed := range []bool{true, false} {
		dir := t.TempDir()
		harness.Write(t, dir, "crd.yaml", fmt.Sprintf(versionedCRD, isServed))
		harness.CRD2X(t, dir, "ts", "crd.yaml", "--only", "v2", "--only", "v3", "--precise", "--client", "-o", "gen")
		table := harness.Read(t, dir, "gen/client-defaults.ts")
		if strings.Contains(table, "example.com/v3/App") || strings.Contains(table, "example.com/v2/App") != isServed {
			t.Errorf("with served: %t, the wrong versions have defaults:\n%s", isServed, table)
		}
	}
}

// growingCRD takes further fields of spec.
const growingCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              vault: {type: object, properties: {accessToken: {type: object, properties: {ttl: {type: integer, default: 1}}}}}
              %s
`

func TestLockKeepsStoredAndZodNames(t *testing.T) {
	t.Parallel()
	dir := harness.NodeProject(t)
	// One newcomer wants the name AppAccessToken. The other has the token's shape, which changes the name that is declared.
	const newcomers = `aws: {type: object, properties: {accessToken: {type: object, properties: {role: {type: string, default: a}}}}}
              refreshToken: {type: object, properties: {ttl: {type: integer, default: 1}}}`
	for _, added := range []string{"", newcomers} {
		harness.Write(t, dir, "crd.yaml", fmt.Sprintf(growingCRD, added))
		harness.CRD2X(t, dir, "ts", "crd.yaml", "--lock", "crd2x.lock", "--precise", "--client", "--zod", "-o", "gen")
	}
	harness.Write(t, dir, "use.ts", `import type { StoredAppAccessToken } from "./gen/example.com/v1.stored.js";
import { AppAccessTokenSchema } from "./gen/example.com/v1.zod.js";

export const ttlOf = (token: StoredAppAccessToken): number => token.ttl;
export const ttlSchema = AppAccessTokenSchema.shape.ttl;
`)
	compile(t, dir, "typescript7", `"strict": true, "noEmit": true`)
}
