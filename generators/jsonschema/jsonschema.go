// Package jsonschema generates draft-07 JSON Schemas for editors and validators.
package jsonschema

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gctune"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:    "jsonschema",
	Summary: "JSON Schemas for editors and kubeconform",
	Example: `  crd2x jsonschema config/crd/bases -o schemas
  crd2x jsonschema --cluster -o schemas`,
	Needs: target.Needs{Model: true},
	New:   func() target.Generator { return &options{} },
}

type options struct {
	StrictNulls bool `key:"strictNulls" help:"refuse null in a field that is not nullable, although the API server would only drop it"`
}

const indexFile = "index.json"

// Everything in the views is JSON text, indented for its place in the built-in templates.
type (
	// kindView is the data of kind.json.tmpl.
	kindView struct {
		Title                 string
		Keywords, Definitions []entryView
	}
	// indexView is the data of index.json.tmpl.
	indexView struct {
		APIVersions, Kinds string
		Choices            []choiceView
		Definitions        []entryView
	}
	// typeView is the data of type.json.tmpl.
	typeView   struct{ Title, Ref string }
	entryView  struct{ Key, Value string }
	choiceView struct{ APIVersion, Kind, Ref string }
)

// plannedFile is a file whose view is ready, but whose template has not run yet.
type plannedFile struct {
	path, template string
	view           any
}

// Generate builds all views before it renders any file, so that the model can be freed first. That lowers peak memory.
func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	templates := in.Templates
	planned, diags := o.plan(in.API.Split())
	gctune.Shrink()
	var result target.Result
	for _, file := range planned {
		if file.path == indexFile { // it is nearly as large as all the others together
			gctune.Shrink()
		}
		data, faults := templates.Execute(file.template, file.path, file.view)
		result.Files = append(result.Files, target.File{Path: file.path, Data: bytes.Clone(data)}) // without the buffer's spare room
		diags.Add(faults...)
	}
	gctune.Shrink()
	return result, diags
}

func (o *options) plan(api *model.API) ([]plannedFile, diag.List) {
	resources := api.Resources()
	b := newBuilder(api, len(resources) > 0 && !o.StrictNulls)
	var files []plannedFile
	var roots []*model.Decl
	for _, r := range resources {
		name := path.Join(schema.SafeSegment(cmp.Or(r.Group, "core")), schema.SafeSegment(strings.ToLower(r.Kind)+"_"+r.Version+".json"))
		files, roots = append(files, plannedFile{name, "kind.json.tmpl", b.kind(r)}), append(roots, r.Decl)
	}
	taken := map[string]bool{}
	for _, decl := range plainRoots(api) {
		stem := decl.Package.Path + "/" + schema.SafeSegment(decl.Name)
		for taken[strings.ToLower(stem)] { // URL and Url are one file on Windows and macOS
			stem += "_"
		}
		taken[strings.ToLower(stem)] = true
		ref := strings.Repeat("../", strings.Count(stem, "/")) + indexFile + b.pointer(decl)
		files, roots = append(files, plannedFile{stem + ".json", "type.json.tmpl", typeView{quote(decl.Name), quote(ref)}}), append(roots, decl)
	}
	files = append(files, plannedFile{indexFile, "index.json.tmpl", b.index(resources, roots)})
	return files, b.diags
}

// plainRoots are the types that were asked for in packages that have no kinds.
func plainRoots(api *model.API) []*model.Decl {
	var roots []*model.Decl
	for _, p := range api.Packages {
		if len(p.Resources) == 0 && !p.Imported && p.Path != model.MetaPath {
			roots = append(roots, slices.DeleteFunc(slices.Clone(p.Decls), func(d *model.Decl) bool { return !d.Root })...)
		}
	}
	return roots
}

func (b *builder) kind(r *model.Resource) kindView {
	root := b.definition(r.Decl)
	view := kindView{Title: quote(r.Kind + " (" + r.APIVersion() + ")"), Definitions: b.closure(root.uses)}
	for _, keyword := range root.keywords {
		view.Keywords = append(view.Keywords, entryView{quote(keyword.key), keyword.value.text(1)})
	}
	return view
}

func (b *builder) index(resources []*model.Resource, roots []*model.Decl) indexView {
	view := indexView{Definitions: b.closure(roots)}
	var apiVersions, kinds []string
	for _, r := range resources {
		apiVersions, kinds = append(apiVersions, r.APIVersion()), append(kinds, r.Kind)
		view.Choices = append(view.Choices, choiceView{quote(r.APIVersion()), quote(r.Kind), quote(b.pointer(r.Decl))})
	}
	sortedList := func(texts []string) string {
		return stringList(slices.Compact(slices.Sorted(slices.Values(texts)))).text(3)
	}
	view.APIVersions, view.Kinds = sortedList(apiVersions), sortedList(kinds)
	return view
}

// closure lists the definitions of decls and of all that they use, sorted by key.
func (b *builder) closure(decls []*model.Decl) []entryView {
	var entries []entryView
	var listed []*model.Decl
	seen, keys := map[*model.Decl]bool{}, map[string]bool{}
	for queue := slices.Clone(decls); len(queue) > 0; queue = queue[1:] {
		if decl := queue[0]; !seen[decl] {
			seen[decl] = true
			d := b.definition(decl)
			entries, queue = append(entries, d.entry), append(queue, d.uses...)
			listed, keys[b.keys[decl]] = append(listed, decl), true
		}
	}
	// A type whose uses differ in their descriptions has several variants. A file with any of them also defines the
	// type's own key, so that a change of description breaks no $ref.
	for _, decl := range listed {
		if key := b.prefixes[decl.Package] + decl.Foremost; decl.Whole != nil && !keys[key] {
			keys[key] = true
			entries = append(entries, entryView{quote(key), object("$ref", str(b.pointer(decl))).text(2)})
		}
	}
	slices.SortFunc(entries, func(a, b entryView) int { return cmp.Compare(a.Key, b.Key) })
	return entries
}
