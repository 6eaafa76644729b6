// Package api holds the snapshot in which loading ends. Generators and checks are functions of it.
package api

import (
	"sync"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// Snapshot is all that the inputs of one output say. Nothing changes it, so outputs share its parts without a lock.
type Snapshot struct {
	// Packages have every version of every kind, served or not, and the types that those reach.
	Packages []*schema.Package
	// CRDs are those of the files, sorted by group and kind, and then those of the Go types, sorted by kind and group.
	CRDs []*CRD
	// Go is nil unless the inputs hold Go packages.
	Go *goapi.Program
	// GoSource answers Wants.Lint. It is nil unless the inputs hold Go packages.
	GoSource *goapi.Source
	// GoCode answers Wants.GoCode. It is nil unless the inputs hold Go packages.
	GoCode *goapi.Code
	// OpenAPI answers Wants.OpenAPI. It is nil unless the inputs hold Go packages.
	OpenAPI *goapi.OpenAPI
	// Warnings are those of loading, under Wants.Lint.
	Warnings diag.List
	// Ignores are the comments that switch warnings off.
	Ignores []diag.Ignore
	// Roles and Webhooks are what the markers of Go packages declare.
	Roles, Webhooks Objects
	// PatchedCRDs answer Wants.SchemaPatch.
	PatchedCRDs []PatchedCRD
	// Files are the OS paths of the files that were read, and Dirs those of the folders that were searched.
	Files, Dirs []string

	index       sync.Once
	definitions map[string]*schema.Definition
}

// Wants are the options of an output that decide what loading puts in its snapshot.
type Wants struct {
	// Manifests asks for CRD.Manifest. Decoding it doubles the time and memory that reading a CRD file takes.
	Manifests bool
	// Lint asks for Snapshot.GoSource, and has the warnings of loading kept in the snapshot instead of returned.
	Lint bool
	// GoCode asks for Snapshot.GoCode, with Peers in it.
	GoCode bool
	Peers  Peers
	// OpenAPI asks for Snapshot.OpenAPI.
	OpenAPI bool
	// RoleName names the role of the RBAC markers that name none. If it is "", there are no Roles.
	RoleName string
	// SchemaPatch is nil unless the output is controller-gen's schemapatch.
	SchemaPatch *SchemaPatch
}

// Peers names Go packages that are needed whether or not they are among the inputs.
type Peers struct {
	// Tags are the names of the package tags whose values are import paths, and Paths are further import paths.
	Tags, Paths []string
}

// SchemaPatch has the options of controller-gen's schemapatch.
type SchemaPatch struct {
	Manifests                  string `key:"manifests" path:"true"`
	MaxDescLen                 *int   `key:"maxDescLen"`
	GenerateEmbeddedObjectMeta *bool  `key:"generateEmbeddedObjectMeta"`
}

// PatchedCRD is a CRD file with its schemas replaced, and its comments and layout kept.
type PatchedCRD struct {
	Name string
	Text []byte
	// Manifest is nil if the text is no CRD that the server can read.
	Manifest *Manifest
	Faults   diag.List
}

// Objects are Kubernetes objects that markers declare. Their Faults count only for an output that writes them.
type Objects struct {
	Items  []Object
	Faults diag.List
}

// Object is one Kubernetes object.
type Object struct {
	Kind, Name, Namespace string
	JSON                  []byte
}

// WithoutSchemas returns a snapshot with the same facts that keeps no schema in memory.
func (s *Snapshot) WithoutSchemas() *Snapshot {
	light := &Snapshot{Go: s.Go, GoCode: s.GoCode, Ignores: s.Ignores, Roles: s.Roles, Webhooks: s.Webhooks, Files: s.Files, Dirs: s.Dirs}
	for _, crd := range s.CRDs {
		facts := *crd
		facts.Versions, facts.Manifest = nil, nil
		for _, version := range crd.Versions {
			if !version.Resource.Unserved || crd.FromGo { // the model has nothing of a version that is not served
				version = &schema.Definition{ID: version.ID, Name: version.Name, Resource: version.Resource}
			}
			facts.Versions = append(facts.Versions, version)
		}
		light.CRDs = append(light.CRDs, &facts)
	}
	return light
}

// Definition finds a definition by its ID. A definition from the inputs takes precedence over a built-in metadata type.
func (s *Snapshot) Definition(id string) *schema.Definition {
	s.index.Do(func() {
		s.definitions = map[string]*schema.Definition{}
		for _, p := range append([]*schema.Package{schema.MetaPackage()}, s.Packages...) {
			for _, d := range p.Definitions {
				if d.ID != "" {
					s.definitions[d.ID] = d
				}
			}
		}
	})
	return s.definitions[id]
}
