package main

import (
	"regexp"
	"strings"
	"testing"
)

// TestImportsPointOneWay keeps docs/architecture.md true.
func TestImportsPointOneWay(t *testing.T) {
	forbidden := map[string]string{
		`^generators/`:                     `^internal/(load|output|project)(/|$)`,
		`^internal/(load|output|render)`:   `^generators/|^internal/project`,
		`^internal/(model|diag|words)$`:    `^generators/|^internal/(load|render|naming|tailor|target)`,
		`^internal/(render|output|tailor)`: `^internal/load(/|$)`,
	}
	listing := execute(t, "../..", "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	for line := range strings.Lines(strings.ReplaceAll(listing, "github.com/crd2x/crd2x/", "")) {
		packages := strings.Fields(line)
		for from, to := range forbidden {
			for _, imported := range packages[1:] {
				if regexp.MustCompile(from).MatchString(packages[0]) && regexp.MustCompile(to).MatchString(imported) {
					t.Errorf("%s imports %s", packages[0], imported)
				}
			}
		}
	}
}
