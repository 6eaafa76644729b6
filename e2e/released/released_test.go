// Package released holds today's crd2x to a config and templates of the first release, which testdata/released keeps.
package released

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var project = harness.Path("testdata/released")

// A rename across the repository must not reach these files, as it does not reach the users'.
func TestProjectIsFrozen(t *testing.T) {
	t.Parallel()
	const want = "627b02e5b9bd7a44fa28955c56aa28bfffaee8c149a277d3cc7e7fe1749c8cbf"
	var all []byte
	harness.Must(t, fs.WalkDir(os.DirFS(project), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all = fmt.Appendf(all, "%s\x00%s\x00", name, harness.Read(t, project, name))
		}
		return err
	}))
	if got := fmt.Sprintf("%x", sha256.Sum256(all)); got != want {
		t.Errorf("testdata/released has the hash %s: restore it, and make crd2x work with it as it was", got)
	}
}

// effects shows that the options and templates were used: a text that each file under out must hold.
var effects = map[string]string{
	"../api/v1/zz_generated.deepcopy.go":                "func (in *Sail) DeepCopy()",
	"go-input/rbac/miller.yaml":                         "name: miller",
	"go-input/webhook/manifests.yaml":                   "path: /check",
	"go-input/crd/mill.example.com_mills.yaml":          "preserveUnknownFields: false",
	"go-input/client/clientset/mills/clientset.go":      "Copyright 2026 The Authors.",
	"go-input/ts/mill.example.com/v1.zod.ts":            "MillSpecSchema",
	"go-input/docs/index.md":                            "Mills",
	"go-input/docs/mill.example.com/v1.md":              "https://docs.example.com/SecretKeySelector",
	"go-input/site/mill.example.com/v1.html":            "Mill grinds grain.",
	"go-input/jsonschema/mill.example.com/mill_v1.json": `"wheat"`,
	"go-input/own/__init__.py":                          "manifests of mills.",
	"crd-input/ts/example.com/v1.ts":                    "ValveSettings",
	"crd-input/go/example.com/v1/types.go":              "corev1.ResourceList",
	"crd-input/crd/example.com_valves.yaml":             "x-kubernetes-int-or-string: true",
	"crd-input/docs/example.com/v1.md":                  "Lantern",
	"crd-input/jsonschema/index.json":                   "Lantern",
	"crd-input/own/kinds.txt":                           "example.com/v1 Ferry\n",
	"cluster/ts/index.ts":                               "example.com/v1/Lantern",
}

func TestConfigAndTemplatesKeepWorking(t *testing.T) {
	t.Parallel()
	dir := harness.Module(t, "example.com/released")
	harness.Must(t, os.CopyFS(dir, os.DirFS(project)))
	server := apiserver.Start(t)
	server.Install(t, filepath.Join(dir, "crds", "nullable.yaml"))

	generate := harness.Command(dir, harness.Binary(t), "generate", "--quiet")
	generate.Env = append(generate.Env, "KUBECONFIG="+server.Kubeconfig(t))
	if said, err := generate.CombinedOutput(); err != nil || len(bytes.TrimSpace(said)) > 0 {
		t.Fatalf("want success and no warning, got %v:\n%s", err, said)
	}
	for file, want := range effects {
		if !strings.Contains(harness.Read(t, dir, "out", file), want) {
			t.Errorf("%s lacks %q", file, want)
		}
	}

	t.Run("Go", func(t *testing.T) {
		// With -tags the go command still takes every package that the tag does not touch from its cache.
		harness.Run(t, dir, "go", "vet", "-tags=sails", "./...")
	})
	t.Run("TypeScript", func(t *testing.T) {
		web := harness.NodeProject(t)
		for _, input := range []string{"go-input", "crd-input", "cluster"} {
			harness.Must(t, os.CopyFS(filepath.Join(web, input), os.DirFS(filepath.Join(dir, "out", input, "ts"))))
		}
		compileTypeScript(t, web)
	})
}

// Users delete the exported files that they do not change.
func TestOneClientFileKeepsWorking(t *testing.T) {
	t.Parallel()
	web := harness.NodeProject(t)
	files, err := filepath.Glob(filepath.Join(project, "templates", "ts", "*.ts"))
	if err != nil || len(files) != 9 {
		t.Fatalf("want the nine files of the client, got %v, %v", files, err)
	}
	for _, file := range files {
		name, own := filepath.Base(file), t.TempDir()
		harness.Write(t, own, name, "// Ours.\n"+harness.Read(t, filepath.Dir(file), name))
		out := "with-" + strings.TrimSuffix(name, ".ts")
		harness.CRD2X(t, web, "ts", harness.Path("testdata/ts/client/crd.yaml"), "--client", "--strict", "--templates", own, "-o", out)
		if !strings.Contains(harness.Read(t, web, out, name), "// Ours.") {
			t.Errorf("%s is not the user's", name)
		}
	}
	compileTypeScript(t, web)
}

func compileTypeScript(t *testing.T, web string) {
	t.Helper()
	harness.Write(t, web, "tsconfig.json", `{"compilerOptions": {"strict": true, "noEmit": true, "target": "es2022", "module": "nodenext",
			"types": ["node"], "exactOptionalPropertyTypes": true, "skipLibCheck": true}}`)
	harness.TSC(t, web, "typescript7")
}
