package gosource

import (
	"cmp"
	"go/types"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
)

// Kind is a kind of the roots, in all its versions.
type Kind struct {
	// Object is its CRD without schemas.
	Object *apiextensionsv1.CustomResourceDefinition
	// Types has the Go type of each version.
	Types map[string]*types.TypeName
}

// Kinds lists the kinds of the roots with what their markers say. Hold the lock.
func (p *Program) Kinds() []Kind {
	var kinds []Kind
	// Only a CRD needs a storage version and the like, so such errors are left to CRDs.
	_ = p.guard(func() error {
		m := p.newCRDMaker(CRDOptions{})
		for _, k := range m.findKinds() {
			found := Kind{Types: map[string]*types.TypeName{}}
			for _, ident := range k.versions {
				m.parser.FlattenedSchemata[ident] = apiextensionsv1.JSONSchemaProps{}
				found.Types[m.parser.GroupVersions[ident.Package].Version] = ident.Package.Types.Scope().Lookup(ident.Name).(*types.TypeName)
			}
			if found.Object = m.assemble(k); found.Object != nil {
				kinds = append(kinds, found)
			}
		}
		return nil
	})
	return kinds
}

// kind has the types of a group and kind, sorted by package.
type kind struct {
	schema.GroupKind
	versions []crd.TypeIdent
}

// findKinds adds the roots that are API versions to the parser.
func (m *crdMaker) findKinds() []kind {
	var roots []*loader.Package
	var kinds []kind
	for _, root := range m.program.Roots {
		group, version := m.program.GroupVersion(root)
		var names []string
		isInternal := false
		for _, name := range root.Types.Scope().Names() {
			if object, ok := root.Types.Scope().Lookup(name).(*types.TypeName); ok && !IsGeneric(object.Type()) {
				has, isTagged := HasKindFields(object.Type())
				isInternal = isInternal || has && !isTagged
				// A type that is defined as another one joins a kind of its name, but starts none unless it is marked.
				if info := m.program.TypeInfo(object); has && isTagged && (info.Fields != nil || info.Markers.Get("kubebuilder:object:root") == true) {
					names = append(names, name)
				}
			}
		}
		if version == "" || isInternal && len(names) == 0 {
			continue
		}
		m.parser.NeedPackage(root)
		roots = append(roots, root)
		for _, name := range names {
			kinds = append(kinds, kind{GroupKind: schema.GroupKind{Group: group, Kind: name}})
		}
	}
	slices.SortFunc(kinds, func(a, b kind) int { return cmp.Compare(a.String(), b.String()) })
	kinds = slices.CompactFunc(kinds, func(a, b kind) bool { return a.GroupKind == b.GroupKind })
	for i, k := range kinds {
		for _, root := range roots {
			if ident := (crd.TypeIdent{Package: root, Name: k.Kind}); m.parser.Types[ident] != nil && m.parser.GroupVersions[root].Group == k.Group {
				kinds[i].versions = append(kinds[i].versions, ident)
			}
		}
	}
	return slices.DeleteFunc(kinds, func(k kind) bool { return len(k.versions) == 0 }) // +kubebuilder:skip
}

// assemble makes a CRD of a kind's flattened schemas. It returns nil if every version is skipped.
func (m *crdMaker) assemble(k kind) *apiextensionsv1.CustomResourceDefinition {
	// The parser would also take a version from any package that it has met through a field.
	all := m.parser.GroupVersions
	m.parser.GroupVersions = map[*loader.Package]schema.GroupVersion{}
	for _, ident := range k.versions {
		m.parser.GroupVersions[ident.Package] = all[ident.Package]
	}
	m.parser.NeedCRDFor(k.GroupKind, m.options.MaxDescLen)
	m.parser.GroupVersions = all
	object, found := m.parser.CustomResourceDefinitions[k.GroupKind]
	if !found {
		return nil
	}
	// Where versions disagree about the whole CRD, the parser lets a random one win. Here the stored one does.
	for _, wantStored := range []bool{false, true} {
		for _, ident := range k.versions {
			if values := m.parser.Types[ident].Markers; (values.Get("kubebuilder:storageversion") != nil) == wantStored {
				for _, value := range slices.Concat(values["kubebuilder:resource"], values["kubebuilder:metadata"]) {
					switch marker := value.(type) {
					case crdmarkers.Resource:
						_ = marker.ApplyToCRD(&object.Spec, "") // the parser has reported any error
					case crdmarkers.Metadata:
						_ = marker.ApplyToCRD(&object, "")
					}
				}
			}
		}
	}
	object.Name = object.Spec.Names.Plural + "." + k.Group
	return &object
}
