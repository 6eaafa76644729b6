package main

import (
	"cmp"
	"fmt"
	"go/format"
	"os"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/check/lint"
)

const lintIntroduction = "<!-- Made from the table of rules by `make golden`. -->\n" + `
# Lint rules and warnings

Each id here can be [switched off](lint.md#switching-off). An example in Go is a part of the kind Widget in example.com, and one
in YAML is a CRD or the schema of a spec. A test holds each to what is said of it.
`

func TestLintReferenceIsTrue(t *testing.T) {
	var text strings.Builder
	text.WriteString(lintIntroduction)
	for _, set := range []lint.Set{lint.Production, lint.Conventions} {
		state := map[lint.Set]string{lint.Production: "It is on by default.", lint.Conventions: "Switch it on with `--enable conventions`."}[set]
		fmt.Fprintf(&text, "\n## The set `%s`\n\n%s\n", set, state)
		for _, rule := range lint.Rules() {
			if rule.Set == set {
				fmt.Fprintf(&text, "\n### %s\n\n%s\n\nReported:\n\n%s\nAccepted:\n\n%s", rule.ID, rule.Reason, exampleBlock(t, rule.Bad), exampleBlock(t, rule.Good))
			}
		}
	}
	text.WriteString("\n## Warnings\n\nEvery command gives these where they arise, and `--strict` makes errors of them. `lint` counts those of reading, and of the server, as findings.\n")
	for _, group := range lint.Warnings() {
		fmt.Fprintf(&text, "\n### %s\n\n| Id | Meaning |\n|---|---|\n", group.Title)
		for _, warning := range group.Warnings {
			fmt.Fprintf(&text, "| `%s` | %s |\n", warning.ID, warning.Meaning)
		}
	}
	const path = "../../docs/lint-rules.md"
	if *update {
		must(t, os.WriteFile(path, []byte(text.String()), 0o666))
	}
	if readFile(t, path) != text.String() {
		t.Errorf("%s is out of date: run `make golden`", path)
	}
}

func exampleBlock(t *testing.T, e lint.Example) string {
	if e.Go == "" {
		return "```yaml\n" + strings.TrimSpace(cmp.Or(e.Schema, e.CRD)) + "\n```\n"
	}
	code := e.Go
	if e.OtherGo != "" {
		code = "// In the package v1:\n\n" + e.Go + "\n\n// In the package v2:\n\n" + e.OtherGo
	}
	formatted, err := format.Source([]byte(code))
	must(t, err)
	return "```go\n" + strings.TrimSpace(string(formatted)) + "\n```\n"
}
