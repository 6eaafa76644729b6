//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/golden"
)

// forEachPage runs a test on each page of the manual.
func forEachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	for _, pattern := range []string{"*.md", "docs/*.md", "examples/*/README.md"} {
		paths, err := filepath.Glob("../../" + pattern)
		must(t, err)
		for _, path := range paths {
			t.Run(strings.TrimPrefix(path, "../../"), func(t *testing.T) {
				t.Parallel()
				test(t, path, readFile(t, path))
			})
		}
	}
}

func readFile(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func blocks(text, language string) (all []string) {
	for _, block := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(text, -1) {
		all = append(all, block[1])
	}
	return all
}

// callOfCRD2X finds crd2x in a shell line, with its arguments. What is piped in is replaced by a CRD.
var callOfCRD2X = regexp.MustCompile(`(?m)(?:^|\| )(?:npx crd2x|go run \./cmd/crd2x|crd2x) (.*)$`)

// TestManualsCommandsRun runs each page's crd2x commands, in order, in a project with the folders that they name.
func TestManualsCommandsRun(t *testing.T) {
	forEachPage(t, func(t *testing.T, _, text string) {
		calls := callOfCRD2X.FindAllStringSubmatch(strings.ReplaceAll(strings.Join(blocks(text, "sh"), ""), "\\\n", ""), -1)
		if len(calls) == 0 {
			return
		}
		dir, crd := manualsProject(t, text)
		for _, call := range calls {
			line := "crd2x " + call[1]
			if strings.Contains(line, "--cluster") || strings.Contains(line, "https://") || strings.Contains(line, "--watch") {
				line = strings.Split(line, " #")[0] + " --help" // only the flags are tried; e2e/inputs runs the like on its own servers
			}
			command := exec.Command("sh", "-c", line)
			command.Dir, command.Stdin = dir, strings.NewReader(crd)
			if out, err := command.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", line, err, out)
			}
		}
	})
}

func manualsProject(t *testing.T, page string) (dir, crd string) {
	dir, crd = t.TempDir(), readFile(t, "../../examples/dashboard/crd.yaml")
	// The clients need more modules than crd2x itself does.
	golden.WriteTree(t, dir, map[string][]byte{"go.mod": []byte(readFile(t, "../../e2e/go.mod")), "go.sum": []byte(readFile(t, "../../e2e/go.sum"))})
	golden.WriteTree(t, dir, golden.ReadTree(t, "../../testdata/manual"))
	if strings.Contains(page, "./pkg/apis") {
		must(t, os.Mkdir(filepath.Join(dir, "pkg"), 0o777))
		must(t, os.Rename(filepath.Join(dir, "api"), filepath.Join(dir, "pkg/apis")))
	}
	golden.WriteTree(t, filepath.Join(dir, "examples/python"), golden.ReadTree(t, "../../examples/python"))
	for _, path := range []string{"examples/dashboard/crd.yaml", "crds/vm.yaml", "config/crd/bases/vm.yaml", "third_party/crds/vm.yaml", "third_party/bundle.yaml", "releases/1.4/crds.yaml"} {
		golden.WriteTree(t, dir, map[string][]byte{path: []byte(crd)})
	}
	if !slices.ContainsFunc(blocks(page, "sh"), func(block string) bool { return strings.Contains(block, "crd2x init") }) {
		execute(t, dir, "crd2x", "init")
	}
	if strings.Contains(page, "--against main") || strings.Contains(page, "--against v1.4.0") {
		execute(t, dir, "git", "init", "--quiet", "--initial-branch=main")
		execute(t, dir, "git", "add", ".")
		execute(t, dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false", "commit", "--quiet", "--message=Start")
		execute(t, dir, "git", "-c", "tag.gpgSign=false", "tag", "v1.4.0")
	}
	return dir, crd
}

func TestManualsConfigsParse(t *testing.T) {
	forEachPage(t, func(t *testing.T, _, text string) {
		for _, block := range blocks(text, "yaml") {
			if strings.HasPrefix(block, "version: ") {
				dir := t.TempDir()
				golden.WriteTree(t, dir, map[string][]byte{config.FileName: []byte(block)})
				if _, diags := config.Read(filepath.Join(dir, config.FileName), generators.Targets); len(diags) > 0 {
					t.Errorf("%v\n%s", diags, block)
				}
			}
		}
	})
}

var (
	code     = regexp.MustCompile("(?ms)^```.*?^```|`[^`\n]*`")
	link     = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInIDs = regexp.MustCompile(`[^\w -]`)
)

func TestManualsLinksLeadSomewhere(t *testing.T) {
	forEachPage(t, func(t *testing.T, path, text string) {
		for _, found := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			_, err := os.Stat(target)
			if err != nil || found[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(readFile(t, target), -1), func(title []string) bool {
				return strings.ReplaceAll(notInIDs.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == found[2]
			}) {
				t.Errorf("%s leads nowhere", found[0])
			}
		}
	})
}

func TestReadmeShowsRealInputAndOutput(t *testing.T) {
	readme := readFile(t, "../../README.md")
	dir, crd := manualsProject(t, readme)
	execute(t, dir, "crd2x", "ts", "crds", "-o", "gen")
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if !strings.Contains(flat(crd), flat(blocks(readme, "yaml")[0])) || !strings.Contains(readFile(t, dir+"/gen/vm.example.com/v1.ts"), blocks(readme, "ts")[0]) {
		t.Error("the README's example is out of date")
	}
}

func TestManualsIndexListsEveryPage(t *testing.T) {
	index := readFile(t, "../../docs/README.md")
	pages, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	for _, page := range pages {
		if name := filepath.Base(page); name != "README.md" && !strings.Contains(index, "]("+name+")") {
			t.Errorf("docs/README.md lacks %s: add a row for it under the how-to guides or the reference", name)
		}
	}
}

func TestReadmeListsEveryTarget(t *testing.T) {
	_, section, _ := strings.Cut(readFile(t, "../../README.md"), "| Target |")
	table, _, _ := strings.Cut(section, "\n\n")
	for _, target := range generators.Targets {
		if !strings.Contains(table, "`"+target.Name+"`") {
			t.Errorf("the README's table lacks the target %s", target.Name)
		}
	}
}
