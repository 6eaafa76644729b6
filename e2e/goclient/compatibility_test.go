package goclient

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/upstream"
)

const monitoring = "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring"

// TestReplacesCodeGenerator runs crd2x over the output of code-generator, and compares the APIs before and after.
func TestReplacesCodeGenerator(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	inputs := []string{
		"sigs.k8s.io/gateway-api/apis/v1", "sigs.k8s.io/gateway-api/apis/v1beta1", "sigs.k8s.io/gateway-api/apisx/v1alpha1",
		monitoring + "/v1", monitoring + "/v1alpha1", modulePath + "/tagged/tags/v1",
	}
	dir := newModule(t, "tagged")
	harness.CRD2X(t, dir, "deepcopy", "./tagged/...")
	addExpansions(t, filepath.Join(dir, "out"))
	runCodeGenerator(t, dir, inputs)
	before := upstream.LoadAPI(t, dir, "./...")
	if len(before.Packages) < 30 {
		t.Fatalf("code-generator wrote only %d packages", len(before.Packages))
	}

	harness.CRD2X(t, dir, "register", "./tagged/...")
	harness.CRD2X(t, dir, append([]string{"client", "-o", "out"}, inputs...)...)
	eachGoFile(t, dir, func(path string, data []byte) {
		if bytes.Contains(data, []byte("-gen. DO NOT EDIT")) {
			t.Errorf("%s was not replaced", path)
		}
	})
	checkFormat(t, dir)
	added := upstream.CheckCompatible(t, before, upstream.LoadAPI(t, dir, "./..."))
	if !strings.Contains(strings.Join(added, "\n"), "ExtractHTTPRoute: added") {
		t.Error("apidiff did not see the functions that crd2x adds")
	}
}

func runCodeGenerator(t *testing.T, dir string, inputs []string) {
	const out = modulePath + "/out/"
	into := func(folder string, args ...string) []string {
		return append([]string{"--output-dir", "out/" + folder, "--output-pkg", out + folder}, args...)
	}
	upstream.Run(t, dir, "register-gen", "--output-file", "zz_generated.register.go", "./tagged/tags/v1")
	upstream.Run(t, dir, "applyconfiguration-gen", into("applyconfiguration", inputs...)...)
	upstream.Run(t, dir, "client-gen", into("clientset", "--clientset-name", "versioned", "--apply-configuration-package", out+"applyconfiguration",
		"--input-base", "", "--input", strings.Join(inputs, ","))...)
	upstream.Run(t, dir, "lister-gen", into("listers", inputs...)...)
	upstream.Run(t, dir, "informer-gen", append(into("informers", "--versioned-clientset-package", out+"clientset/versioned", "--listers-package", out+"listers"), inputs...)...)
}

// TestOlderClientGo type-checks the output against the first release of each older client-go. The other tests have the newest.
// With CRD2X_OLD_CLIENT_GO it also compiles and runs the output, which takes minutes for each.
func TestOlderClientGo(t *testing.T) {
	harness.Full(t)
	if os.Getenv("CRD2X_OLD_CLIENT_GO") == "" { // with it, the test sets GOFLAGS
		t.Parallel()
	}
	for _, version := range []string{"v0.34.0", "v0.35.0", "v0.36.0"} {
		t.Run(version, func(t *testing.T) {
			dir := newModule(t, "api", "tagged")
			harness.Write(t, dir, "go.mod", "module "+modulePath+"\n\ngo 1.24.0\n\nrequire k8s.io/client-go "+version+"\n")
			harness.Run(t, dir, "go", "list", "-mod=mod", "-deps", "./...")
			harness.CRD2X(t, dir, "deepcopy", "./...")
			harness.CRD2X(t, dir, "register", "./tagged/...")
			harness.CRD2X(t, dir, "client", "./api/...", "./tagged/...", "-o", "client")
			harness.Run(t, dir, "go", "list", "-mod=mod", "-deps", "./...")
			if got := harness.Run(t, dir, "go", "list", "-m", "k8s.io/client-go"); !strings.Contains(got, version) {
				t.Fatalf("the module has %s", got)
			}
			typeCheck(t, dir)
			if os.Getenv("CRD2X_OLD_CLIENT_GO") != "" {
				harness.Run(t, dir, "go", "build", "./...")
				t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -mod=mod")
				drive(t, apiserver.Start(t), dir)
			}
		})
	}
}

// typeCheck checks a module's own packages in full. It spares the minutes that compiling their dependencies takes.
func typeCheck(t *testing.T, dir string) {
	parse := func(files *token.FileSet, name string, text []byte) (*ast.File, error) {
		file, err := parser.ParseFile(files, name, text, parser.SkipObjectResolution)
		if err == nil && strings.Contains(filepath.ToSlash(name), "@v") {
			for _, decl := range file.Decls {
				if function, ok := decl.(*ast.FuncDecl); ok {
					function.Body = nil
				}
			}
		}
		return file, err
	}
	mode := packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: mode, ParseFile: parse}, "./...")
	harness.Must(t, err)
	if !slices.ContainsFunc(loaded, func(p *packages.Package) bool { return p.Name == "externalversions" }) {
		t.Fatal("the informers were not loaded")
	}
	for _, p := range loaded {
		for _, fault := range p.Errors {
			t.Error(fault)
		}
	}
}

var lintSettings = harness.LintSettings{
	// These are staticcheck's own defaults.
	Linters: "{staticcheck: {checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1*]}}",
	// golangci-lint does not read staticcheck's own //lint:file-ignore.
	Exclusions: "[{text: SA1019, path: multi-version}]",
}
