package python

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var (
	exportedType  = regexp.MustCompile(`(?m)^export (?:interface|type) (\w+)`)
	ownAPIVersion = regexp.MustCompile(`apiVersion: "(.+?)"`)
)

// sameNames also builds every model, which an import alone may put off.
func sameNames(t *testing.T, inputs ...string) {
	dir := generate(t, inputs...)
	harness.CRD2X(t, dir, append([]string{"ts", "-o", "ts"}, inputs...)...)
	var inPython map[string][]string
	harness.Must(t, json.Unmarshal([]byte(run(t, dir, "build_all.py")), &inPython))
	count := 0
	files, err := filepath.Glob(filepath.Join(dir, "ts", "*", "*.ts"))
	harness.Must(t, err)
	if len(files) != len(inPython) {
		t.Errorf("%d modules in TypeScript, and %d in Python", len(files), len(inPython))
	}
	for _, file := range files {
		text := harness.Read(t, file)
		apiVersion := ownAPIVersion.FindStringSubmatch(text)[1]
		for _, match := range exportedType.FindAllStringSubmatch(text, -1) {
			count++
			if !slices.Contains(inPython[apiVersion], match[1]) {
				t.Errorf("%s has %s only in TypeScript", apiVersion, match[1])
			}
		}
	}
	t.Logf("%d names", count)
	if count == 0 {
		t.Error("found no name")
	}
}

func TestCasesHaveTypeScriptsNames(t *testing.T) {
	t.Parallel()
	sameNames(t, caseCRDs(), testdata("vms.yaml"), "--name", "Vm.spec.disks=Drive")
}

func TestCorpusHasTypeScriptsNames(t *testing.T) {
	t.Parallel()
	sameNames(t, corpus(t, "crds")...)
}
