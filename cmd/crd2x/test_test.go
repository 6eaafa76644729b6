//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestManualShowsTheOperatorsSuiteAndItsResult(t *testing.T) {
	t.Parallel()
	const operator = "../../examples/operator"
	page := readFile(t, "../../docs/test.md")
	if blocks(page, "yaml")[0] != readFile(t, operator+"/tests/webapps.web.example.com.yaml") {
		t.Error("docs/test.md does not open with the operator's suite")
	}
	line, want, _ := strings.Cut(blocks(page, "console")[0], "\n")
	if got := execute(t, operator, "crd2x", strings.Fields(line)[2:]...); strings.TrimSpace(got) != strings.TrimSpace(want) {
		t.Errorf("%s prints:\n%s", line, got)
	}
}
