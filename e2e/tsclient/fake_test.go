package tsclient

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var fakeCRDs = harness.Path("e2e/tsclient/testdata/fake.yaml")

func TestFakeAnswersAsTheServerDoes(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	server.Install(t, crds, fakeCRDs)
	createNamespaces(t, server, "other")
	inputs := []string{"--fake", fakeCRDs}
	if server.Full {
		folder := t.TempDir()
		harness.Write(t, folder, "apps.json", harness.Run(t, folder, apiserver.Asset("kubectl"), "--kubeconfig", server.Kubeconfig(t),
			"get", "--raw", "/openapi/v3/apis/apps/v1"))
		inputs = append(inputs, folder)
	}
	dir := newProject(t, inputs...)
	runTests(t, dir, "fake-conformance.test.ts", "PROXY_URL="+serve(t, server, dir)+"/k8s")
	harness.Write(t, dir, "tsconfig.json", fmt.Sprintf(tsconfig, exact+forBundler, "gen/fake.ts"))
	harness.TSC(t, dir, "typescript7")
}

func TestFakeInUnitTests(t *testing.T) {
	t.Parallel()
	dir := newProject(t, "--fake")
	runTests(t, dir, "fake-cluster.test.ts")

	example := regexp.MustCompile("(?s)```ts\n(.*?)```").FindStringSubmatch(harness.Read(t, harness.Path("docs"), "typescript-fake.md"))
	harness.Write(t, dir, "example.test.ts", example[1])
	harness.Write(t, dir, "tsconfig.json", fmt.Sprintf(tsconfig, forNode, "example.test.ts"))
	harness.TSC(t, dir, "typescript7")
	runTests(t, dir, "example.test.ts")

	harness.Write(t, dir, "tsconfig.json", `{"compilerOptions": {"strict": false, "noEmit": true, `+forBundler+`}, "files": ["gen/fake.ts"]}`)
	harness.TSC(t, dir, "typescript7")
}

func TestFakeFitsTheFirstRuntime(t *testing.T) {
	t.Parallel()
	templates := t.TempDir()
	harness.Must(t, os.CopyFS(filepath.Join(templates, "ts"), os.DirFS(harness.Path("generators/ts/runtime1"))))
	dir := newProject(t, "--fake", "--templates", templates)
	harness.Write(t, dir, "tsconfig.json", `{"compilerOptions": {"strict": true, "noEmit": true, "skipLibCheck": true, `+forNode+`}, "files": ["fake-cluster.test.ts"]}`)
	harness.TSC(t, dir, "typescript7")
	runTests(t, dir, "fake-cluster.test.ts")
}
