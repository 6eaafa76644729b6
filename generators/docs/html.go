package docs

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// htmlPage is the data of the templates that end in .html.tmpl.
type htmlPage struct {
	// Root leads from the page to the top of the site: "" or "../../".
	Title, SiteTitle, Root string
	Navigation             []navigationView
	// Contents are for the index, and Version for a version's page.
	Contents []contentsView
	Version  versionView
	// The rest is for a kind's page. Parent links to its version.
	Parent   string
	Type     typeView
	Tree     branchView
	Branches []string
	Diagram  *diagramView
	// ChangesLink is set on every page if there is an older release. Changes are for its page, and TreeMarks for a kind's.
	ChangesLink string
	Changes     *changesView
	TreeMarks   []treeMarkView
}

type navigationView struct {
	// Label is Name with the places where a line may break.
	Name, Label, Address string
	Current              bool
	Kinds                []navigationView
}

// shortLabel is a length that fits on one line of the navigation.
const shortLabel = 24

// wordEnd is a dot, a slash, or a small letter before a capital. A browser breaks a line at none of them.
var wordEnd = regexp.MustCompile(`([./])([\pL\pN])|(\p{Ll})(\p{Lu})`)

func withLineBreaks(escaped string) string {
	if len(escaped) <= shortLabel {
		return escaped
	}
	return wordEnd.ReplaceAllString(escaped, "$1$3<wbr>$2$4")
}

var assets = []string{"site.css", "site.js", "search.js", "search-paths.js", "tree.js"}

func (c *catalog) htmlPages(templates *render.Set) []page {
	index := &viewer{c, html, "index.html"}
	view := index.htmlPage(c.Title, nil)
	view.Contents = index.contents()
	pages := []page{execute(templates, "index.html.tmpl", index.path, view), c.searchIndex(templates)}
	for _, name := range assets {
		pages = append(pages, page{File: target.File{Path: "assets/" + name, Data: templates.Static(name)}})
	}
	return append(pages, slices.Concat(parallel.Map(c.chapters, func(ch *chapter) []page { return c.chapterPages(templates, ch) })...)...)
}

func (c *catalog) chapterPages(templates *render.Set, ch *chapter) []page {
	v := &viewer{c, html, ch.path}
	view := v.htmlPage(title(ch.Package), ch)
	view.Version = v.versionView(ch, 0)
	// Kinds have pages of their own, which leaves the types to be looked up by name.
	slices.SortFunc(view.Version.OtherTypes, func(a, b typeView) int { return cmp.Compare(a.Anchors[0], b.Anchors[0]) })
	pages := []page{execute(templates, "version.html.tmpl", ch.path, view)}

	branches := map[*model.Decl]string{} // the kinds of a chapter share a folder, and so the links in a branch
	for _, r := range ch.Resources {
		if !c.isKind(r.Decl) {
			continue
		}
		v := &viewer{c, html, c.entries[r.Decl].path}
		view := v.htmlPage(r.Kind, ch)
		view.Parent, view.Type = v.link(title(ch.Package), relative(v.path, ch.path)), v.typeView(r.Decl)
		view.Tree, view.Diagram = v.branchView(r.Decl), v.diagram(r.Decl)
		view.TreeMarks = v.treeMarks(r)
		for _, decl := range branchesUnder(r.Decl) {
			if _, done := branches[decl]; !done {
				branch := execute(templates, "branch", v.path, v.branchView(decl))
				branches[decl] = string(branch.Data)
				if branch.diags.HasErrors() {
					return append(pages, branch)
				}
			}
			view.Branches = append(view.Branches, branches[decl])
		}
		pages = append(pages, execute(templates, "kind.html.tmpl", v.path, view))
	}
	return pages
}

// Every page holds the navigation, so its length has a limit. Past maxNavigationLinks, a page lists the nearest
// chapters, the kinds of its own, and a link to the index, which has them all.
const (
	maxNavigationLinks = 120
	nearestChapters    = 30
)

func (v *viewer) htmlPage(name string, current *chapter) htmlPage {
	view := htmlPage{Title: v.text(name), SiteTitle: v.text(v.Title), Root: strings.Repeat("../", strings.Count(v.path, "/"))}
	item := func(name, path string) navigationView {
		return navigationView{Name: v.text(name), Label: withLineBreaks(v.text(name)), Address: render.HTMLLink(relative(v.path, path)), Current: path == v.path}
	}
	view.ChangesLink = v.changesLink()
	if v.changes != nil {
		view.Navigation = append(view.Navigation, item(v.changes.title(), v.changes.path))
	}
	whole := len(v.chapters)+len(v.examples) <= maxNavigationLinks
	chapters := v.chapters
	if !whole && current != nil {
		from, to := window(len(chapters), slices.Index(chapters, current), nearestChapters)
		chapters = chapters[from:to]
	}
	if len(chapters) < len(v.chapters) {
		view.Navigation = append(view.Navigation, item(fmt.Sprintf("All %d groups and versions", len(v.chapters)), "index.html"))
	}
	for _, ch := range chapters {
		section := item(title(ch.Package), ch.path)
		if whole || ch == current && len(ch.Resources) <= maxNavigationLinks {
			for _, r := range ch.Resources {
				if v.isKind(r.Decl) {
					section.Kinds = append(section.Kinds, item(r.Kind, v.entries[r.Decl].path))
				}
			}
		}
		view.Navigation = append(view.Navigation, section)
	}
	return view
}
