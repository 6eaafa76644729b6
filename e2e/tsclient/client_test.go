package tsclient

import (
	"bytes"
	"compress/gzip"
	"fmt"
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
    "noPropertyAccessFromIndexSignature": true, %s
  },
  "include": ["gen", "types.ts"]
}`

func TestTypes(t *testing.T) {
	t.Parallel()
	const exact = `"exactOptionalPropertyTypes": true, "noUncheckedIndexedAccess": true, `
	const bundler = `"module": "esnext", "moduleResolution": "bundler", "target": "es2020", "lib": ["es2020", "dom"], "types": []`
	projects := []struct{ name, extension, options string }{
		{"Node without DOM", "js", exact + `"module": "nodenext", "target": "es2022", "lib": ["es2022"], "types": ["node"]`},
		{"DOM without Node", "none", exact + bundler},
		{"only strict", "ts", `"allowImportingTsExtensions": true, ` + bundler},
	}
	for _, project := range projects {
		dir := newProject(t, "--import-extension", project.extension)
		harness.Write(t, dir, "tsconfig.json", fmt.Sprintf(tsconfig, project.options))
		for _, compiler := range []string{"typescript", "typescript7"} {
			t.Run(project.name+"/"+compiler, func(t *testing.T) { compile(t, dir, compiler) })
		}
	}
}
