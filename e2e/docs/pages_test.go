package docs

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func TestCasesInEveryRenderer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Write(t, dir, "licence.txt", "Copyright (c) The <Licensors> {2030}.\n\nAll \"rights\" reserved \\")
	args := []string{"--header", filepath.Join(dir, "licence.txt")}
	for _, name := range []string{"comment-escaping", "enum-odd-strings", "group-names", "metadata-constraint", "multi-version", "oneof-required", "regex-dialect", "reserved-words"} {
		args = append(args, caseFile(name))
	}
	for name, render := range renderers {
		t.Run(name, func(t *testing.T) {
			s := render(t, args...)
			s.checkLinks(t)
			s.shows(t,
				"Either hourly | daily, or <count>x. Expands {name} and {{ .Name }} & keeps a|b.", "^(hourly|daily|[0-9]{1,3}x)$", "ding|dong, */",
				"A pattern such as */10 * * * * is allowed; so is /* this */.", `ending in a backslash \`, "</table> <b>", "Line one. Line two, 100% loud.",
				"Exactly one of door and locker must be set.", "At least one of bell and floor must be set.", "At most one of foil and paper may be set.",
				"^(?i)(am|pm)$", "^[[:alpha:]]+$", `\A[a-z]+\z`, `^(?P<row>[A-Z])\-[0-9]+$`, `^\pL+$`, "^/[^/`]+/$",
				"Deprecated. use example.com/v1", "v1 (storage), v1beta1 (deprecated), v1alpha1 (not served)", "primary, standby")
			for _, hidden := range []string{"DO NOT EDIT", "Licensors", "rights", "[//]"} {
				if strings.Contains(s.text(), hidden) {
					t.Errorf("a page shows %q", hidden)
				}
			}
		})
	}
}

func TestNoCarriageReturn(t *testing.T) {
	t.Parallel()
	for format, extension := range map[string]string{"markdown": ".md", "html": ".html"} {
		for stem, page := range files(t, generate(t, caseFile("comment-escaping"), "--format", format), extension) {
			if strings.Contains(page, "\r") {
				t.Errorf("%s%s holds a carriage return", stem, extension)
			}
		}
	}
}

func TestAnchorsHoldGroupAndVersion(t *testing.T) {
	t.Parallel()
	s := asGoldmark(t, caseFile("group-names"), caseFile("multi-version"), "--split", "none")
	s.checkLinks(t)
	for _, want := range []string{
		"3d-print.example.com-v1-nozzle", "go.garden.example.com-v1-nozzle", "go.kitchen.example.com-v1-nozzle",
		"example.com-v1-ferryspec", "example.com-v1beta1-ferryspec",
	} {
		if !s.ids(t, "index")[want] || !slices.Contains(s.links("index"), "#"+want) {
			t.Errorf("the anchor %s, or a link to it, is missing", want)
		}
	}
}

// Two kinds share a shape, so leaving one out may change which name declares it.
func TestAnchorsOutliveOtherKinds(t *testing.T) {
	t.Parallel()
	const stem = "lab.example.com/v1"
	input := harness.Path("e2e/docs/testdata/demanding.yaml")
	all := asGoldmark(t, input).ids(t, stem)
	for _, kind := range []string{"Assay", "Batch"} {
		ids := asGoldmark(t, input, "--only", kind).ids(t, stem)
		if want := "lab.example.com-v1-" + strings.ToLower(kind) + "window"; !ids[want] {
			t.Errorf("%s is missing", want)
		}
		for id := range ids {
			if !all[id] {
				t.Errorf("the anchor %s is lost when the other kinds are there too", id)
			}
		}
	}
}

func TestFrontMatterStaysHidden(t *testing.T) {
	t.Parallel()
	for name, render := range map[string]renderer{"mdx": asMDX, "mkdocs": asMkDocs} {
		t.Run(name, func(t *testing.T) {
			s := render(t, caseFile("multi-version"), "--front-matter", "--split", "kind", "--title", `A: "b" {c}`)
			s.checkLinks(t)
			if shown := s.text(); strings.Contains(shown, "title:") || strings.Contains(shown, "DO NOT EDIT") {
				t.Errorf("the pages show\n%s", shown)
			}
		})
	}
}

func TestRealGoPackage(t *testing.T) {
	t.Parallel()
	for name, render := range map[string]renderer{"html": asSite, "goldmark": asGoldmark} {
		t.Run(name, func(t *testing.T) {
			s := render(t, "sigs.k8s.io/gateway-api/apis/v1")
			s.checkLinks(t)
			s.shows(t, "Includes the fields of CommonRouteSpec", "Matches the URL path exactly", "Listener name must be unique within the Gateway")
			if !slices.ContainsFunc(s.links("gateway.networking.k8s.io/v1"), func(href string) bool { return strings.HasSuffix(href, "/#condition-v1-meta") }) {
				t.Error("Condition does not link to Kubernetes' reference")
			}
		})
	}
}

func corpusFolders(t *testing.T) []string {
	projects := harness.Corpus(t)
	for i, project := range projects {
		projects[i] = filepath.Join(project, "crds")
	}
	return projects
}

func TestCorpusHasNoDeadLink(t *testing.T) {
	t.Parallel()
	inputs := corpusFolders(t)
	t.Logf("html: %d links", asSite(t, inputs...).checkLinks(t))
	for _, split := range []string{"version", "kind", "none"} {
		t.Logf("markdown by %s: %d links", split, asGoldmark(t, append([]string{"--split", split}, inputs...)...).checkLinks(t))
	}
}

func TestCorpusCompilesAsMDX(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	asMDX(t, append([]string{"--split", "kind"}, corpusFolders(t)...)...).checkLinks(t)
}
