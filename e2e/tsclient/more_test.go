package tsclient

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func TestMoreCalls(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	server.Install(t, crds)
	proxy := "PROXY_URL=" + serve(t, server, t.TempDir()) + "/k8s"

	t.Run("custom resources", func(t *testing.T) {
		dir := newProject(t)
		runTests(t, dir, "more.test.ts", proxy)
		runTests(t, dir, "columns.test.ts", proxy)
		bundle := esbuild(t, dir, "one-resource.ts", "--minify", "--platform=browser")
		for _, unused := range []string{"strategic", "eviction", "meta.k8s.io", "<invalid>", "descend", ".conditions"} {
			if strings.Contains(bundle, unused) {
				t.Errorf("the bundle holds %q, which it does not use", unused)
			}
		}
	})
	t.Run("built-in kinds", func(t *testing.T) { useBuiltInKinds(t, server, proxy) })
	t.Run("columns of the corpus", func(t *testing.T) {
		var inputs []string
		for _, project := range harness.Corpus(t) {
			inputs = append(inputs, filepath.Join(project, "crds"))
		}
		runTests(t, newProject(t, inputs...), "columns.test.ts", proxy)
	})
}

func useBuiltInKinds(t *testing.T, server *apiserver.Server, proxy string) {
	server.RequireFull(t)
	inputs, kubeconfig := t.TempDir(), server.Kubeconfig(t)
	for name, path := range map[string]string{"core.json": "api/v1", "apps.json": "apis/apps/v1"} {
		harness.Write(t, inputs, name, harness.Run(t, inputs, apiserver.Asset("kubectl"), "--kubeconfig", kubeconfig, "get", "--raw", "/openapi/v3/"+path))
	}
	dir := newProject(t, inputs)
	// This test needs types that are not committed, so it is kept out of the folder that the repository's tsconfig.json covers.
	harness.Must(t, os.CopyFS(dir, os.DirFS("builtin")))
	writeCertificate(t, dir)
	harness.Write(t, dir, "tsconfig.json", fmt.Sprintf(tsconfig, forNode, "builtin.test.ts"))
	harness.TSC(t, dir, "typescript7")
	runTests(t, dir, "builtin.test.ts", proxy)
}
