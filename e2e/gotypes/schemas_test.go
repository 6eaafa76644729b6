package gotypes

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/roundtrip"
)

func TestCRDsComeBack(t *testing.T) {
	t.Parallel()
	dir := harness.Module(t, roundtrip.ModulePath)
	warnings := roundtrip.Generate(t, dir, "gen", cases, edges)
	var got []string
	for _, d := range roundtrip.Schemas(t, dir, "gen", append(roundtrip.Documents(t, cases), roundtrip.Documents(t, edges)...)) {
		got = append(got, strings.NewReplacer("schema.openAPIV3Schema.", "", "properties.", "").Replace(strings.Join(d.Path[1:], ".")))
	}
	// Each of the differences, and the warning that names it.
	want := map[string]string{
		`Kiln.v1.spec.a,"b"`: `a property whose name .*KilnSpec\.a,"b"`,
		"Kiln.v1.spec.seals.additionalProperties.maxLength": `maxLength on items or values, .*KilnSpec\.seals`,
		"Beacon.v1.metadata":                                  `the properties of metadata, .*Beacon\.metadata`,
		"Cactus.v1.names.listKind":                            "listKind, .*Cactus",
		"Dial.v1.spec.corner.enum":                            `an enum of objects or lists, .*DialSpec\.corner`,
		"Dial.v1.spec.tint.enum":                              "null in an enum, .*DialTint",
		"Lantern.v1.spec.notes.additionalProperties.nullable": `nullable on items or values, .*LanternSpec\.notes`,
		"Lantern.v1.spec.readings.items.nullable":             `nullable on items or values, .*LanternSpec\.readings`,
		"Latch.v1.spec.atMostOne.oneOf":                       "oneOf, .*LatchAtMostOne",
		"Latch.v1.spec.defaulted.oneOf":                       "oneOf, .*LatchDefaulted",
		"Latch.v1.spec.exactlyOne.oneOf":                      "oneOf, .*LatchExactlyOne",
		"Latch.v1.spec.pairs.oneOf":                           "oneOf, .*LatchPairs",
		"Parcel.v1.spec.oneOf":                                "oneOf, .*ParcelSpec",
		"Parcel.v1.spec.door.anyOf":                           "anyOf, .*ParcelDoor",
		"Parcel.v1.spec.scanner.anyOf":                        `anyOf, .*ParcelSpec\.scanner`,
		"Parcel.v1.spec.wrap.not":                             "not, .*ParcelWrap",
		"odd-kind":                                            "a kind that cannot be .*OddKind",
		"OddKind":                                             "a kind that cannot be .*OddKind",
	}
	// What follows from the branches comes back as a plain keyword.
	for warning, paths := range map[string]string{
		"allOf, .*Kettle,":            "allOf required spec.allOf spec.required spec.whistle.allOf spec.whistle.enum",
		"anyOf, .*KettlePower":        "spec.power.anyOf spec.power.required",
		`anyOf, .*KettleSpec\.colour`: "spec.colour.anyOf spec.handle.anyOf",
		"oneOf, .*KettleBody":         "spec.body.oneOf spec.body.enum",
	} {
		for path := range strings.FieldsSeq(paths) {
			want["Kettle.v1."+path] = warning
		}
	}
	for _, path := range got {
		if want[path] == "" {
			t.Errorf("%s differs", path)
		}
	}
	for path, warning := range want {
		if !slices.Contains(got, path) || !regexp.MustCompile("markers cannot say "+warning).MatchString(warnings) {
			t.Errorf("want a difference at %s and the warning %q in:\n%s", path, warning, warnings)
		}
	}

	again := harness.Read(t, dir, "again/gen/edges.example.com_kilns.yaml")
	if !regexp.MustCompile(`Bakes pots\. It can:\n +\* warm up\n +\* cool down\n`).MatchString(again) {
		t.Errorf("gofmt changed the description:\n%s", again)
	}
}

func TestCorpus(t *testing.T) {
	t.Parallel()
	projects := harness.Corpus(t)
	dir := harness.Module(t, roundtrip.ModulePath)
	for _, project := range projects {
		gen := "gen/" + filepath.Base(project)
		warnings := roundtrip.Generate(t, dir, gen, filepath.Join(project, "crds"))
		for _, d := range roundtrip.Schemas(t, dir, gen, roundtrip.Documents(t, filepath.Join(project, "crds", "*"))) {
			if !strings.Contains(warnings, "markers cannot say "+d.Key()) {
				t.Errorf("no warning says that %s", d)
			}
		}
	}
	harness.Run(t, dir, "go", "vet", "./gen/...")
	staticcheck(t, dir)
}

func TestStaticcheck(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	dir := generateCases(t)
	roundtrip.Generate(t, dir, "openapi", testdata("openapi.yaml"))
	roundtrip.Generate(t, dir, "custom", edges, "--only", "Kiln", "--type", "Kiln.spec.extras=map[string]any")
	staticcheck(t, dir)
}

// staticcheck runs the one inside golangci-lint, with staticcheck's own defaults, on generated files too.
func staticcheck(t *testing.T, dir string) {
	if _, err := exec.LookPath("golangci-lint"); err != nil {
		t.Skip("golangci-lint is not installed")
	}
	harness.Write(t, dir, ".golangci.yml", `version: "2"
linters:
  default: none
  enable: [staticcheck, unused]
  exclusions: {generated: disable}
  settings:
    unused: {generated-is-used: false}
`)
	harness.Run(t, dir, "golangci-lint", "run", "--allow-serial-runners", "./...")
}
