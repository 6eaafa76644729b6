package docs

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/apiserver/example"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/parallel"
)

// catalog says which types are documented, where, and who refers to them. It is only read once it is made.
type catalog struct {
	*options
	api      *model.API
	chapters []*chapter
	entries  map[*model.Decl]*entry
	// versions holds the versions of each group's kind, the preferred one first.
	versions map[groupKind][]kindVersion
	examples map[*model.Resource]example.Manifest
	// changes is nil if there is no older release.
	changes *changeLog
}

// chapter is the documented part of a package.
type chapter struct {
	*model.Package
	path, anchor string
	decls        []*model.Decl
}

// entry is a documented type.
type entry struct {
	path string
	// anchors has an anchor for the type's name and for each alias, so that links still work if another becomes the
	// main name.
	anchors map[string]string
	users   []*model.Decl
	// kind is the first kind that reaches the type, if any does. shared means that another reaches it too.
	kind   *model.Resource
	shared bool
}

func newCatalog(o *options, api *model.API) *catalog {
	c := &catalog{options: o, api: api, entries: map[*model.Decl]*entry{}, examples: map[*model.Resource]example.Manifest{}}
	var resources []*model.Resource
	for _, r := range api.Resources() {
		if isInputPackage(r.Decl.Package) {
			resources = append(resources, r)
			c.include(r.Decl, r)
		}
	}
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			if isInputPackage(p) {
				c.include(decl, nil)
			}
		}
	}
	c.keepVariantsTogether()
	c.arrange()
	var maker example.Maker
	for i, manifest := range parallel.Map(resources, maker.Manifest) {
		c.examples[resources[i]] = manifest
	}
	return c
}

func isInputPackage(p *model.Package) bool { return !p.Imported && p.Path != model.MetaPath }

// maxInlineValues is the size up to which an enum's values stand at each field of a table. A longer enum is a link there.
const maxInlineValues = 24

// isInlined reports whether decl is a short enum with a generated name. Its values are shown at each field, since they
// say more than that name would.
func isInlined(decl *model.Decl) bool {
	return decl.Derived && decl.Type.Kind == model.String && len(decl.Type.Enum) <= maxInlineValues
}

// include documents a type, and those that it refers to unless their docs are elsewhere.
func (c *catalog) include(decl *model.Decl, kind *model.Resource) {
	switch e := c.entries[decl]; {
	case e == nil && !isInlined(decl) && c.externalLink(decl) == "":
		c.entries[decl] = &entry{kind: kind}
	case e != nil && !e.shared && kind != nil && kind != e.kind:
		e.shared = true
	default:
		return
	}
	for _, inner := range references(decl) {
		c.include(inner, kind)
	}
}

// keepVariantsTogether puts all variants of a type on one page, so that a change of description moves no anchor.
func (c *catalog) keepVariantsTogether() {
	variants := map[*model.Decl][]*entry{}
	for decl, e := range c.entries {
		if decl.Whole != nil {
			variants[decl.Whole] = append(variants[decl.Whole], e)
		}
	}
	for _, entries := range variants {
		shared := slices.ContainsFunc(entries, func(e *entry) bool { return e.shared || e.kind != entries[0].kind })
		for _, e := range entries {
			e.shared = shared
		}
	}
}

// references lists the types that a declaration refers to, each once.
func references(decl *model.Decl) []*model.Decl {
	var all []*model.Decl
	decl.Type.Walk(func(t *model.Type) {
		if t.Kind == model.Ref {
			all = append(all, t.Decl)
		}
	})
	return lists.Distinct(all)
}

// arrange gives each documented type its page and anchors.
func (c *catalog) arrange() {
	packages := slices.Clone(c.api.Packages)
	slices.SortStableFunc(packages, func(a, b *model.Package) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Group, b.Group), version.CompareKubeAwareVersionStrings(b.Version, a.Version))
	})
	anchors, paths := nameSet{}, nameSet{"index": true}
	for _, p := range packages {
		decls := slices.DeleteFunc(slices.Clone(p.Decls), func(decl *model.Decl) bool { return c.entries[decl] == nil })
		if len(decls) == 0 {
			continue
		}
		ch := &chapter{Package: p, path: c.pagePath(paths.claim(p.Path)), anchor: anchors.claim(slug(p.Path)), decls: decls}
		c.chapters = append(c.chapters, ch)
		for _, decl := range slices.SortedFunc(slices.Values(decls), func(a, b *model.Decl) int { return cmp.Compare(a.Name, b.Name) }) {
			e := c.entries[decl]
			e.path, e.anchors = ch.path, map[string]string{}
			if c.isKind(decl) && (c.Format == "html" || c.Split == "kind") {
				e.path = c.pagePath(paths.claim(p.Path + "/" + schema.SafeSegment(strings.ToLower(decl.Resource.Kind))))
			}
			for _, name := range append([]string{decl.Name}, decl.Aliases...) {
				e.anchors[name] = anchors.claim(ch.anchor + "-" + slug(name))
			}
		}
		for _, decl := range decls {
			if e := c.entries[decl]; c.Split == "kind" && !c.isKind(decl) && e.kind != nil && !e.shared && e.kind.Decl.Package == p {
				e.path = c.entries[e.kind.Decl].path
			}
			for _, inner := range references(decl) {
				if e := c.entries[inner]; e != nil {
					e.users = append(e.users, decl)
				}
			}
		}
	}
}

// rank sorts API versions before the packages of shared and imported types.
func rank(p *model.Package) int {
	if isInputPackage(p) && p.Version != "" {
		return 0
	}
	return 1
}

func (c *catalog) isKind(decl *model.Decl) bool {
	return decl.Resource != nil && isInputPackage(decl.Package)
}

func (c *catalog) pagePath(stem string) string {
	switch {
	case c.Format == "html":
		return stem + ".html"
	case c.Split == "none":
		return c.indexPath()
	}
	return stem + ".md"
}

// title is how a package is known to readers.
func title(p *model.Package) string {
	if p.Version != "" && p.Path == schema.PackagePath(p.Group, p.Version) {
		return p.APIVersion()
	}
	return cmp.Or(p.GoPath, p.Path)
}
