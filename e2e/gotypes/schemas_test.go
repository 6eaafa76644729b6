package gotypes

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/roundtrip"
)

var whole = testdata("whole.yaml")

func TestCRDsComeBack(t *testing.T) {
	t.Parallel()
	dir := harness.Module(t, roundtrip.ModulePath)
	messages := roundtrip.Generate(t, dir, "gen", cases, edges, whole)
	crds := slices.Concat(roundtrip.Documents(t, cases), roundtrip.Documents(t, edges), roundtrip.Documents(t, whole))
	// Each of the differences, and the warning that names it.
	want := map[string]string{
		`Kiln.v1.spec.a,"b"`: `a property whose name .*KilnSpec\.a,"b"`,
		"odd-kind":           "a kind that cannot be .*OddKind",
		"OddKind":            "a kind that cannot be .*OddKind",
	}
	for _, d := range roundtrip.CRDs(t, dir, "gen", crds) {
		path := shortPath(d)
		if want[path] == "" || !regexp.MustCompile("warning: markers cannot say "+want[path]).MatchString(messages) {
			t.Errorf("no warning says that %s", d)
		}
		delete(want, path)
	}
	if len(want) > 0 {
		t.Errorf("these no longer differ: %v", want)
	}
	if !regexp.MustCompile(`notice: controller-gen has no marker for maxLength on items or values, .*KilnSpec\.seals`).MatchString(messages) {
		t.Errorf("no notice of maxLength in:\n%s", messages)
	}
}

func shortPath(d roundtrip.Difference) string {
	return strings.NewReplacer("schema.openAPIV3Schema.", "", "properties.", "").Replace(strings.Join(d.Path[1:], "."))
}

func TestControllerGenReadsTheTypes(t *testing.T) {
	t.Parallel()
	dir := harness.Module(t, roundtrip.ModulePath)
	roundtrip.Generate(t, dir, "gen", whole, "--strict")
	harness.Run(t, dir, "go", "run", "sigs.k8s.io/controller-tools/cmd/controller-gen", "crd", "paths=./gen/...", "output:dir=theirs")
	harness.CRD2X(t, dir, "controller-gen", "crd", "paths=./gen/...", "output:dir=ours")
	theirs := roundtrip.Documents(t, filepath.Join(dir, "theirs/*.yaml"))
	for _, d := range roundtrip.CRDDifferences(theirs, roundtrip.Documents(t, filepath.Join(dir, "ours/*.yaml"))) {
		if !strings.HasPrefix(d.Key(), "controller-gen.") {
			t.Errorf("as controller-gen, %s", d)
		}
	}
	// Its own markers carry the labels, the annotations and these links.
	carried := regexp.MustCompile(`^Loom\.(metadata|v2\.(spec\.warp\.)?externalDocs)`)
	for _, d := range roundtrip.CRDDifferences(roundtrip.Documents(t, whole), theirs) {
		if carried.MatchString(shortPath(d)) && !strings.HasPrefix(d.Key(), "controller-gen.") {
			t.Errorf("with controller-gen, %s", d)
		}
	}
}

func TestBadOwnMarkersAreErrors(t *testing.T) {
	t.Parallel()
	dir := harness.Module(t, roundtrip.ModulePath)
	roundtrip.Generate(t, dir, "gen", whole)
	for markers, want := range map[string][]string{
		`// +crd2x:schema=Loom.spec.gone {"nullable":true}`: {`own.go:3:1: error: .*Loom.spec.gone, which is not in the schema`},
		`// +crd2x:schema=Gone {}
// +crd2x:schema=Loom {"nulable":true}
// +crd2x:schema=Loom null
// +crd2x:crd=Loom {`: {`:3:1: error: .*no type Gone`, `:4:1: error: .*"nulable"`, `:5:1: error: .*only a field`, `:6:1: error: \+crd2x:crd`},
		`// +crd2x:schema:Loom {}
// +crd2x:crd Loom {}
// +crd2x:shema=Loom {}
// +crd2x:crd=LoomSpec {}
// +crd2x:schema=Other {}
// +crd2x:schema=Renamed {}

type Other = Loom`: {
			`:3:1: error: .*equals sign`, `:4:1: error: .*equals sign`, `did you mean \+crd2x:schema\?`, `:6:1: error: .*not a kind`,
			`:7:1: error: Other is an alias`, `fix: if the type was renamed`,
		},
	} {
		harness.Write(t, dir, "gen/whole.example.com/v2/own.go", "package v2\n\n"+markers+"\n")
		output, err := harness.Command(dir, harness.Binary(t), "crd", "./gen/...", "-o", "again").CombinedOutput()
		for _, message := range want {
			if err == nil || !regexp.MustCompile(message).Match(output) {
				t.Errorf("want the error %q, got %v:\n%s", message, err, output)
			}
		}
	}
}

func TestCorpus(t *testing.T) {
	t.Parallel()
	projects := harness.Corpus(t)
	dir := harness.Module(t, roundtrip.ModulePath)
	for _, project := range projects {
		gen := "gen/" + filepath.Base(project)
		roundtrip.Generate(t, dir, gen, filepath.Join(project, "crds"))
		for _, d := range roundtrip.CRDs(t, dir, gen, roundtrip.Documents(t, filepath.Join(project, "crds", "*"))) {
			t.Errorf("in the CRD, %s", d)
		}
	}
	harness.Run(t, dir, "go", "vet", "./gen/...")
	harness.Staticcheck(t, dir, lintSettings, "./...")
}

func TestStaticcheck(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	dir := generateCases(t)
	roundtrip.Generate(t, dir, "openapi", testdata("openapi.yaml"))
	roundtrip.Generate(t, dir, "custom", edges, "--only", "Kiln", "--type", "Kiln.spec.extras=map[string]any")
	harness.Staticcheck(t, dir, lintSettings, "./...")
}

// lintSettings also have unused code reported in generated files.
var lintSettings = harness.LintSettings{Linters: "{unused: {generated-is-used: false}}"}
