package gosource

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
)

// CRDOptions are controller-gen's options of the same names, and one of crd2x's own.
type CRDOptions struct {
	IgnoreUnexportedFields, AllowDangerousTypes, GenerateEmbeddedObjectMeta bool
	// CutRecursion puts an open object where a type would contain itself. Without it that is an error.
	CutRecursion bool
	MaxDescLen   *int
	// Selects, if set, is asked about each version of each kind. A kind with none selected is skipped, faults and all.
	Selects func(group, version, kind string) bool
}

// CRD is a CRD with the way back to its Go source. Its functions are safe for concurrent use, with or without the lock.
// A path holds the property names from the root, with "[]" for items and map values.
type CRD struct {
	// Object is what controller-gen would marshal with omitToolVersion. The caller may change it.
	Object *apiextensionsv1.CustomResourceDefinition
	// Locate finds the marker that set a keyword, or else the field, or else the kind. The keyword may carry an index,
	// as in x-kubernetes-validations[2]. With an empty path it may also be additionalPrinterColumns[1], selectableFields[0],
	// subresources, names, scope, annotations or labels. An unknown version means the first.
	Locate func(version string, path []string, keyword string) diag.Pos
	// Imported reports whether the description at a path comes from outside the user's module and the roots.
	Imported func(version string, path []string) bool
	// CanMend means that the kind is in the user's module or workspace.
	CanMend bool
}

// CRDs makes the CRDs of the roots, sorted by kind and group. It takes the lock.
func (p *Program) CRDs(options CRDOptions) ([]CRD, diag.List) {
	p.Lock()
	defer p.Unlock()
	m := p.newCRDMaker(options)
	var kinds []kind
	diags := p.guard(func() error { kinds = m.findKinds(); return nil })

	var versions []crd.TypeIdent
	resolved := map[crd.TypeIdent]*apiextensionsv1.JSONSchemaProps{}
	kinds = slices.DeleteFunc(kinds, m.isUnselected)
	for _, k := range kinds {
		for _, ident := range k.versions {
			versions = append(versions, ident)
			diags.Add(m.guard(ident, func() { resolved[ident] = m.resolveReferences(ident) })...)
		}
	}
	if diags.Add(m.diags...); diags.HasErrors() {
		return nil, diags.Sorted()
	}
	// This step takes most of the time, and shares nothing between kinds.
	type merged struct {
		schema *apiextensionsv1.JSONSchemaProps
		faults errorList
	}
	for i, result := range parallel.Map(versions, func(ident crd.TypeIdent) (result merged) {
		result.schema = crd.FlattenEmbedded(resolved[ident], &result.faults)
		return result
	}) {
		m.parser.FlattenedSchemata[versions[i]] = *result.schema
		if len(result.faults) > 0 {
			diags.Add(m.explainConflicts(versions[i], result.faults)...)
		}
	}
	var crds []CRD
	for _, k := range kinds {
		diags.Add(m.guard(k.versions[0], func() {
			if object := m.assemble(k); object != nil {
				crd.FixTopLevelMetadata(*object)
				crds = append(crds, m.traceable(k, object))
			}
		})...)
	}
	return crds, diags.Sorted()
}

func (m *crdMaker) isUnselected(k kind) bool {
	selected := false
	for _, ident := range k.versions {
		selected = m.options.Selects == nil || m.options.Selects(k.Group, m.parser.GroupVersions[ident.Package].Version, k.Kind) || selected
	}
	return !selected
}

type errorList []error

func (l *errorList) AddError(err error) { *l = append(*l, err) }

type crdMaker struct {
	program   *Program
	options   CRDOptions
	parser    *crd.Parser
	flattener *crd.Flattener
	diags     diag.List
}

func (p *Program) newCRDMaker(options CRDOptions) *crdMaker {
	m := &crdMaker{program: p, options: options, parser: &crd.Parser{
		Collector: p.Collector, Checker: p.Checker, IgnoreUnexportedFields: options.IgnoreUnexportedFields,
		AllowDangerousTypes: options.AllowDangerousTypes, GenerateEmbeddedObjectMeta: options.GenerateEmbeddedObjectMeta,
	}}
	crd.AddKnownTypes(m.parser)
	expandGenerics(p, m.parser)
	m.flattener = m.newFlattener()
	return m
}

func (m *crdMaker) newFlattener() *crd.Flattener {
	return &crd.Flattener{Parser: m.parser, LookupReference: m.lookUp}
}

// lookUp resolves a reference, even to a package that is imported only by way of another.
func (m *crdMaker) lookUp(ref string, from *loader.Package) (crd.TypeIdent, error) {
	name, path, err := crd.RefParts(ref)
	if path == "" {
		return crd.TypeIdent{Package: from, Name: name}, err
	}
	pkg := m.program.Packages[path]
	if pkg == nil {
		return crd.TypeIdent{}, fmt.Errorf("the package %s of the type %s is not loaded", path, name)
	}
	return crd.TypeIdent{Package: pkg, Name: name}, nil
}

func (m *crdMaker) posOf(ident crd.TypeIdent) diag.Pos {
	return m.program.Pos(m.parser.Types[ident].RawSpec.Pos())
}

// guard puts the errors that come without a line at the kind that was being worked on.
func (m *crdMaker) guard(kind crd.TypeIdent, run func()) diag.List {
	diags := m.program.guard(func() error { run(); return nil })
	for i := range diags {
		if diags[i].Pos.Line == 0 {
			diags[i].Pos = m.posOf(kind)
		}
	}
	return diags
}

// resolveReferences returns a kind's schema with each reference replaced by its type.
func (m *crdMaker) resolveReferences(kind crd.TypeIdent) *apiextensionsv1.JSONSchemaProps {
	m.parser.NeedSchemaFor(kind)
	search := m.findCycles(kind)
	search.blameEntries()
	for ident := range search.reached {
		m.checkWireType(ident)
		m.checkQuotedFields(ident)
	}
	if len(search.cut) == 0 {
		return m.flattener.FlattenType(kind)
	}
	if !m.options.CutRecursion {
		m.diags.Add(search.cycles...)
		return nil
	}
	// Where a cycle is cut depends on where a kind enters it, so other kinds must not see these cuts.
	whole := m.parser.Schemata
	defer func() { m.parser.Schemata = whole }()
	m.parser.Schemata = maps.Clone(whole)
	maps.Copy(m.parser.Schemata, search.cut)
	return m.newFlattener().FlattenType(kind)
}

func (m *crdMaker) traceable(k kind, object *apiextensionsv1.CustomResourceDefinition) CRD {
	byVersion := map[string]crd.TypeIdent{}
	for _, ident := range k.versions {
		byVersion[m.parser.GroupVersions[ident.Package].Version] = ident
	}
	module := k.versions[0].Package.Module
	return CRD{
		Object: object, CanMend: module != nil && module.Main,
		Locate: func(version string, path []string, keyword string) diag.Pos {
			return m.program.Pos(m.locate(cmp.Or(byVersion[version], k.versions[0]), path, keyword))
		},
		Imported: func(version string, path []string) bool {
			return m.isImported(m.siteOf(cmp.Or(byVersion[version], k.versions[0]), path))
		},
	}
}
