package docs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/render"
)

// markdownPage is the data of the templates that end in .md.tmpl.
type markdownPage struct {
	Title string
	// FrontMatterTitle is the title as a YAML string, or "" when no front matter is wanted.
	FrontMatterTitle string
	// Home links to the index from a version's page, and to the version from a kind's.
	Home string
	// Contents are for the index. Versions has one for a version's page, and all for a single file.
	Contents []contentsView
	Versions []versionView
	// Types are for a kind's page: the kind, and the types that no other kind has.
	Types []typeView
	// ChangesLink is for the index, if there is an older release. Changes are for their own page, or for a single file.
	ChangesLink string
	Changes     *changesView
}

// contentsView is a group and version in the index.
type contentsView struct {
	Link, Summary string
	Kinds         []kindRow
	Mark          *markView
}

// versionView is the reference of a group and version, or of a package of shared types.
type versionView struct {
	// Heading is the #s of the Markdown headings below the title.
	Heading                    string
	Title, Anchor, Description string
	Kinds                      []kindRow
	// Types are the kinds, each followed by the types that it reaches first. OtherTypes are the rest.
	Types, OtherTypes []typeView
	Imports           []importView
	Mark              *markView
}

func (c *catalog) markdownPages(templates *render.Set) []page {
	index := &viewer{c, markdown, c.indexPath()}
	indexView := index.markdownPage(c.Title)
	indexView.Contents, indexView.ChangesLink = index.contents(), index.changesLink()
	if c.Split == "none" {
		indexView.Changes = index.changesView(3)
		indexView.Versions = parallel.Map(c.chapters, func(ch *chapter) versionView { return index.versionView(ch, 3) })
		return []page{execute(templates, "index.md.tmpl", index.path, indexView)}
	}
	pages := parallel.Map(c.chapters, func(ch *chapter) []page {
		v := &viewer{c, markdown, ch.path}
		view := v.markdownPage(title(ch.Package))
		view.Home, view.Versions = v.link(c.Title, relative(v.path, index.path)), []versionView{v.versionView(ch, 2)}
		return append(c.markdownKindPages(templates, ch), execute(templates, "version.md.tmpl", ch.path, view))
	})
	return append(slices.Concat(pages...), execute(templates, "index.md.tmpl", index.path, indexView))
}

func (c *catalog) markdownKindPages(templates *render.Set, ch *chapter) []page {
	var pages []page
	for _, r := range ch.Resources {
		if c.isKind(r.Decl) && c.Split == "kind" {
			v := &viewer{c, markdown, c.entries[r.Decl].path}
			view := v.markdownPage(r.Kind)
			view.Home = v.link(title(ch.Package), relative(v.path, ch.path))
			view.Types = v.typeViews(v.onPage(ch), "##")
			pages = append(pages, execute(templates, "kind.md.tmpl", v.path, view))
		}
	}
	return pages
}

// onPage lists the types of a chapter that this file documents.
func (v *viewer) onPage(ch *chapter) []*model.Decl {
	return slices.DeleteFunc(slices.Clone(ch.decls), func(decl *model.Decl) bool { return v.entries[decl].path != v.path })
}

// typeViews puts kinds under a heading, and other types one level below.
func (v *viewer) typeViews(decls []*model.Decl, heading string) []typeView {
	return parallel.Map(decls, func(decl *model.Decl) typeView {
		view := v.typeView(decl)
		view.Heading = heading
		if view.Kind == nil {
			view.Heading += "#"
		}
		return view
	})
}

func (v *viewer) markdownPage(title string) markdownPage {
	view := markdownPage{Title: v.text(title)}
	if v.FrontMatter {
		view.FrontMatterTitle = strconv.Quote(title) // YAML has all of Go's escapes
	}
	return view
}

func (v *viewer) contents() []contentsView {
	views := make([]contentsView, len(v.chapters))
	for i, ch := range v.chapters {
		address := relative(v.path, ch.path)
		if v.Split == "none" {
			address = "#" + ch.anchor
		}
		views[i] = contentsView{Link: v.link(title(ch.Package), address), Summary: v.spans(render.Summary(ch.Description)), Kinds: v.kindRows(ch), Mark: v.versionMark(ch)}
	}
	return views
}

func (v *viewer) versionView(ch *chapter, level int) versionView {
	view := versionView{
		Heading: strings.Repeat("#", level), Title: v.text(title(ch.Package)), Anchor: ch.anchor,
		Description: v.blocks(render.ParseProse(ch.Description)), Kinds: v.kindRows(ch), Imports: v.imports(ch), Mark: v.versionMark(ch),
	}
	decls := v.onPage(ch)
	for i, t := range v.typeViews(decls, view.Heading) {
		if t.Kind != nil || len(view.Types) > 0 && v.entries[decls[i]].kind != nil {
			view.Types = append(view.Types, t)
		} else {
			view.OtherTypes = append(view.OtherTypes, t)
		}
	}
	return view
}
