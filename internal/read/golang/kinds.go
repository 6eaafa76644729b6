package golang

import (
	"cmp"
	"go/types"
	"slices"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
)

// kind has the types of a group and kind, sorted by version.
type kind struct {
	group, name string
	versions    []kindVersion
}

type kindVersion struct {
	name    string
	object  *types.TypeName
	markers markers.MarkerValues
}

// findKinds lists the kinds of the roots, sorted by kind and group.
func (p *Program) findKinds() []kind {
	var kinds []kind
	var versions []*loader.Package
	for _, root := range p.roots {
		group, version := p.GroupVersion(root)
		names, isInternal := p.kindNames(root)
		if version == "" || isInternal && len(names) == 0 || p.indexOf(root.Types).markers.Get("kubebuilder:skip") != nil {
			continue
		}
		versions = append(versions, root)
		for _, name := range names {
			kinds = append(kinds, kind{group: group, name: name})
		}
	}
	slices.SortFunc(kinds, func(a, b kind) int { return cmp.Compare(a.name+"."+a.group, b.name+"."+b.group) })
	kinds = slices.CompactFunc(kinds, func(a, b kind) bool { return a.name == b.name && a.group == b.group })
	for i := range kinds {
		k := &kinds[i]
		for _, root := range versions {
			group, version := p.GroupVersion(root)
			if object, ok := root.Types.Scope().Lookup(k.name).(*types.TypeName); ok && group == k.group && !isGeneric(object.Type()) {
				k.versions = append(k.versions, kindVersion{version, object, p.TypeInfo(object).Markers})
			}
		}
		slices.SortStableFunc(k.versions, func(a, b kindVersion) int { return cmp.Compare(a.name, b.name) })
	}
	return kinds
}

// kindNames lists the types of a package that are kinds. Two sorts of type count only if they are marked as objects:
// one that gets its metadata through another struct, and a base struct that only passes metadata on. isInternal means
// that the package has a kind without json tags, as an API server's internal version does.
func (p *Program) kindNames(root *loader.Package) (names []string, isInternal bool) {
	var candidates []*types.TypeName
	bases := map[types.Type]bool{}
	for _, name := range root.Types.Scope().Names() {
		object, ok := root.Types.Scope().Lookup(name).(*types.TypeName)
		if !ok || isGeneric(object.Type()) || !hasKindFields(object.Type()) {
			continue
		}
		if !hasTaggedMetadata(object.Type()) {
			isInternal = true
			continue
		}
		candidates = append(candidates, object)
		for field := range structOf(object.Type()).Fields() {
			if field.Embedded() && p.isMarkedObject(object) {
				bases[types.Unalias(dereference(field.Type()))] = true
			}
		}
	}
	for _, object := range candidates {
		info, isDirect := p.TypeInfo(object), embedsMeta(object.Type(), "TypeMeta", 1) && embedsMeta(object.Type(), "ObjectMeta", 1)
		hasList := root.Types.Scope().Lookup(object.Name()+"List") != nil
		switch {
		case info.Fields == nil && info.Markers.Get(rootMarker) != true:
		case p.isMarkedObject(object), isDirect && (!bases[object.Type()] || hasList):
			names = append(names, object.Name())
		}
	}
	return names, isInternal
}

func (p *Program) isMarkedObject(object *types.TypeName) bool {
	values := p.TypeInfo(object).Markers
	return asksForObject(values) || values.Get("genclient") != nil
}

// maxEmbedding ends the search in structs that embed each other.
const maxEmbedding = 8

// hasKindFields reports whether a type is a struct that embeds TypeMeta and ObjectMeta, perhaps through other structs.
func hasKindFields(t types.Type) bool {
	return embedsMeta(t, "TypeMeta", maxEmbedding) && embedsMeta(t, "ObjectMeta", maxEmbedding)
}

func embedsMeta(t types.Type, name string, depth int) bool {
	fields, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && depth > 0 && i < fields.NumFields(); i++ {
		field := fields.Field(i)
		if field.Embedded() && types.TypeString(types.Unalias(field.Type()), nil) == schema.MetaV1+"."+name {
			return true
		}
		if inlinedStruct(field, goapi.JSONTagOf(fields.Tag(i))) != nil && embedsMeta(dereference(field.Type()), name, depth-1) {
			return true
		}
	}
	return false
}

func hasTaggedMetadata(t types.Type) bool {
	return isTagged(t) || slices.ContainsFunc(jsonFields(structOf(t)), func(f jsonField) bool { return f.key == "metadata" })
}
