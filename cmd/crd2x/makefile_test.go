//go:build unix

package main

import (
	"regexp"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

// TestKeepTheMakefile runs the manual's rules, in a Makefile that has no rule to install controller-gen.
func TestKeepTheMakefile(t *testing.T) {
	requireEnv(t, "CRD2X_FULL", "make test-install")
	t.Parallel()
	page := readFile(t, "../../docs/from-controller-gen.md")
	dir, _ := manualsProject(t, page)
	rules := regexp.MustCompile(`(?m)^-.*\n|^\+`).ReplaceAllString(blocks(page, "diff")[0], "")
	golden.WriteTree(t, dir, map[string][]byte{"Makefile": []byte(rules)})
	execute(t, dir, "sh", "-c", "rm -r config/crd/bases && make manifests generate && ls config/crd/bases/*.yaml api/*/zz_generated.deepcopy.go")
}
