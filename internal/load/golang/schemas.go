package golang

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/load/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// converter turns Go types into schemas. It walks go/types itself: the schemas of controller-tools have lost field order
// and constants, and exist only for what a CRD can hold. The markers are still applied by controller-tools.
type converter struct {
	program     *gosource.Program
	packages    map[string]*schema.Package
	definitions map[string]*schema.Definition
	instances   int
	// optionalByDefault remembers a marker of each package.
	optionalByDefault map[*types.Package]bool
	diags             diag.List
}

// Schemas describes the kinds of a program's roots, the types of the roots that have no kind, and all that those reach.
func Schemas(program *gosource.Program) ([]*schema.Package, diag.List) {
	program.Lock()
	defer program.Unlock()
	c := &converter{
		program: program, packages: map[string]*schema.Package{}, definitions: map[string]*schema.Definition{},
		optionalByDefault: map[*types.Package]bool{},
	}
	hasKinds := map[*types.Package]bool{}
	for _, kind := range program.Kinds() {
		for _, version := range kind.Object.Spec.Versions {
			name := kind.Types[version.Name]
			if hasKinds[name.Pkg()] = true; version.Served {
				c.addKind(name, kind.Object, version)
			}
		}
	}
	for _, root := range program.Roots {
		if !hasKinds[root.Types] {
			c.addPlainTypes(root, len(hasKinds) > 0)
		}
	}
	var all []*schema.Package
	for _, path := range slices.Sorted(maps.Keys(c.packages)) {
		all = append(all, c.packages[path])
	}
	return all, c.diags.Sorted()
}

func (c *converter) addKind(name *types.TypeName, crd *apiextensionsv1.CustomResourceDefinition, version apiextensionsv1.CustomResourceDefinitionVersion) {
	names, tags := crd.Spec.Names, c.program.TypeInfo(name).Markers
	isBuiltIn := strings.HasPrefix(name.Pkg().Path(), "k8s.io/api/")
	if isBuiltIn && tags.Get("genclient") == nil {
		return // the body of a subresource, such as Scale
	}
	r := &model.Resource{
		Group: crd.Spec.Group, Version: version.Name, Kind: names.Kind, ListKind: names.ListKind, Plural: names.Plural, Singular: names.Singular,
		ShortNames: names.ShortNames, Categories: names.Categories, Namespaced: crd.Spec.Scope != apiextensionsv1.ClusterScoped,
		Storage: version.Storage, Deprecated: version.Deprecated, Verbs: model.AllVerbs(), Pos: c.program.Pos(name.Pos()),
	}
	if version.DeprecationWarning != nil {
		r.DeprecationWarning = *version.DeprecationWarning
	}
	if subresources := version.Subresources; subresources != nil {
		r.Status = subresources.Status != nil
		if scale := subresources.Scale; scale != nil {
			r.Scale = &model.Scale{SpecReplicasPath: scale.SpecReplicasPath, StatusReplicasPath: scale.StatusReplicasPath}
			if scale.LabelSelectorPath != nil {
				r.Scale.LabelSelectorPath = *scale.LabelSelectorPath
			}
		}
	}
	for _, column := range version.AdditionalPrinterColumns {
		r.Columns = append(r.Columns, model.Column{
			Name: column.Name, Type: column.Type, Format: column.Format, Description: column.Description, JSONPath: column.JSONPath, Priority: int(column.Priority),
		})
	}
	for _, field := range version.SelectableFields {
		r.SelectableFields = append(r.SelectableFields, field.JSONPath)
	}
	if isBuiltIn {
		describeBuiltIn(r, name, tags)
	}
	c.define(name.Type(), name, name.Pkg()).Resource = r
}

// describeBuiltIn reads from client-gen's tags what a kind of Kubernetes' own offers, as it has no CRD to say so.
func describeBuiltIn(r *model.Resource, name *types.TypeName, tags markers.MarkerValues) {
	status, _, _ := types.LookupFieldOrMethod(name.Type(), false, nil, "Status")
	lists := func(tag, verb string) bool {
		verbs, _ := tags.Get("genclient:" + tag).(gosource.Tag)
		return slices.Contains(strings.Split(strings.ToLower(string(verbs)), ","), verb)
	}
	lacks := func(verb string) bool {
		return tags.Get("genclient:noVerbs") != nil || lists("skipVerbs", verb) || tags.Get("genclient:onlyVerbs") != nil && !lists("onlyVerbs", verb)
	}
	r.Verbs = slices.DeleteFunc(r.Verbs, lacks)
	r.Status = status != nil && tags.Get("genclient:noStatus") == nil && !lacks("updatestatus")
	if slices.ContainsFunc(tags["genclient:method"], func(tag any) bool { return strings.Contains(string(tag.(gosource.Tag)), "subresource=scale") }) {
		r.Scale = &model.Scale{}
	}
}

// addPlainTypes adds what a root without kinds has for the wire. A pattern may also match code that is no API, so a
// struct needs a json tag, and beside real kinds other types need such a struct in their package.
func (c *converter) addPlainTypes(root *loader.Package, besideKinds bool) {
	var names []*types.TypeName
	hasTags := false
	loader.EachType(root, func(file *ast.File, _ *ast.GenDecl, spec *ast.TypeSpec) {
		name, ok := root.TypesInfo.Defs[spec.Name].(*types.TypeName)
		if !ok || !name.Exported() || gosource.IsGeneric(name.Type()) || besideKinds && (ast.IsGenerated(file) || root.Name == "main") {
			return
		}
		_, isTagged := gosource.HasKindFields(name.Type())
		if hasTags = hasTags || isTagged; isTagged || isPlainData(name.Type()) {
			names = append(names, name)
		}
	})
	if _, version := c.program.GroupVersion(root); hasTags || !besideKinds || versionName.MatchString(version) {
		for _, name := range names {
			if wireSchema(idOf(name)) == nil {
				c.define(name.Type(), name, name.Pkg()).Root = true
			}
		}
	}
}

// isPlainData reports whether a type is a scalar, or a list or map of scalars or tagged structs.
func isPlainData(t types.Type) bool {
	for range 8 { // type Tree []Tree has no end
		switch u := t.Underlying().(type) {
		case *types.Basic:
			return gosource.ScalarType(u) != ""
		case *types.Chan:
			return false
		case interface{ Elem() types.Type }:
			t = u.Elem()
		default:
			_, isTagged := gosource.HasKindFields(t)
			return isTagged
		}
	}
	return false
}

func (c *converter) packageOf(checked *types.Package) *schema.Package {
	path := checked.Path()
	if found := c.packages[path]; found != nil {
		return found
	}
	pkg := c.program.Packages[path]
	p := &schema.Package{GoPath: path, Imported: !c.program.IsRoot(pkg)}
	c.packages[path] = p
	if path == schema.MetaV1 {
		p.Path = model.MetaPath
		return p
	}
	p.Group, p.Version = c.program.GroupVersion(pkg)
	if p.Path = model.PackagePath(p.Group, p.Version); p.Version == "" {
		p.Path = plainPath(path)
	}
	for _, file := range pkg.Syntax {
		if doc := gosource.Doc(file.Doc); !strings.Contains(doc, "Copyright") && !strings.Contains(doc, "SPDX-License") && !ast.IsGenerated(file) {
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
	for i, segment := range segments {
		segments[i] = model.SafeSegment(segment)
	}
	return strings.Join(segments, "/")
}
