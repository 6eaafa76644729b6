// Package model describes Kubernetes APIs without regard to their source or to any target language.
// Generators only read it. Users' templates see it through package view.
package model

import (
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// API is everything that one output is made from.
type API struct {
	// Packages are sorted by Path, and include the one at MetaPath.
	Packages []*Package
}

// MetaPath is the Path of the package that holds ObjectMeta, ListMeta and the other metav1 types in use.
const MetaPath = schema.MetaPath

// Meta returns the package at MetaPath.
func (a *API) Meta() *Package {
	for _, p := range a.Packages {
		if p.Path == MetaPath {
			return p
		}
	}
	return nil
}

// Resources lists the resources of all packages.
func (a *API) Resources() []*Resource {
	var all []*Resource
	for _, p := range a.Packages {
		all = append(all, p.Resources...)
	}
	return all
}

// Package is one version of one group, or a set of types that such versions share.
type Package struct {
	// Path identifies the package, and is a relative file path that is legal on every OS: "example.com/v1", "core/v1".
	Path string
	// Group is "" for the core group. Version is "" for a package that is no API version.
	Group, Version string
	Description    string
	// GoPath is the import path, when the package was read from Go.
	GoPath string
	// Imported means that the package was not asked for: it is here because others refer to its types.
	Imported bool
	// Resources are sorted by kind.
	Resources []*Resource
	// Decls hold each resource followed by the types it reaches first, then the rest.
	Decls []*Decl
}

// APIVersion is the package's apiVersion as manifests spell it.
func (p *Package) APIVersion() string { return schema.APIVersion(p.Group, p.Version) }

// Decl finds a declaration by its name.
func (p *Package) Decl(name string) *Decl {
	for _, d := range p.Decls {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// Resource is one served version of one kind.
type Resource struct {
	schema.Resource
	// Verbatim is set for a kind from a CRD, so that the CRD can be written again.
	Verbatim []Verbatim
	// ListName is the type name that is kept free for the kind's list. No Decl has it.
	ListName string
	// Required is what the schema itself requires at the top. Decl also requires apiVersion, kind and metadata.
	Required []string
	// Preferred marks the one version that stands for the kind when none is named.
	Preferred bool
	// StoredAs is the kind's storage version, if that is known and is another one. A filter may have left it out of
	// the API. If it is not served, it has no Decl.
	StoredAs *Resource
	// Decl is the type of a manifest.
	Decl *Decl
}

// Decl is a named type.
type Decl struct {
	// Name is an identifier that starts with an upper-case letter. Names and aliases are unique in their package.
	Name string
	// Aliases are the type's other names, sorted. A generator of code must make each of them work.
	Aliases []string
	// Coined are those of its names that come from what its uses have in common, and not from the naming rule in
	// docs/names.md. They can change when a use is added.
	Coined []string
	// Neutral is set if the uses have different names. It is the name that fits them all equally.
	Neutral string
	// Foremost is the name that the naming rule ranks first. It is set on a derived type, and need not be Name.
	Foremost string
	// Variants divide the uses of a derived type by their docs and names. See API.Split.
	Variants []*Variant
	// Whole is set in a split API, on a variant: it is the type that was divided, with only its Name and Package.
	Whole   *Decl
	Package *Package
	// Description of a derived type is the one that all its uses share, or else empty.
	Description string
	Deprecated  bool
	// Type is never a Ref to itself. An Object with fields is always the Type of a Decl, never inline.
	Type *Type
	// Derived means that the source had no name for this object or string enum, so crd2x made one.
	Derived bool
	// Source is the type's identity in Go or OpenAPI input: "k8s.io/api/core/v1.PodSpec", "io.k8s.api.core.v1.PodSpec".
	Source string
	// Known is the Kubernetes Go type that this is, by origin or by exact structure (fields, types, required, enums):
	// "k8s.io/apimachinery/pkg/apis/meta/v1.Condition". Other constraints may differ from that type's.
	// In a split API it is also set on any release of core's larger types.
	Known string
	// Resource is set on the type of a manifest.
	Resource *Resource
	// Root keeps the declaration in the model even when no resource reaches it.
	Root bool
	Pos  diag.Pos
}

// Verbatim is a part of a CRD's schema that the model leaves out, or says in another way.
type Verbatim struct {
	// Path leads from the resource, by names of fields and "[]".
	Path []string
	// Schema is the source's. It is nil for a field that only the model has.
	Schema *schema.Schema
	// Keywords are those of Schema that are meant. None means all, with the schemas below.
	Keywords []string
}
