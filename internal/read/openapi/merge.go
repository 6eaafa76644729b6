package openapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// Packages merges documents, which may each carry the types that they share, and leaves them unchanged.
func Packages(docs []*Document) ([]*schema.Package, diag.List) {
	definitions, diags := mergeDefinitions(docs)
	definitions = withEmbeddedKinds(definitions)
	homes := homesOf(definitions)
	byPath := map[string]*schema.Package{}
	for _, d := range definitions {
		home := homes[d.prefix]
		if d.home != nil {
			home = *d.home
		} else if d.Resource != nil {
			home = apiPackage(d.kind.Group, d.kind.Version)
		}
		if byPath[home.Path] == nil {
			home.Imported = true
			byPath[home.Path] = &home
		}
		p := byPath[home.Path]
		p.Imported = p.Imported && d.Resource == nil && !d.Root
		p.Definitions = append(p.Definitions, &d.Definition)
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b *schema.Package) int { return cmp.Compare(a.Path, b.Path) }), diags
}

// mergeDefinitions returns a copy of one definition for each ID, sorted.
func mergeDefinitions(docs []*Document) ([]*definition, diag.List) {
	byID := map[string]*definition{}
	type filePair struct{ here, there string }
	warned := map[filePair]bool{}
	var diags diag.List
	for _, doc := range docs {
		for _, d := range doc.definitions {
			first := byID[d.ID]
			if first == nil {
				byID[d.ID] = new(*d)
				continue
			}
			here, there := d.Schema.Pos, first.Schema.Pos
			files := filePair{here.File, there.File}
			switch {
			case sameMeaning(first.Schema, d.Schema):
			case first.Resource != nil && d.Resource != nil || first.Root && d.Root && d.Known == "":
				diags.Add(diag.Errorf(here, "%s is defined differently here and at %s", d.ID, there).As("conflicting-types").Fix("keep one of the two in the inputs"))
			case !warned[files]:
				warned[files] = true
				diags.Add(diag.Warnf(here, "%s, and perhaps more types, are defined differently here and at %s, which is used", d.ID, there).As("differing-types").
					Fix("take both documents from one server"))
			}
			first.Root = first.Root || d.Root
			if first.Resource == nil && d.Resource != nil {
				first.Name, first.Resource, first.kind = d.Name, d.Resource, d.kind
			}
		}
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *definition) int { return cmp.Compare(a.ID, b.ID) }), diags
}

func sameMeaning(a, b *schema.Schema) bool {
	textA, _ := json.Marshal(a) // plain data always encodes
	textB, _ := json.Marshal(b)
	return bytes.Equal(textA, textB)
}

// homesOf chooses the package for each prefix. If all kinds with the prefix have one group and version, it is theirs.
// Otherwise it is derived from the prefix.
func homesOf(definitions []*definition) map[string]schema.Package {
	versions := map[string]map[gvk]bool{}
	for _, d := range definitions {
		if versions[d.prefix] == nil {
			versions[d.prefix] = map[gvk]bool{}
		}
		if d.kind.Kind != "" && d.prefix != schema.MetaV1 && isUsableName(cmp.Or(d.kind.Group, "core")) && isUsableName(d.kind.Version) {
			versions[d.prefix][gvk{Group: d.kind.Group, Version: d.kind.Version}] = true
		}
	}
	homes := map[string]schema.Package{}
	for prefix, all := range versions {
		homes[prefix] = packageOf(prefix)
		for only := range all {
			if len(all) == 1 {
				homes[prefix] = apiPackage(only.Group, only.Version)
			}
		}
	}
	return homes
}

// withEmbeddedKinds gives a kind that is also the type of a field a second definition for that use. A StatefulSet's
// volumeClaimTemplates are PersistentVolumeClaims, but unlike a manifest they need no apiVersion or kind.
func withEmbeddedKinds(definitions []*definition) []*definition {
	const suffix = "#embedded"
	kinds, used := map[string]bool{}, map[string]bool{}
	for _, d := range definitions {
		kinds[d.ID] = d.Resource != nil
	}
	var redirected func(s *schema.Schema) *schema.Schema
	redirected = func(s *schema.Schema) *schema.Schema {
		if s == nil {
			return nil
		}
		c := *s
		if kinds[s.Ref] {
			used[s.Ref] = true
			c.Ref = s.Ref + suffix
		}
		c.Items, c.Additional = redirected(s.Items), redirected(s.Additional)
		c.Properties, c.Variants = slices.Clone(s.Properties), slices.Clone(s.Variants)
		for i, p := range s.Properties {
			c.Properties[i].Schema = redirected(p.Schema)
		}
		for i, variant := range s.Variants {
			c.Variants[i] = redirected(variant)
		}
		return &c
	}
	for _, d := range definitions {
		d.Schema = redirected(d.Schema)
	}
	for _, d := range definitions {
		if used[d.ID] {
			twin := *d
			twin.ID, twin.Name, twin.Resource, twin.Root = d.ID+suffix, "Embedded"+d.Name, nil, false
			definitions = append(definitions, &twin)
		}
	}
	return definitions
}
