package main

import (
	"regexp"
	"strings"
	"testing"
)

// TestImportsPointOneWay keeps docs/architecture.md true.
func TestImportsPointOneWay(t *testing.T) {
	rules := []struct{ from, except, forbidden string }{
		{`^internal/`, ``, `^(generators|cmd)`},
		{`^generators`, ``, `^(os|go/importer|internal/(read|config|pipeline|output|source)|internal/read/(crd|openapi|golang))$`},
		{`^(generators|internal|cmd)`, `^internal/read/golang`, `^(sigs.k8s.io/controller-tools|golang.org/x/tools/go)`},
		{`^internal/(api|model|source|read|diag|words)(/|$)`, ``, `^internal/(config|pipeline|render|apiserver)`},
		{`^internal/(api|source|read|output)(/|$)`, ``, `^internal/model`},
		{`^internal/(api|source|model)(/|$)`, ``, `^internal/read`},
		{`^internal/(diag|words|lists|yamltext|parallel)$`, ``, `^internal/`},
	}
	matches := func(pattern, name string) bool { return pattern != "" && regexp.MustCompile(pattern).MatchString(name) }
	listing := execute(t, "../..", "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	for line := range strings.Lines(strings.ReplaceAll(listing, "github.com/crd2x/crd2x/", "")) {
		packages := strings.Fields(line)
		for _, rule := range rules {
			for _, imported := range packages[1:] {
				if matches(rule.from, packages[0]) && !matches(rule.except, packages[0]) && matches(rule.forbidden, imported) {
					t.Errorf("%s imports %s", packages[0], imported)
				}
			}
		}
	}
}
