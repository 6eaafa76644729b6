package harness

import (
	"cmp"
	"os/exec"
	"testing"
)

// LintSettings are parts of golangci-lint's config, each as YAML on one line. Either may be empty.
type LintSettings struct {
	// Linters is the map linters.settings, and Exclusions the list linters.exclusions.rules.
	Linters, Exclusions string
}

// Staticcheck runs staticcheck and unused through golangci-lint, on generated files too. It does so in a subtest, which
// is skipped if golangci-lint is not installed.
func Staticcheck(t *testing.T, dir string, settings LintSettings, patterns ...string) {
	t.Helper()
	t.Run("staticcheck", func(t *testing.T) {
		if _, err := exec.LookPath("golangci-lint"); err != nil {
			t.Skip("golangci-lint is not installed")
		}
		Write(t, dir, ".golangci.yml", `version: "2"
linters:
  default: none
  enable: [staticcheck, unused]
  settings: `+cmp.Or(settings.Linters, "{}")+`
  exclusions:
    generated: disable
    rules: `+cmp.Or(settings.Exclusions, "[]")+"\n")
		Run(t, dir, "golangci-lint", append([]string{"run", "--allow-serial-runners"}, patterns...)...)
	})
}
