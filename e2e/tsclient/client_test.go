package tsclient

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func TestRuntime(t *testing.T) {
	t.Parallel()
	dir := newProject(t)
	for _, file := range []string{"requests.test.ts", "watch.test.ts"} {
		t.Run(file, func(t *testing.T) { runTests(t, dir, file) })
	}
}

func TestBundleIsSmall(t *testing.T) {
	t.Parallel()
	bundle := esbuild(t, newProject(t), "one-resource.ts", "--minify", "--platform=browser")
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte(bundle))
	harness.Must(t, err)
	harness.Must(t, writer.Close())
	t.Logf("%d bytes minified, %d gzipped", len(bundle), packed.Len())
	if packed.Len() > 6000 {
		t.Errorf("the bundle has %d bytes gzipped, want at most 6000", packed.Len())
	}
	for _, unused := range []string{"cacti", "memos", "node:"} {
		if strings.Contains(bundle, unused) {
			t.Errorf("the bundle holds %q, which it does not use", unused)
		}
	}
}

const tsconfig = `{
  "compilerOptions": {
    "strict": true, "noEmit": true, "skipLibCheck": true, "verbatimModuleSyntax": true, "erasableSyntaxOnly": true,
    "noUnusedLocals": true, "noUnusedParameters": true, "noImplicitReturns": true, "noImplicitOverride": true,
    "noPropertyAccessFromIndexSignature": true, "declaration": true, %s
  },
  "include": ["gen", "one-resource.ts", "generic.ts", %q]
}`

const (
	exact      = `"exactOptionalPropertyTypes": true, "noUncheckedIndexedAccess": true, `
	forNode    = exact + `"module": "nodenext", "target": "es2022", "lib": ["es2022"], "types": ["node"]`
	forBundler = `"module": "esnext", "moduleResolution": "bundler", "target": "es2020", "lib": ["es2020", "dom"], "types": []`
)

func TestTypes(t *testing.T) {
	t.Parallel()
	projects := []struct{ name, extension, options string }{
		{"Node without DOM", "js", forNode},
		{"DOM without Node", "none", exact + forBundler},
		{"only strict", "ts", `"allowImportingTsExtensions": true, ` + forBundler},
	}
	for _, project := range projects {
		dir := newProject(t, "--import-extension", project.extension)
		want := `from "./client-http` + strings.TrimSuffix("."+project.extension, ".none") + `"`
		if !strings.Contains(harness.Read(t, dir, "gen", "client.ts"), want) {
			t.Errorf("client.ts lacks %s", want)
		}
		harness.Write(t, dir, "tsconfig.json", fmt.Sprintf(tsconfig, project.options, "types.ts"))
		for _, compiler := range []string{"typescript", "typescript7"} {
			t.Run(project.name+"/"+compiler, func(t *testing.T) { harness.TSC(t, dir, compiler) })
		}
	}
}

func TestStrictWithoutNullChecks(t *testing.T) {
	t.Parallel()
	dir := newProject(t)
	options := `"strict": true, "strictNullChecks": false, "noEmit": true, ` + forBundler
	harness.Write(t, dir, "tsconfig.json", `{"compilerOptions": {`+options+`}, "files": ["gen/client.ts"]}`)
	harness.TSC(t, dir, "typescript7")
}

func TestEveryKindIsWritable(t *testing.T) {
	t.Parallel()
	check := func(t *testing.T, input string) {
		dir := newProject(t, input)
		harness.Write(t, dir, "tsconfig.json", fmt.Sprintf(tsconfig, exact+forBundler, "every-kind.ts"))
		harness.TSC(t, dir, "typescript7")
	}
	t.Run("cases", func(t *testing.T) { check(t, harness.Path("testdata/cases/*/crd.yaml")) })
	t.Run("corpus", func(t *testing.T) {
		for _, project := range harness.Corpus(t) {
			t.Run(filepath.Base(project), func(t *testing.T) { check(t, filepath.Join(project, "crds")) })
		}
	})
}
