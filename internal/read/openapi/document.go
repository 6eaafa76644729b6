// Package openapi reads OpenAPI 3 and Swagger 2 documents.
//
// kin-openapi decodes the keywords of each schema. Its loader is not used: references are followed here, within the
// parsed document, so that every schema keeps its position and no reference can open a file or a connection.
package openapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// Document is the named schemas of one document. Packages puts them in their places.
type Document struct {
	definitions []*definition
}

// definition is a named schema with what decides its package.
type definition struct {
	schema.Definition
	// prefix is what the ID has before the name. Types with one prefix share a package.
	prefix string
	// kind is set if the schema is tagged as exactly one kind, served or not.
	kind gvk
	// home is the package that the document names for it, or nil.
	home *schema.Package
}

type gvk = schema.GroupVersionKind

// dialect is what wrote a schema, which decides what its defaults and bare objects mean.
type dialect int

const (
	plain dialect = iota
	// builtIn schemas are made from Go types, and give zero values as defaults.
	builtIn
	// custom schemas are a CRD's, as the API server publishes them.
	custom
)

type reader struct {
	doc yamldoc.Node
	// section is the path of the named schemas, and named has them by name.
	section []string
	named   map[string]yamldoc.Entry
	// title is the prefix of the names that have none of their own.
	title    string
	hasKinds bool
	// own is nil unless crd2x wrote the document.
	own *ownDocument

	byID    map[string]*definition
	pending []pendingSchema
	// inner has, for a schema inside a named one, a reference that leads to it.
	inner map[yamldoc.Node]yamldoc.Node
	// dialect and owner belong to the definition that is being read.
	dialect dialect
	owner   *definition
	// composed are the objects that embed others; bases has, for a union, the ID of the fields that its variants share.
	composed []*schema.Schema
	bases    map[*schema.Schema]string
	// enums has the IDs of the enums that have been referred to.
	enums   map[string]bool
	decoded map[string]*keywords
	// referred has the targets of the references under keywords that are only compared.
	referred map[string]referred
	Document
	diags diag.List
}

type pendingSchema struct {
	*definition
	node yamldoc.Node
	pos  diag.Pos
}

var versionNumber = regexp.MustCompile(`^\d+(\.|$)`)

// Read returns nil for a document of another sort, and for one that has errors or no schemas.
func Read(doc yamldoc.Node) (*Document, diag.List) {
	r := reader{
		doc: doc, named: map[string]yamldoc.Entry{}, byID: map[string]*definition{}, referred: map[string]referred{},
		bases: map[*schema.Schema]string{}, enums: map[string]bool{}, decoded: map[string]*keywords{}, inner: map[yamldoc.Node]yamldoc.Node{},
	}
	if !r.detectFormat() {
		return nil, r.diags
	}
	r.title = titlePrefix(doc.Get("info", "title").Text())
	entries := slices.SortedFunc(doc.Get(r.section...).Entries(), func(a, b yamldoc.Entry) int { return cmp.Compare(a.Name, b.Name) })
	if len(entries) == 0 {
		r.diags.Add(diag.Warnf(doc.Locate(r.section...), "the OpenAPI document has no named schemas").As("empty-input").Fix("name its types under %s", strings.Join(r.section, ".")))
		return nil, r.diags
	}
	for _, entry := range entries {
		r.named[entry.Name] = entry
		r.hasKinds = r.hasKinds || !entry.Value.Get(gvkKey).IsNull()
	}
	r.recogniseOwn()
	if r.own != nil {
		r.readOwn(entries)
	} else {
		r.readForeign(entries)
	}
	if r.diags.HasErrors() {
		return nil, r.diags
	}
	return new(r.Document), r.diags
}

func (r *reader) readForeign(entries []yamldoc.Entry) {
	r.findInner(r.doc.Get(r.section...))
	r.declareAll(entries)
	for i := 0; i < len(r.pending); i++ { // a reference into a schema adds to the list
		next := r.pending[i]
		r.owner, r.dialect = next.definition, r.dialectOf(next.definition)
		next.Schema = r.inlineSchema(next.node, next.pos)
	}
	r.resolveEmbeds()
	r.limitEmbeds()
}

// detectFormat reports whether the document is OpenAPI 3 or Swagger 2, and sets r.section to match.
func (r *reader) detectFormat() bool {
	if !r.doc.Get("kind").IsNull() {
		return false
	}
	for _, format := range []struct {
		key, major string
		section    []string
	}{{"openapi", "3", []string{"components", "schemas"}}, {"swagger", "2", []string{"definitions"}}} {
		version := r.doc.Get(format.key)
		if !versionNumber.MatchString(version.Text()) {
			continue
		}
		if major, _, _ := strings.Cut(version.Text(), "."); major != format.major {
			r.diags.Add(diag.Errorf(version.Pos(), "crd2x cannot read %s %s", format.key, version.Text()).As("openapi-version").Fix("it reads openapi: 3.x and swagger: \"2.0\""))
			return false
		}
		r.section = format.section
		return true
	}
	for entry := range r.doc.Get("paths").Entries() {
		if !entry.Value.Get("serverRelativeURL").IsNull() {
			r.diags.Add(diag.Errorf(r.doc.Pos(), "this is the index of a server's OpenAPI documents, not one of them").As("openapi-index").
				Fix("fetch one, as in: kubectl get --raw /openapi/v3/apis/apps/v1"))
			break
		}
	}
	return false
}

func (r *reader) declareAll(entries []yamldoc.Entry) {
	served := r.resources()
	lists := map[gvk]bool{}
	for _, resource := range served {
		lists[gvk{Group: resource.Group, Version: resource.Version, Kind: resource.ListKind}] = true
	}
	var all []*definition
	hasResources := false
	for _, entry := range entries {
		kinds := kindsOf(entry.Value.Get(gvkKey))
		if wireType(entry.Name) != nil || len(kinds) == 1 && lists[kinds[0]] {
			continue // a reference to a list still declares it
		}
		d := r.declareNamed(entry)
		all = append(all, d)
		if len(kinds) == 1 && served[d.kind] != nil {
			d.Name, d.Resource, hasResources = d.kind.Kind, served[d.kind], true
			r.addResourceDetails(d.Resource, entry)
			delete(served, d.kind)
		}
	}
	for _, d := range all {
		d.Root = !hasResources
	}
	if r.hasKinds && !hasResources {
		r.diags.Add(diag.Warnf(r.doc.Locate("paths"), "no path serves the document's kinds, so they are read as plain types").As("unserved-openapi-kinds").
			Fix("keep the document's paths: plural, scope and verbs come from them"))
	}
}

func (r *reader) addResourceDetails(resource *schema.Resource, entry yamldoc.Entry) {
	resource.Pos = entry.Key.Pos()
	for _, field := range entry.Value.Get("x-kubernetes-selectable-fields").Items() {
		resource.SelectableFields = append(resource.SelectableFields, "."+strings.TrimPrefix(field.Get("fieldPath").Text(), "."))
	}
}

func (r *reader) declareNamed(entry yamldoc.Entry) *definition {
	prefix, name := r.split(entry.Name)
	d := r.declare(prefix+"."+name, prefix, name, entry.Value, entry.Key.Pos())
	d.Known = goType(prefix, name)
	if kinds := kindsOf(entry.Value.Get(gvkKey)); len(kinds) == 1 {
		d.kind = kinds[0]
	}
	return d
}

func (r *reader) declare(id, prefix, name string, node yamldoc.Node, pos diag.Pos) *definition {
	if r.byID[id] == nil {
		r.pending = append(r.pending, pendingSchema{r.add(id, prefix, name), node, pos})
	}
	return r.byID[id]
}

func (r *reader) add(id, prefix, name string) *definition {
	d := &definition{Definition: schema.Definition{ID: id, Name: name}, prefix: prefix}
	r.byID[id] = d
	r.definitions = append(r.definitions, d)
	return d
}

func (r *reader) dialectOf(d *definition) dialect {
	switch {
	case d.kind.Kind != "" && d.prefix == customPrefix(d.kind):
		return custom
	case d.prefix != r.title && (r.hasKinds || d.Known != ""):
		return builtIn
	}
	return plain
}
