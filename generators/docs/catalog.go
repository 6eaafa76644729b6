package docs

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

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
	// anchors has one for each of the type's names: which of them declares the type may change, and links must not.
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
		if isAskedFor(r.Decl.Package) {
			resources = append(resources, r)
			c.admit(r.Decl, r)
		}
	}
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			if isAskedFor(p) {
				c.admit(decl, nil)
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

func isAskedFor(p *model.Package) bool { return !p.Imported && p.Path != model.MetaPath }

// mostInlineValues is the size up to which an enum's values stand at each field of a table. A longer enum is a link there.
const mostInlineValues = 24

// isInlined is true of an enum that the source did not name: its values say more at the field than a name would.
func isInlined(decl *model.Decl) bool {
	return decl.Derived && decl.Type.Kind == model.String && len(decl.Type.Enum) <= mostInlineValues
}

// admit documents a type, and those that it refers to unless their docs are elsewhere.
func (c *catalog) admit(decl *model.Decl, kind *model.Resource) {
	switch e := c.entries[decl]; {
	case e == nil && !isInlined(decl) && c.externalLink(decl) == "":
		c.entries[decl] = &entry{kind: kind}
	case e != nil && !e.shared && kind != nil && kind != e.kind:
		e.shared = true
	default:
		return
	}
	for _, inner := range references(decl) {
		c.admit(inner, kind)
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
	anchors, paths := names{}, names{"index": true}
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

// rank puts API versions before the packages that only serve them.
func rank(p *model.Package) int {
	if isAskedFor(p) && p.Version != "" {
		return 0
	}
	return 1
}

func (c *catalog) isKind(decl *model.Decl) bool {
	return decl.Resource != nil && isAskedFor(decl.Package)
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

// slug is in lower case, as GitHub makes every anchor.
func slug(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '_' {
			return unicode.ToLower(r)
		}
		return '-'
	}, text)
}

// names hands out names that differ in more than letter case.
type names map[string]bool

func (taken names) claim(wish string) string {
	name := wish
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = wish + "-" + strconv.Itoa(n)
	}
	taken[strings.ToLower(name)] = true
	return name
}

// relative is the address of the file to, as seen from the file from.
func relative(from, to string) string {
	up := ""
	for dir := path.Dir(from); dir != "."; dir = path.Dir(dir) {
		if rest, ok := strings.CutPrefix(to, dir+"/"); ok {
			to = rest
			break
		}
		up += "../"
	}
	return up + pathEscaper.Replace(to)
}

var pathEscaper = strings.NewReplacer("%", "%25", "#", "%23")
