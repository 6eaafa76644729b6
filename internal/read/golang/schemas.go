package golang

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/lists"
)

// converter turns Go types into schemas, as encoding/json reads and writes them. controller-tools applies the markers.
type converter struct {
	program           *Program
	packages          map[string]*schema.Package
	definitions       map[string]*schema.Definition
	packagesWithKinds map[*types.Package]bool
	// inCRD means that the types at hand end up in a CRD. Kubernetes' own kinds, and types that no kind reaches, do not.
	inCRD     bool
	instances int
	// locals are the types that are being described in place.
	locals []types.Type
	// opaqueStructs are the schemas of any value that stand for a struct with a marshaler.
	opaqueStructs     map[*schema.Schema]bool
	embeddedResources []*schema.Schema
	ownMarkers        map[*types.Package]*ownMarkers
}

// Schemas describes the kinds of the roots, the types of the roots that have no kind, and all that those reach.
// What is wrong with a type stays in its schema, for the outputs that reach it.
func (p *Program) Schemas() ([]*schema.Package, []*api.CRD) {
	c := &converter{
		program: p, packages: map[string]*schema.Package{}, definitions: map[string]*schema.Definition{},
		packagesWithKinds: map[*types.Package]bool{}, opaqueStructs: map[*schema.Schema]bool{}, ownMarkers: map[*types.Package]*ownMarkers{},
	}
	kinds := p.findKinds()
	c.inCRD = slices.ContainsFunc(kinds, func(k kind) bool { return !isBuiltIn(k.versions[0].object.Pkg()) })
	var crds []*api.CRD
	for _, k := range kinds {
		if crd := c.addKind(k); crd != nil {
			c.checkAgreement(k)
			crds = append(crds, crd)
		}
	}
	c.inCRD = false
	for _, root := range p.roots {
		if !c.packagesWithKinds[root.Types] {
			c.addPlainTypes(root, len(c.packagesWithKinds) > 0)
		}
	}
	c.keepEmbeddedMetadata()
	var all []*schema.Package
	for _, path := range slices.Sorted(maps.Keys(c.packages)) {
		all = append(all, c.packages[path])
	}
	return all, crds
}

// keepEmbeddedMetadata gives each embedded resource the whole of ObjectMeta, which the server keeps there.
func (c *converter) keepEmbeddedMetadata() {
	for _, s := range c.embeddedResources {
		for _, property := range c.resolved(s).Properties {
			if property.Name == "metadata" && property.Schema.Ref == schema.NestedObjectMeta {
				property.Schema.Ref = schema.ObjectMeta
			}
		}
	}
}

// addPlainTypes adds the types of a root that has no kinds. A pattern may also match code that is no API, so a struct
// counts only if it has a json tag. If other roots have kinds, the package also needs such a struct, or to be an API
// version.
func (c *converter) addPlainTypes(root *loader.Package, besideKinds bool) {
	var names []*types.TypeName
	hasTags := false
	loader.EachType(root, func(file *ast.File, _ *ast.GenDecl, spec *ast.TypeSpec) {
		name, ok := root.TypesInfo.Defs[spec.Name].(*types.TypeName)
		if !ok || !name.Exported() || isGeneric(name.Type()) || besideKinds && (ast.IsGenerated(file) || root.Name == "main") {
			return
		}
		hasTags = hasTags || isTagged(name.Type())
		if isTagged(name.Type()) || isPlainData(name.Type()) {
			names = append(names, name)
		}
	})
	if _, version := c.program.GroupVersion(root); hasTags || !besideKinds || versionName.MatchString(version) {
		for _, name := range names {
			if wellKnown(idOf(name)) == nil {
				c.define(name.Type(), name, name.Pkg()).Root = true
			}
		}
	}
}

// isPlainData reports whether a type is a scalar, or a list or map of scalars or tagged structs.
func isPlainData(t types.Type) bool {
	const maxDepth = 8 // type Tree []Tree has no end
	for range maxDepth {
		switch u := t.Underlying().(type) {
		case *types.Basic:
			return scalarType(u) != ""
		case *types.Chan:
			return false
		case interface{ Elem() types.Type }:
			t = u.Elem()
		default:
			return isTagged(t)
		}
	}
	return false
}

func (c *converter) packageOf(checked *types.Package) *schema.Package {
	path := checked.Path()
	if found := c.packages[path]; found != nil {
		return found
	}
	pkg := c.program.packages[path]
	p := &schema.Package{GoPath: path, Imported: !c.program.IsRoot(pkg)}
	c.packages[path] = p
	if path == schema.MetaV1 {
		p.Path = schema.MetaPath
		return p
	}
	p.Group, p.Version = c.program.GroupVersion(pkg)
	p.Path = schema.PackagePath(p.Group, p.Version)
	if p.Version == "" {
		p.Path = plainPath(path)
	}
	for _, file := range pkg.Syntax {
		if doc := Doc(file.Doc); !strings.Contains(doc, "Copyright") && !strings.Contains(doc, "SPDX-License") && !ast.IsGenerated(file) {
			p.Description = cmp.Or(p.Description, doc)
		}
	}
	return p
}

// plainPath is the Path of a package that is no API version. It has two parts at least, since the top folder of an
// output has files of the target's own.
func plainPath(importPath string) string {
	segments := strings.Split(importPath, "/")
	if len(segments) == 1 {
		segments = []string{"go", importPath}
	}
	return strings.Join(lists.Map(segments, schema.SafeSegment), "/")
}
