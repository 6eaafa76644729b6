package docs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// The views are the data of the templates of both formats. Every string in them is already escaped for its format.

type typeView struct {
	// Heading is the #s of a Markdown heading.
	Heading, Name string
	// Anchors has one for each name, the one for Name first.
	Anchors            []string
	Deprecated         bool
	Description        string
	Aliases, AppearsIn []string
	Embeds             []string
	// SameAs links to the Kubernetes type that this is, or is shaped like.
	SameAs string
	// Type is set for a type that has no fields.
	Type   string
	Fields []fieldView
	Details
	// HasFieldRules means that some field has Rules.
	HasFieldRules bool
	Kind          *kindView
	// Mark is set on a kind that differs from the older release.
	Mark *markView
}

type fieldView struct {
	// Name is shown as code. Key is the same as text.
	Name, Key, Type string
	// Defaulted marks a required field that need not be written, because it has a default.
	Required, Defaulted, Deprecated bool
	Description                     string
	// Summary is the first sentence of the description, and Branches are the ids of the branches under the field.
	// Only a field tree has them.
	Summary  string
	Branches []string
	// AnyKey means that a path may go on below the field with a name that the tree does not list, such as a map's key.
	AnyKey bool
	// Mark is set in a table, on a field that differs from the older release. The page of changes links to ChangeAnchor.
	Mark         *markView
	ChangeAnchor string
	Details
}

type importView struct {
	Link, Package, Summary string
	AppearsIn              []string
}

// dialect is how a format writes text.
type dialect struct {
	spans        func([]render.Span) string
	blocks, cell func(render.Prose) string
	inTree       bool
}

var (
	markdown = dialect{spans: render.MarkdownSpans, blocks: render.MarkdownBlocks, cell: render.MarkdownCell}
	html     = dialect{spans: render.HTMLSpans, blocks: render.HTMLBlocks, cell: render.HTMLBlocks}
)

// viewer builds the views of one file.
type viewer struct {
	*catalog
	dialect
	path string
}

// forTree views types as a field tree does, which shows a field's type in place instead of pointing to it.
func (v *viewer) forTree() *viewer {
	tree := *v
	tree.inTree = true
	return &tree
}

func (v *viewer) text(text string) string {
	return v.spans([]render.Span{{Text: strings.Join(render.Lines(text), " ")}})
}

func (v *viewer) code(text string) string { return v.spans([]render.Span{code(text)}) }

func (v *viewer) codes(texts []string) []string {
	return lists.Map(texts, v.code)
}

func (v *viewer) link(text, address string) string {
	return v.spans([]render.Span{{Text: text, Link: address}})
}

func code(text string) render.Span { return render.Span{Text: cmp.Or(text, `""`), Code: true} }

func (v *viewer) address(path, anchor string) string {
	if path == v.path {
		return "#" + anchor
	}
	return relative(v.path, path) + "#" + anchor
}

// addressOf is where a type is documented under one of its names, or "".
func (v *viewer) addressOf(decl *model.Decl, name string) string {
	e := v.entries[decl]
	switch {
	case e == nil:
		return v.externalLink(decl)
	case v.isKind(decl) && (v.Format == "html" || v.Split == "kind" && e.path != v.path):
		return relative(v.path, e.path)
	}
	return v.address(e.path, cmp.Or(e.anchors[name], e.anchors[decl.Name]))
}

// linksTo lists types by name. Those from outside the package home say where they are from.
func (v *viewer) linksTo(decls []*model.Decl, home *model.Package) []string {
	links := make([]string, len(decls))
	for i, decl := range slices.SortedStableFunc(slices.Values(decls), func(a, b *model.Decl) int { return cmp.Compare(a.Name, b.Name) }) {
		links[i] = v.link(decl.Name, v.addressOf(decl, decl.Name))
		if decl.Package != home {
			links[i] += " (" + v.text(title(decl.Package)) + ")"
		}
	}
	return links
}

func (v *viewer) typeView(decl *model.Decl) typeView {
	e, t := v.entries[decl], decl.Type
	view := typeView{
		Name: v.text(decl.Name), Anchors: []string{e.anchors[decl.Name]}, Deprecated: decl.Deprecated,
		Description: v.blocks(render.ParseProse(decl.Description)), AppearsIn: v.linksTo(e.users, decl.Package),
		Fields: v.fields(t), Details: v.details(t, ""),
	}
	for _, alias := range decl.Aliases {
		view.Aliases, view.Anchors = append(view.Aliases, v.text(alias)), append(view.Anchors, e.anchors[alias])
	}
	for _, embed := range t.Embeds {
		view.Embeds = append(view.Embeds, v.link(embed.Name, v.addressOf(embed.Decl, embed.Name)))
	}
	if address := v.kubernetesLink(decl); address != "" && decl.Known != "" {
		_, name := splitOrigin(decl.Known)
		view.SameAs = v.link(name, address)
	}
	if len(t.Fields) == 0 {
		view.Type = v.spans(v.label(t))
	}
	v.markFields(decl, view.Fields)
	view.HasFieldRules = slices.ContainsFunc(view.Fields, func(f fieldView) bool { return len(f.Rules) > 0 })
	if v.isKind(decl) {
		view.Name, view.Kind = v.text(decl.Resource.Kind), v.kindView(decl.Resource)
		view.Deprecated = view.Deprecated || decl.Resource.Deprecated
		view.Mark = v.kindMark(decl.Resource)
	}
	return view
}

// tableFields lists the rows of an object's table: its fields, and each field inside metadata that the schema
// constrains.
func tableFields(t *model.Type) []*model.Field {
	var all []*model.Field
	for i, f := range t.Fields {
		if t.IsResource && i < 2 && len(f.Type.Enum) == 1 {
			f = &model.Field{Name: f.Name, Type: f.Type, Required: true} // the value says more than the stock description
		}
		all = append(all, f)
		for _, inner := range f.Type.Fields {
			if inner.Required || inner.Default != "" || inner.Type.Constraints != nil || len(inner.Type.Resolved().Enum) > 0 {
				restated := *inner
				restated.Name = f.Name + "." + inner.Name
				all = append(all, &restated)
			}
		}
	}
	return all
}

func (v *viewer) fields(t *model.Type) []fieldView {
	var views []fieldView
	for _, f := range tableFields(t) {
		defaulted := cmp.Or(f.Default, f.Type.Resolved().Default)
		view := fieldView{
			Name: v.code(f.Name), Key: v.text(f.Name), Type: v.spans(v.label(f.Type)), Deprecated: f.Deprecated,
			Required: f.Required && defaulted == "", Defaulted: f.Required && defaulted != "", Details: v.details(f.Type, defaulted),
		}
		description := f.Description
		if description == "" && f.Type.Elem != nil {
			description = f.Type.Elem.Description
		}
		prose := render.ParseProse(description)
		if inner := innermost(f.Type); description == "" && inner.Kind == model.Ref {
			description = inner.Decl.Description
			if render.Summary(description) != nil {
				prose = render.Prose{{Spans: render.Summary(description)}}
			}
		}
		view.Description = v.cell(prose)
		if v.inTree {
			view.Summary = v.spans(withoutLinks(render.Summary(description)))
			if len(f.Type.Enum) == 1 && description == "" {
				view.Summary = v.spans([]render.Span{value(f.Type.Enum[0].Value)})
			}
		}
		views = append(views, view)
	}
	return views
}

func withoutLinks(spans []render.Span) []render.Span {
	for i := range spans {
		spans[i].Link = ""
	}
	return spans
}

func innermost(t *model.Type) *model.Type {
	for t.Kind == model.Array || t.Kind == model.Map {
		t = t.Elem
	}
	return t
}

func plain(text string) []render.Span { return []render.Span{{Text: text}} }

// imports lists, once each, the types that a chapter uses and that are documented outside this reference.
func (v *viewer) imports(ch *chapter) []importView {
	users := map[*model.Decl][]*model.Decl{}
	var decls []*model.Decl
	for _, decl := range ch.decls {
		for _, inner := range references(decl) {
			if v.entries[inner] == nil && !isInlined(inner) {
				decls, users[inner] = append(decls, inner), append(users[inner], decl)
			}
		}
	}
	decls = lists.Distinct(decls)
	slices.SortFunc(decls, func(a, b *model.Decl) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(origin(a), origin(b)))
	})
	views := make([]importView, len(decls))
	for i, decl := range decls {
		pkg, _ := splitOrigin(origin(decl))
		views[i] = importView{
			Link: v.link(decl.Name, v.externalLink(decl)), Package: v.code(pkg), Summary: v.spans(render.Summary(decl.Description)),
			AppearsIn: v.linksTo(users[decl], ch.Package),
		}
	}
	return views
}
