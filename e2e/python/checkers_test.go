package python

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

// complaint matches an error or a warning of mypy or pyright.
var complaint = regexp.MustCompile(`(?m)^.*?(\w+\.py):(\d+)(?::\d+ -|:) (?:error|warning).*$`)

// check runs the three checkers on gen. The type checkers also read usage, and must complain of just its lines that end in "# wrong".
func check(t *testing.T, dir, usage string) {
	harness.NeedPython(t, "mypy")
	harness.Write(t, dir, "usage.py", usage)
	var want []string
	for i, line := range strings.Split(usage, "\n") {
		if strings.HasSuffix(line, "# wrong") {
			want = append(want, "usage.py:"+strconv.Itoa(i+1))
		}
	}
	t.Run("ruff", func(t *testing.T) {
		harness.Run(t, dir, "ruff", "check", "--isolated", "--no-cache", "--target-version=py311", "gen")
	})
	for name, command := range map[string][]string{
		"mypy":    {"python3", "-m", "mypy", "--strict", "--python-version=3.11"},
		"pyright": {"node", harness.Path("node_modules/pyright/index.js"), "--warnings", "--pythonversion", "3.11"},
	} {
		t.Run(name, func(t *testing.T) {
			out, err := harness.Command(dir, command[0], append(command[1:], "gen", "usage.py")...).CombinedOutput()
			var got []string
			for _, match := range complaint.FindAllStringSubmatch(string(out), -1) {
				got = append(got, match[1]+":"+match[2])
			}
			if !slices.Equal(slices.Compact(got), want) || (err == nil) != (len(want) == 0) {
				t.Errorf("want complaints at %q, got %v:\n%.8000s", want, err, out)
			}
		})
	}
}

func TestCheckers(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	dir := generate(t, append(openAPIs(), caseCRDs(), samples.GaugeCRD(), testdata("vms.yaml"), testdata("hens.yaml"), textCRDs(t))...)
	check(t, dir, harness.Read(t, testdata("usage.py")))
}

func TestCheckersOnTheCorpus(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	check(t, generate(t, corpus(t, "crds")...), "")
}
