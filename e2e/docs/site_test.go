// Package docs holds what `crd2x docs` writes to real renderers, a real browser and the API server.
package docs

import (
	"bytes"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// generate runs crd2x docs in the e2e module, and returns the output folder.
func generate(t *testing.T, args ...string) string {
	t.Helper()
	out := t.TempDir()
	harness.CRD2X(t, harness.Path("e2e"), slices.Concat([]string{"docs", "-o", out}, args)...)
	return out
}

func caseFile(name string) string { return harness.Path("testdata/cases/" + name + "/crd.yaml") }

// files reads the files with an extension, by their paths without it.
func files(t *testing.T, dir, extension string) map[string]string {
	t.Helper()
	all := map[string]string{}
	harness.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if stem, ok := strings.CutSuffix(name, extension); ok && err == nil {
			all[stem] = harness.Read(t, dir, name)
		}
		return err
	}))
	if len(all) == 0 {
		t.Fatalf("no %s file under %s", extension, dir)
	}
	return all
}

// site is rendered pages, by their paths without an extension.
type site map[string]*html.Node

func parseSite(t *testing.T, pages map[string]string) site {
	s := site{}
	for stem, text := range pages {
		page, err := html.Parse(strings.NewReader(text))
		harness.Must(t, err)
		s[stem] = page
	}
	return s
}

// A renderer generates docs, and gives the pages as a reader gets them.
type renderer func(t *testing.T, args ...string) site

var renderers = map[string]renderer{"html": asSite, "goldmark": asGoldmark, "mdx": asMDX, "github": asGitHub, "mkdocs": asMkDocs}

func asSite(t *testing.T, args ...string) site {
	return parseSite(t, files(t, generate(t, slices.Concat(args, []string{"--format", "html"})...), ".html"))
}

func asGoldmark(t *testing.T, args ...string) site {
	pages := files(t, generate(t, args...), ".md")
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	for stem, text := range pages {
		checkTables(t, stem, text)
		var page bytes.Buffer
		harness.Must(t, converter.Convert([]byte(text), &page))
		pages[stem] = page.String()
	}
	return parseSite(t, pages)
}

// asGitHub runs cmark-gfm, which is GitHub's own parser.
func asGitHub(t *testing.T, args ...string) site {
	harness.Full(t)
	dir := generate(t, args...)
	pages := files(t, dir, ".md")
	for stem := range pages {
		pages[stem] = harness.Run(t, dir, "cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough", "-e", "tasklist", "-e", "footnotes", stem+".md")
	}
	return parseSite(t, pages)
}

func asMDX(t *testing.T, args ...string) site {
	dir := generate(t, args...)
	harness.Run(t, ".", "node", "mdx.js", dir)
	return parseSite(t, files(t, dir, ".html"))
}

func asMkDocs(t *testing.T, args ...string) site {
	harness.Full(t)
	dir := t.TempDir()
	harness.Must(t, os.CopyFS(filepath.Join(dir, "docs"), os.DirFS(generate(t, args...))))
	harness.Write(t, dir, "theme/main.html", "{{ page.content }}")
	harness.Write(t, dir, "mkdocs.yml", "site_name: test\nuse_directory_urls: false\nplugins: []\ntheme: {name: null, custom_dir: theme}\n"+
		"markdown_extensions: [admonition, attr_list, def_list, footnotes, md_in_html]\n")
	harness.Run(t, dir, "mkdocs", "build", "--strict", "--quiet")
	return parseSite(t, files(t, filepath.Join(dir, "site"), ".html"))
}

var escapePair = regexp.MustCompile(`\\.`)

// checkTables counts cells in the source, because renderers silently drop those too many.
func checkTables(t *testing.T, stem, markdown string) {
	columns, fence := 0, ""
	for line := range strings.Lines(markdown) {
		if run := line[:len(line)-len(strings.TrimLeft(line, "`"))]; fence == "" && len(run) >= 3 {
			fence = run
		} else if run == fence {
			fence = ""
		}
		count := strings.Count(escapePair.ReplaceAllString(line, ""), "|")
		switch {
		case fence != "" || line[0] != '|':
			columns = 0
		case columns == 0:
			columns = count
		case count != columns:
			t.Errorf("%s: a row has %d pipes where its table has %d: %s", stem, count, columns, line)
		}
	}
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// text is what a node shows, with each run of white space as one space.
func text(node *html.Node) string {
	var all strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			all.WriteString(inner.Data)
		} else if slices.Contains([]string{"br", "p", "td", "dd", "li", "pre"}, inner.Data) {
			all.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(all.String()), " ")
}

func (s site) text() string {
	var all strings.Builder
	for _, page := range s {
		all.WriteString(text(page) + "\n")
	}
	return all.String()
}

func (s site) shows(t *testing.T, wanted ...string) {
	t.Helper()
	all := s.text()
	for _, want := range wanted {
		if !strings.Contains(all, strings.Join(strings.Fields(want), " ")) {
			t.Errorf("no page shows %q", want)
		}
	}
}

// ids lists the anchors of a page, and fails the test if one is there twice.
func (s site) ids(t *testing.T, stem string) map[string]bool {
	ids := map[string]bool{}
	for node := range s[stem].Descendants() {
		if id := attribute(node, "id"); id != "" {
			if ids[id] {
				t.Errorf("%s has the anchor %s twice", stem, id)
			}
			ids[id] = true
		}
	}
	return ids
}

func (s site) links(stem string) []string {
	var all []string
	for node := range s[stem].Descendants() {
		if href := attribute(node, "href"); node.Data == "a" && href != "" {
			all = append(all, href)
		}
	}
	return all
}

// checkLinks follows every link that stays in the site, and returns how many there are.
func (s site) checkLinks(t *testing.T) int {
	t.Helper()
	ids, followed := map[string]map[string]bool{}, 0
	for stem := range s {
		ids[stem] = s.ids(t, stem)
	}
	for stem, page := range s {
		for _, href := range s.links(stem) {
			address, err := url.Parse(href)
			if err == nil && address.IsAbs() || strings.HasPrefix(href, "http") {
				continue
			}
			harness.Must(t, err)
			to := stem
			if address.Path != "" {
				to = strings.TrimSuffix(path.Join(path.Dir(stem), address.Path), path.Ext(address.Path))
			}
			followed++
			if s[to] == nil || address.Fragment != "" && !ids[to][address.Fragment] {
				t.Errorf("%s has the dead link %s", stem, href)
			}
		}
		for node := range page.Descendants() {
			for id := range strings.FieldsSeq(attribute(node, "data-branches")) {
				if !ids[stem]["branch-"+id] {
					t.Errorf("%s lacks the branch %s", stem, id)
				}
			}
		}
	}
	if followed == 0 {
		t.Error("the site has no links")
	}
	return followed
}
