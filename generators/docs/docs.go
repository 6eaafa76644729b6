// Package docs generates an API reference, as Markdown or as a static site.
package docs

import (
	"maps"
	"regexp"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:        "docs",
	AlsoKnownAs: []string{"markdown", "html"},
	Summary:     "An API reference, as Markdown or a static site",
	Example: `  crd2x docs ./api/... -o docs/reference
  crd2x docs config/crd/bases -o docs/api --split none --front-matter
  crd2x docs ./api/... -o docs --file-name api.md
  crd2x docs ./api/... -o site --format html --title "Fleet API"
  crd2x docs ./api/... -o site --format html --against v1.4.0`,
	Needs: target.Needs{Model: true},
	New: func() target.Generator {
		return &options{Format: "markdown", Split: "version", Title: "API reference", KubernetesVersion: "1.37"}
	},
}

type options struct {
	Format            string            `key:"format" enum:"markdown,html" help:"Markdown pages, or a static site"`
	Title             string            `key:"title" arg:"TEXT" help:"the title of the reference"`
	Split             string            `key:"split" enum:"version,kind,none" help:"a Markdown page for each group and version, one for each kind as well, or index.md alone"`
	FileName          string            `key:"fileName" arg:"NAME" help:"write one Markdown page with this name (api.md)"`
	FrontMatter       bool              `key:"frontMatter" help:"give each Markdown page's title as YAML front matter"`
	KubernetesVersion string            `key:"kubernetesVersion" arg:"VERSION" help:"the version of Kubernetes' reference to link to"`
	Links             map[string]string `key:"links" flag:"link" arg:"PACKAGE=URL" help:"link the types of an imported package to their own docs; URL may hold {package}, {group}, {version}, {name} and {lowerName}"`
	IncludeImported   bool              `key:"includeImported" help:"document Kubernetes' own types in full instead of linking to them"`
	Against           string            `key:"against" arg:"REF|INPUT" help:"mark what has changed since this older release: a git ref, an input, or cluster:[CONTEXT]"`
	AgainstName       string            `key:"againstName" arg:"TEXT" help:"what the pages call the older release (default: the git ref, or else the previous release)"`
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	diags := o.validate(in.Pos)
	if diags.HasErrors() {
		return target.Result{}, diags
	}
	c := newCatalog(o.withOnePage(), in.API.Split())
	c.versions = kindVersions(in, c.api)
	c.changes = c.newChangeLog(in.Changes, in.Filter)
	for _, prefix := range c.unusedLinks() {
		diags.Add(diag.Warnf(in.Pos, "no imported type matches the link for %q", prefix).As("unmatched-link").
			Fix("give the start of a Go import path or of an OpenAPI name that the input refers to"))
	}
	write := c.markdownPages
	if o.Format == "html" {
		write = c.htmlPages
	}
	var result target.Result
	for _, page := range append(write(in.Templates), c.changesPages(in.Templates)...) {
		result.Files = append(result.Files, page.File)
		diags.Add(page.diags...)
	}
	return result, diags
}

var (
	kubernetesVersion = regexp.MustCompile(`^v?(\d+\.\d+)(\.\d+)?$`)
	placeholder       = regexp.MustCompile(`\{[^{}]*\}`)
)

func (o *options) validate(pos diag.Pos) diag.List {
	var diags diag.List
	if o.Format == "html" && (o.Split != "version" || o.FrontMatter) {
		diags.Add(diag.Errorf(pos, "split and front matter are for Markdown only").As("invalid-option").Fix("leave them out, or choose the format markdown"))
	}
	if o.AgainstName != "" && o.Against == "" {
		diags.Add(diag.Errorf(pos, "the older release has a name, but none is given").As("invalid-option").Fix("add --against, or `against:` in a config"))
	}
	diags.Add(o.validateFileName(pos)...)
	if !kubernetesVersion.MatchString(o.KubernetesVersion) {
		diags.Add(diag.Errorf(pos, "%q is not a Kubernetes version", o.KubernetesVersion).As("invalid-option").Fix("write it as 1.34"))
	}
	for _, prefix := range slices.Sorted(maps.Keys(o.Links)) {
		address := o.Links[prefix]
		if !render.IsSafeLink(address) {
			diags.Add(diag.Errorf(pos, "the link for %q is not a web address: %q", prefix, address).As("invalid-option").Fix("start it with https://, or with / for your own site"))
		}
		for _, name := range placeholder.FindAllString(address, -1) {
			if _, known := placeholders[name]; !known {
				diags.Add(diag.Errorf(pos, "the link for %q has the unknown placeholder %s", prefix, name).As("invalid-option").
					Fix("use {package}, {group}, {version}, {name} or {lowerName}"))
			}
		}
	}
	return diags
}

// page is a rendered file.
type page struct {
	target.File
	diags diag.List
}

func execute[View any](templates *render.Set, name, path string, view View) page {
	data, diags := templates.Execute(name, path, view)
	return page{target.File{Path: path, Data: data}, diags}
}
