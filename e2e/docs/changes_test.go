package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// Each text moves to the next field, so that it is in the path of a new field and a removed one, and in a changed rule.
func TestChangesStayText(t *testing.T) {
	t.Parallel()
	old, input := hostileCRD(t, slices.Concat(markup[1:], markup[:1])), hostileCRD(t, markup)
	for name, render := range renderers {
		t.Run(name, func(t *testing.T) {
			s := render(t, input, "--against", old, "--against-name", markup[0]+markup[4])
			if name != "html" { // the site's links into a tree need a browser
				s.checkLinks(t)
			}
			changes := site{"changes": s["changes"]}
			changes.shows(t, "Changes since "+markup[0]+markup[4])
			for _, text := range markup {
				changes.shows(t, ".k"+text)
			}
			for stem, page := range s {
				checkHarmless(t, stem, page, name == "html")
			}
		})
	}
}

func TestChangesInChromium(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	chromium, err := exec.LookPath("chromium")
	harness.Must(t, err)
	site := generate(t, "--format", "html", harness.Path("testdata/docs/changes/new.yaml"), "--against", harness.Path("testdata/docs/changes/old.yaml"))
	harness.Run(t, ".", "node", "changes.js", chromium, site, grownTree(t, "--format", "html"))
}

func TestChangeInRecursiveTypeIsAtEveryPath(t *testing.T) {
	t.Parallel()
	if page := files(t, grownTree(t), ".md")["grove.example.com/v1"]; !strings.Contains(page, "`leaf.colour`<br />*new* |") {
		t.Errorf("leaf.colour is not simply new:\n%s", page)
	}
}

// grownTree documents a recursive type against a release that lacked its field leaf.colour.
func grownTree(t *testing.T, args ...string) string {
	input, dir := harness.Path("e2e/docs/testdata/recursive.json"), t.TempDir()
	text, err := os.ReadFile(input)
	harness.Must(t, err)
	harness.Write(t, dir, "old.json", strings.Replace(string(text), `"leaf.colour": {"type": "string"},`, "", 1))
	return generate(t, append(args, input, "--against", filepath.Join(dir, "old.json"))...)
}
