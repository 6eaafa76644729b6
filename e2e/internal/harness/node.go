package harness

import (
	"os"
	"testing"
)

// NodeProject makes a scratch folder of ES modules from which the repository's npm packages resolve.
func NodeProject(t testing.TB) string {
	t.Helper()
	if _, err := os.Stat(Path("node_modules")); err != nil {
		t.Fatal("the npm packages are missing: run `npm ci`, as `make test` does")
	}
	Must(t, os.MkdirAll(Path(".scratch"), 0o777))
	dir, err := os.MkdirTemp(Path(".scratch"), "node")
	Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	Write(t, dir, "package.json", `{"type":"module"}`)
	return dir
}

// TSC runs the TypeScript compiler of one of the repository's npm packages in dir, and fails the test on an error.
func TSC(t testing.TB, dir, compiler string, args ...string) {
	t.Helper()
	Run(t, dir, "node", append([]string{Path("node_modules/" + compiler + "/bin/tsc")}, args...)...)
}

// ESLint lints files in dir with the config that is there, and fails the test on any warning.
func ESLint(t testing.TB, dir string, patterns ...string) {
	t.Helper()
	Run(t, dir, "node", append([]string{Path("node_modules/eslint/bin/eslint.js"), "--max-warnings=0"}, patterns...)...)
}

// RunChecker runs a script in dir that prints only what it finds wrong. Any output fails the test, which then goes on.
func RunChecker(t testing.TB, dir, script string) {
	t.Helper()
	Write(t, dir, "checker.js", script)
	if wrong := Run(t, dir, "node", "checker.js"); wrong != "" {
		t.Error(wrong)
	}
}
