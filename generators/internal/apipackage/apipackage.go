// Package apipackage reads what a hand-written Go package says about itself as one version of an API group.
package apipackage

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
)

// MetaPath is the import path of TypeMeta, ObjectMeta and ListMeta.
const MetaPath = "k8s.io/apimachinery/pkg/apis/meta/v1"

// Package is a root of a Go program, with its markers.
type Package struct {
	*loader.Package
	// HasGroup tells the core group, whose name is "", from a package without +groupName.
	HasGroup       bool
	Group, Version string
	// GroupGoName is the value of +groupGoName, or "".
	GroupGoName string
	// Structs are the exported struct types that are neither aliases nor generic, sorted by name.
	Structs []*Struct
	// Declarations are all type declarations.
	Declarations []*markers.TypeInfo
}

// Struct is a declared struct type.
type Struct struct {
	*markers.TypeInfo
	Type *types.Named
	Pos  diag.Pos
}

// Read reads all roots. The caller holds the program's lock.
func Read(program *gosource.Program) ([]*Package, diag.List) {
	var packages []*Package
	var diags diag.List
	for _, root := range program.Roots {
		p := &Package{Package: root, Version: root.Name}
		values, err := markers.PackageMarkers(program.Collector, root)
		if err == nil {
			err = markers.EachType(program.Collector, root, func(info *markers.TypeInfo) { p.add(program, info) })
		}
		if err != nil {
			diags.Add(diag.Errorf(diag.File(root.Dir), "cannot read the markers: %v", err).Fix("mend them"))
		}
		p.Group, p.HasGroup = values.Get("groupName").(string)
		if version, ok := values.Get("versionName").(string); ok {
			p.Version = version
		}
		p.GroupGoName, _ = Tag(values, "groupGoName")
		slices.SortFunc(p.Structs, func(a, b *Struct) int { return strings.Compare(a.Name, b.Name) })
		packages = append(packages, p)
	}
	return packages, diags
}

func (p *Package) add(program *gosource.Program, info *markers.TypeInfo) {
	p.Declarations = append(p.Declarations, info)
	object := p.Types.Scope().Lookup(info.Name)
	if object == nil || !object.Exported() {
		return
	}
	if named, ok := object.Type().(*types.Named); ok && named.Obj() == object && named.TypeParams() == nil {
		if _, ok := named.Underlying().(*types.Struct); ok {
			p.Structs = append(p.Structs, &Struct{TypeInfo: info, Type: named, Pos: program.Pos(object.Pos())})
		}
	}
}

// Tag returns the value of one of code-generator's tags, and whether it is there.
func Tag(values markers.MarkerValues, name string) (string, bool) {
	tag, ok := values.Get(name).(gosource.Tag)
	return strings.TrimSpace(string(tag)), ok
}

// Struct finds a struct by its name.
func (p *Package) Struct(name string) *Struct {
	if i, ok := slices.BinarySearchFunc(p.Structs, name, func(s *Struct, name string) int { return strings.Compare(s.Name, name) }); ok {
		return p.Structs[i]
	}
	return nil
}

// Declares reports whether the package's hand-written files declare a name.
func (p *Package) Declares(name string) bool { return p.Types.Scope().Lookup(name) != nil }

// HiddenFile returns the name of a generated file, hidden from loading by its build tag, whose name holds a word.
func (p *Package) HiddenFile(word string) string {
	for _, file := range slices.Sorted(slices.Values(p.IgnoredFiles)) {
		if name := filepath.Base(file); strings.Contains(name, "generated") && strings.Contains(name, word) {
			return name
		}
	}
	return ""
}

// ExtendsSchemeBuilder reports whether the package adds more than its types to a scheme, such as defaults or conversions.
func (p *Package) ExtendsSchemeBuilder() bool {
	for _, file := range p.Syntax {
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.SelectorExpr); ok && call.Sel.Name == "Register" {
				if builder, ok := call.X.(*ast.Ident); ok && (builder.Name == "SchemeBuilder" || builder.Name == "localSchemeBuilder") {
					return true
				}
			}
		}
	}
	return p.HiddenFile("conversion") != ""
}

// Objects names the types that belong in a scheme: kinds, their lists, and others that are a runtime.Object.
func (p *Package) Objects() []string {
	var names []string
	for _, s := range p.Structs {
		item, isList := strings.CutSuffix(s.Name, "List")
		if s.Embeds("TypeMeta") && (s.IsObject() || isList && p.Struct(item) != nil && p.Struct(item).IsObject()) {
			names = append(names, s.Name)
		}
	}
	return names
}

// IsObject reports whether the struct is a runtime.Object, or will be one once its deepcopy is generated.
func (s *Struct) IsObject() bool {
	if s.Markers.Get("genclient") != nil || s.Markers.Get("k8s:deepcopy-gen:interfaces") != nil || s.IsRoot() {
		return true
	}
	method, _, _ := types.LookupFieldOrMethod(s.Type, true, nil, "DeepCopyObject")
	return method != nil
}

// IsRoot reports whether the struct is marked +kubebuilder:object:root=true.
func (s *Struct) IsRoot() bool {
	root, _ := s.Markers.Get("kubebuilder:object:root").(bool)
	return root
}

// Field returns the type of a field, which may be a promoted one, or nil.
func (s *Struct) Field(name string) types.Type {
	object, _, _ := types.LookupFieldOrMethod(s.Type, true, nil, name)
	if field, ok := object.(*types.Var); ok {
		return field.Type()
	}
	return nil
}

// Embeds reports whether the struct embeds one of metav1's types.
func (s *Struct) Embeds(name string) bool {
	object, _, _ := types.LookupFieldOrMethod(s.Type, true, nil, name)
	field, ok := object.(*types.Var)
	return ok && field.Embedded() && types.TypeString(types.Unalias(field.Type()), nil) == MetaPath+"."+name
}
