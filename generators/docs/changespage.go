package docs

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/check/diff"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// changesView is the page of changes, or that part of a single Markdown page.
type changesView struct {
	// Heading is the #s of the Markdown headings below the title.
	Heading, Title, Anchor string
	Kinds                  []changedKindView
}

// changedKindView is the changes to one version of a kind.
type changedKindView struct {
	// Name links to the kind unless it is gone, and Link to these changes.
	Name, Link, APIVersion, Anchor string
	// Effect is new, changed or removed. Tally counts the changes.
	Effect, Tally string
	Rows          []changeRow
}

// changeRow is one of diff's changes.
type changeRow struct {
	Effect, Verdict, Rule, Message, Note string
	// Fields link to its paths. A change to the kind itself has none.
	Fields []string
}

func (log *changeLog) title() string { return "Changes since " + log.since }

// rows groups the places of each of diff's changes. The worst verdict comes first; within a verdict the order is
// removed, new, changed.
func (k *changedKind) rows() [][]*change {
	order := []diff.Effect{diff.Removed, diff.Added, diff.Altered}
	rank := func(c *change) int {
		if c.isWording() {
			return len(order)
		}
		return slices.Index(order, c.Effect())
	}
	sorted := slices.SortedStableFunc(slices.Values(k.changes), func(a, b *change) int {
		return cmp.Or(bySeverity(a, b), rank(a)-rank(b), cmp.Compare(a.path, b.path))
	})
	return groupBy(sorted, func(c *change) *diff.Change { return c.Change })
}

func countChanges(n int) string {
	if n == 1 {
		return "1 change"
	}
	return fmt.Sprintf("%d changes", n)
}

// tally reads "5 changes (2 breaking, 1 unproven)".
func tally(rows [][]*change) string {
	counts := map[diff.Verdict]int{}
	for _, row := range rows {
		counts[row[0].Verdict]++
	}
	var unsafeCounts []string
	for _, verdict := range verdicts {
		if verdict != diff.Safe && counts[verdict] > 0 {
			unsafeCounts = append(unsafeCounts, fmt.Sprintf("%d %s", counts[verdict], verdict))
		}
	}
	if unsafeCounts == nil {
		return countChanges(len(rows))
	}
	return countChanges(len(rows)) + " (" + strings.Join(unsafeCounts, ", ") + ")"
}

// changesView is nil if there is no older release.
func (v *viewer) changesView(level int) *changesView {
	if v.changes == nil {
		return nil
	}
	view := &changesView{Heading: strings.Repeat("#", level), Title: v.text(v.changes.title()), Anchor: v.changes.anchor}
	for _, kind := range v.changes.kinds {
		rows := kind.rows()
		section := changedKindView{
			Name: v.text(kind.Kind), Link: v.link(kind.Kind, "#"+kind.anchor), APIVersion: v.text(strings.TrimPrefix(kind.Group+"/"+kind.Version, "/")),
			Anchor: kind.anchor, Effect: string(cmp.Or(kind.effect(), diff.Altered)), Tally: tally(rows),
		}
		if r := kind.resource; r != nil {
			section.Name = v.link(kind.Kind, v.addressOf(r.Decl, r.Decl.Name))
		}
		for _, places := range rows {
			section.Rows = append(section.Rows, v.changeRow(places))
		}
		view.Kinds = append(view.Kinds, section)
	}
	return view
}

func (v *viewer) changeRow(places []*change) changeRow {
	first := places[0]
	row := changeRow{
		Effect: string(first.Effect()), Verdict: string(first.Verdict), Rule: v.code(first.Rule),
		Message: v.spans(messageSpans(sentence(first.Message))), Note: v.spans(messageSpans(first.Note)),
	}
	for _, c := range places {
		if c.path != "" {
			row.Fields = append(row.Fields, v.spans([]render.Span{{Text: c.path, Code: true, Link: v.fieldAddress(c)}}))
		}
	}
	return row
}

// fieldAddress leads to the field of a change, or for one that is gone to the field that held it. It may be "".
func (v *viewer) fieldAddress(c *change) string {
	if v.Format == "html" && len(c.steps) > 0 {
		return v.address(v.entries[c.kind.resource.Decl].path, strings.ReplaceAll(url.QueryEscape(treePath(c.steps)), "+", "%20"))
	}
	if field, ok := v.lastDocumented(c.steps); ok {
		return v.address(v.entries[field.holder].path, v.changes.fieldAnchors[field])
	}
	return ""
}

// sentence adds a capital and a full stop to a message. A keyword at the start, such as maxItems, keeps its spelling.
func sentence(message string) string {
	if first, _, _ := strings.Cut(message, " "); first == strings.ToLower(first) {
		message = strings.ToUpper(message[:1]) + message[1:]
	}
	return message + "."
}

// messageSpans shows as code what a message of diff has between backticks.
func messageSpans(message string) []render.Span {
	message = strings.Join(render.Lines(message), " ")
	parts := strings.Split(message, "`")
	if len(parts)%2 == 0 || slices.Contains(parts[1:max(len(parts)-1, 1)], "") {
		return plain(message)
	}
	spans := make([]render.Span, len(parts))
	for i, part := range parts {
		spans[i] = render.Span{Text: part, Code: i%2 == 1}
	}
	return spans
}

// changesLink is "" if there is no older release.
func (v *viewer) changesLink() string {
	if v.changes == nil {
		return ""
	}
	if v.changes.path == v.path {
		return v.link(v.changes.title(), "#"+v.changes.anchor)
	}
	return v.link(v.changes.title(), relative(v.path, v.changes.path))
}

// changesPages are the files that only a reference with an older release has.
func (c *catalog) changesPages(templates *render.Set) []page {
	switch {
	case c.changes == nil || c.Split == "none":
		return nil
	case c.Format == "html":
		v := &viewer{catalog: c, dialect: html, path: c.changes.path}
		view := v.htmlPage(c.changes.title(), nil)
		view.Changes = v.changesView(0)
		pages := []page{execute(templates, "changes.html.tmpl", v.path, view)}
		for _, name := range []string{"changes.css", "changes.js"} {
			pages = append(pages, page{File: target.File{Path: "assets/" + name, Data: templates.Static(name)}})
		}
		return pages
	}
	v := &viewer{catalog: c, dialect: markdown, path: c.changes.path}
	view := v.markdownPage(c.changes.title())
	view.Home, view.Changes = v.link(c.Title, relative(v.path, c.indexPath())), v.changesView(2)
	return []page{execute(templates, "changes.md.tmpl", v.path, view)}
}
