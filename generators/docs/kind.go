package docs

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/apiserver/example"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

type kindView struct {
	APIVersion, Scope, DeprecationWarning string
	// Facts are the names, versions and subresources.
	Facts   []factView
	Columns []columnView
	// Example is a block of code. If it is Incomplete, comments in it say what to fill in.
	Example    string
	Incomplete bool
}

type columnView struct {
	Name, Type, JSONPath, Description string
	// Wide means that only kubectl get -o wide shows the column.
	Wide bool
}

// kindRow is a kind in a list of kinds.
type kindRow struct {
	Name, Link, Scope, Summary string
	Deprecated                 bool
	Mark                       *markView
}

func (v *viewer) kindRows(ch *chapter) []kindRow {
	var all []kindRow
	for _, r := range ch.Resources {
		if v.isKind(r.Decl) {
			all = append(all, kindRow{
				Name: v.text(r.Kind), Link: v.link(r.Kind, v.addressOf(r.Decl, r.Decl.Name)), Scope: scope(r),
				Summary: v.spans(render.Summary(kindDescription(r))), Deprecated: r.Deprecated, Mark: v.kindMark(r),
			})
		}
	}
	return all
}

// kindDescription falls back on the spec, where some generators put a kind's only description.
func kindDescription(r *model.Resource) string {
	if spec := r.Decl.Type.Field("spec"); spec != nil && r.Decl.Description == "" {
		return spec.Description
	}
	return r.Decl.Description
}

func scope(r *model.Resource) string {
	if r.Namespaced {
		return "Namespaced"
	}
	return "Cluster"
}

func (v *viewer) kindView(r *model.Resource) *kindView {
	manifest := v.examples[r]
	view := &kindView{APIVersion: v.code(r.APIVersion()), Scope: scope(r), DeprecationWarning: v.text(r.DeprecationWarning), Incomplete: manifest.Incomplete}
	fact := func(label string, values ...string) {
		if len(values) > 0 {
			view.Facts = append(view.Facts, factView{label, strings.Join(values, ", ")})
		}
	}
	fact("API version", view.APIVersion)
	fact("Scope", view.Scope)
	if r.Plural != "" {
		fact("Plural", v.code(r.Plural))
	}
	fact("Short names", v.codes(r.ShortNames)...)
	fact("Categories", v.codes(r.Categories)...)
	fact("Versions", v.versionsOf(r)...)
	fact("Subresources", v.subresources(r)...)
	fact("Selectable fields", v.codes(r.SelectableFields)...)
	if !slices.Equal(r.Verbs, schema.AllVerbs()) {
		fact("Verbs", v.codes(r.Verbs)...)
	}
	view.Facts = append(view.Facts, v.changesFact(r)...)
	for _, c := range r.Columns {
		view.Columns = append(view.Columns, columnView{
			Name: v.text(c.Name), Type: v.text(c.Type), JSONPath: v.code(c.JSONPath), Description: v.text(c.Description), Wide: c.Priority > 0,
		})
	}
	view.Example = render.MarkdownFence("yaml", manifest.YAML())
	if v.Format == "html" {
		view.Example = highlight(manifest)
	}
	return view
}

func (v *viewer) subresources(r *model.Resource) []string {
	var all []string
	if r.Status {
		all = append(all, v.code("status"))
	}
	if s := r.Scale; s != nil {
		text := v.code("scale")
		paths := slices.DeleteFunc([]string{s.SpecReplicasPath, s.StatusReplicasPath, s.LabelSelectorPath}, func(path string) bool { return path == "" })
		if len(paths) > 0 {
			text += " (" + strings.Join(v.codes(paths), ", ") + ")"
		}
		all = append(all, text)
	}
	return all
}

func highlight(manifest example.Manifest) string {
	coloured := func(class, text string) string {
		if text == "" {
			return ""
		}
		return `<span class="` + class + `">` + render.HTMLText(text) + "</span>"
	}
	lines := make([]string, len(manifest.Lines))
	for i, line := range manifest.Lines {
		lines[i] = line.Indent + coloured("key", line.Key) + render.HTMLText(line.Value) + coloured("comment", line.Comment)
	}
	return "<pre><code>" + strings.Join(lines, "\n") + "</code></pre>"
}
