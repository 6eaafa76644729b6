package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

const (
	documentFile = "openapi.json"
	metaPrefix   = "io.k8s.apimachinery.pkg.apis.meta.v1"
	// builtInPrefix starts the names of the types of k8s.io/api.
	builtInPrefix = "io.k8s.api."
)

type documentOptions struct {
	Kustomize bool `key:"kustomize" help:"write the document for kustomize's openapi field: Swagger 2, with patch strategies"`
}

type document struct {
	OpenAPI     string                            `json:"openapi,omitempty"`
	Swagger     string                            `json:"swagger,omitempty"`
	Info        documentInfo                      `json:"info"`
	Packages    map[string]schema.DocumentPackage `json:"x-crd2x-packages"`
	Paths       map[string]*pathItem              `json:"paths"`
	Components  components                        `json:"components,omitzero"`
	Parameters  map[string]parameter              `json:"parameters,omitempty"`
	Definitions map[string]*schemaObject          `json:"definitions,omitempty"`
}

type documentInfo struct {
	Title   string `json:"title"`
	Version string `json:"version"`
}

type components struct {
	Parameters map[string]parameter     `json:"parameters,omitempty"`
	Schemas    map[string]*schemaObject `json:"schemas"`
}

// documentBuilder collects the parts of one document.
type documentBuilder struct {
	documentOptions
	components
	prefixes     map[*model.Package]string
	paths        map[string]*pathItem
	operationIDs map[string]bool
}

func (o documentOptions) generateDocument(in *target.Input) (target.Result, diag.List) {
	api := in.API.Split()
	dropUnused(api)
	b := &documentBuilder{
		documentOptions: o, components: components{map[string]parameter{}, map[string]*schemaObject{}},
		prefixes: map[*model.Package]string{}, paths: map[string]*pathItem{}, operationIDs: map[string]bool{},
	}
	doc := document{Info: infoOf(api), Packages: b.namePackages(api), Paths: b.paths}
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			b.addDecl(decl)
		}
	}
	for _, r := range api.Resources() {
		b.addPaths(r)
	}
	if o.Kustomize {
		doc.Swagger, doc.Parameters, doc.Definitions = "2.0", b.Parameters, b.Schemas
	} else {
		doc.OpenAPI, doc.Components = "3.0.0", b.components
	}
	data, err := compactJSON(doc)
	if err != nil {
		return target.Result{}, diag.List{diag.Errorf(in.Pos, "cannot write %s: %v", documentFile, err).As("invalid-openapi").Fix("correct that value in the input")}
	}
	return target.Result{Files: []target.File{{Path: documentFile, Data: layOutJSON(data), Comment: mark.OpenAPI}}}, nil
}

// dropUnused removes the types that are only embedded, since the document has their fields in place.
func dropUnused(api *model.API) {
	used := map[*model.Decl]bool{}
	var use func(t *model.Type)
	use = func(t *model.Type) {
		if t == nil {
			return
		}
		if t.Kind == model.Ref && !used[t.Decl] {
			used[t.Decl] = true
			use(t.Decl.Type)
		}
		use(t.Elem)
		for _, f := range t.Fields {
			use(f.Type)
		}
		for _, variant := range t.Variants {
			use(variant)
		}
	}
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			if decl.Root || decl.Resource != nil {
				use(&model.Type{Kind: model.Ref, Decl: decl})
			}
		}
	}
	for _, p := range api.Packages {
		p.Decls = slices.DeleteFunc(p.Decls, func(decl *model.Decl) bool { return !used[decl] })
	}
}

// infoOf names the document after the groups and versions of its kinds.
func infoOf(api *model.API) documentInfo {
	var groups, versions []string
	for _, r := range api.Resources() {
		groups, versions = append(groups, cmp.Or(r.Group, "core")), append(versions, r.Version)
	}
	joined := func(texts []string) string {
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(texts))), ", ")
	}
	return documentInfo{cmp.Or(joined(groups), "Types"), cmp.Or(joined(versions), "unversioned")}
}

// namePackages gives each package a prefix of its own.
func (b *documentBuilder) namePackages(api *model.API) map[string]schema.DocumentPackage {
	packages := map[string]schema.DocumentPackage{metaPrefix: {Path: model.MetaPath}}
	b.prefixes[api.Meta()] = metaPrefix
	for _, p := range api.Packages {
		if p.Path == model.MetaPath || len(p.Decls) == 0 {
			continue
		}
		prefix := componentKey(prefixOf(p))
		for packages[prefix].Path != "" {
			prefix += "_"
		}
		b.prefixes[p], packages[prefix] = prefix, schema.DocumentPackage{Path: p.Path, Group: p.Group, Version: p.Version, Description: p.Description}
	}
	return packages
}

// prefixOf follows the API server: com.example.v1 for a CRD, and io.k8s.api.apps.v1 for a built-in type.
func prefixOf(p *model.Package) string {
	if rest, ok := strings.CutPrefix(p.GoPath, "k8s.io/api/"); ok {
		return builtInPrefix + strings.ReplaceAll(rest, "/", ".")
	}
	for _, decl := range p.Decls {
		if strings.HasPrefix(decl.Source, "io.k8s.") && !strings.ContainsAny(decl.Source, "#/") {
			return decl.Source[:strings.LastIndexByte(decl.Source, '.')]
		}
	}
	first, rest, _ := strings.Cut(p.Path, "/")
	labels := strings.Split(first, ".")
	slices.Reverse(labels)
	return strings.TrimSuffix(strings.Join(append(labels, strings.Split(rest, "/")...), "."), ".")
}

// componentKey replaces what OpenAPI does not allow in the name of a component.
func componentKey(name string) string {
	return strings.Map(func(r rune) rune {
		if isWordRune(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, name)
}

func isWordRune(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_'
}

// key names a component. OpenAPI allows only ASCII there, so another letter becomes a dash and six hex digits.
func (b *documentBuilder) key(p *model.Package, name string) string {
	key := []byte(b.prefixes[p] + ".")
	for _, r := range name {
		if isWordRune(r) {
			key = utf8.AppendRune(key, r)
		} else {
			key = fmt.Appendf(key, "-%06x", r)
		}
	}
	return string(key)
}

// pointer refers to a named schema or parameter.
func (b *documentBuilder) pointer(section, key string) string {
	switch {
	case !b.Kustomize:
		return "#/components/" + section + "/" + key
	case section == "schemas":
		return "#/definitions/" + key
	}
	return "#/" + section + "/" + key
}

func (b *documentBuilder) ref(key string) *schemaObject {
	return &schemaObject{Ref: b.pointer("schemas", key)}
}

func (b *documentBuilder) addDecl(decl *model.Decl) {
	key := b.key(decl.Package, decl.Name)
	s := b.schema(decl.Type)
	s.Description, s.Deprecated, s.Derived = decl.Description, decl.Deprecated, decl.Derived
	s.Root = decl.Root && decl.Resource == nil
	if decl.Resource != nil {
		describeResource(s, decl.Resource)
	}
	if b.Kustomize && key == metaPrefix+".ObjectMeta" {
		mergeMetadataLists(s)
	}
	b.Schemas[key] = b.wrapRef(s)
	for _, alias := range decl.Aliases {
		b.Schemas[b.key(decl.Package, alias)] = b.wrapRef(&schemaObject{Ref: b.ref(key).Ref, Derived: true})
	}
}

// mergeMetadataLists keeps the strategies of kustomize's own ObjectMeta, which this one replaces.
func mergeMetadataLists(meta *schemaObject) {
	for _, p := range meta.Properties {
		switch p.name {
		case "finalizers":
			p.schema.PatchStrategy = "merge"
		case "ownerReferences":
			p.schema.PatchStrategy, p.schema.PatchMergeKey = "merge", "uid"
		}
	}
}

func describeResource(s *schemaObject, r *model.Resource) {
	facts := &schema.DocumentResource{
		Singular: r.Singular, ListKind: r.ListKind, ShortNames: r.ShortNames, Categories: r.Categories, Storage: r.Storage,
		Deprecated: r.Deprecated, DeprecationWarning: r.DeprecationWarning, FromXRD: r.FromXRD,
	}
	if r.StoredAs != nil && r.StoredAs.Unserved {
		facts.UnservedStorage = r.StoredAs.Version
	}
	if r.Scale != nil {
		facts.Scale = schema.DocumentScale(*r.Scale)
	}
	for _, column := range r.Columns {
		facts.Columns = append(facts.Columns, schema.DocumentColumn(column))
	}
	for _, path := range r.SelectableFields {
		s.SelectableFields = append(s.SelectableFields, selectableField{strings.TrimPrefix(path, ".")})
	}
	s.Kinds, s.Resource, s.EmbeddedResource = []kindTag{{r.Group, r.Version, r.Kind}}, facts, false
	s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return name == "metadata" })
	for _, name := range []string{"metadata", "kind", "apiVersion"} {
		if slices.Contains(r.Required, name) {
			s.Required = slices.Insert(s.Required, 0, name)
		}
	}
}
