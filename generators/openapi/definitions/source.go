// Package definitions writes what openapi-gen does: GetOpenAPIDefinitions, model names and the report of API rule violations.
package definitions

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model/tailor"
)

// Source is the Go types with their comments.
type Source struct {
	*goapi.OpenAPI
	roots []*goapi.Root
	// wanted are the structs that get a definition whether or not another refers to them.
	wanted []*goapi.Named
	// packageTags is by import path.
	packageTags map[string]tags
}

// NewSource picks the types that ask for a definition. If none in the inputs does, it picks their kinds and lists.
func NewSource(snapshot *api.Snapshot, filter tailor.Filter) *Source {
	s := &Source{OpenAPI: snapshot.OpenAPI, roots: snapshot.Go.Roots, packageTags: map[string]tags{}}
	for path, lines := range s.PackageComments {
		s.packageTags[path] = tagsOf(lines)
	}
	anySelected := slices.ContainsFunc(s.roots, func(root *goapi.Root) bool { return slices.ContainsFunc(root.Types, s.isSelected) })
	for _, root := range s.roots {
		objects := root.Objects()
		for _, t := range root.Types {
			if (s.isSelected(t) || !anySelected && slices.Contains(objects, t.Name)) && filter.Selects(root.Group, root.Version, t.Name) {
				s.wanted = append(s.wanted, t)
			}
		}
	}
	for _, pkg := range s.Machinery {
		for _, t := range pkg.Types {
			if s.isSelected(t) {
				s.wanted = append(s.wanted, t)
			}
		}
	}
	return s
}

// Misplaced warns of the package tags that are not in doc.go, which is the only file where openapi-gen reads them.
func (s *Source) Misplaced() (diags diag.List) {
	for _, root := range s.roots {
		for _, tag := range slices.Concat(root.Tags.Named(goapi.OpenAPITag), root.Tags.Named(modelPackageTag)) {
			if root.Writable && !s.packageTags[root.Path].has(tag.Name) {
				diags.Add(diag.Warnf(tag.Pos, "+%s has no effect on a package outside its doc.go", tag.Name).As("misplaced-marker").Fix("move it to doc.go, above the package clause"))
			}
		}
	}
	return diags
}

// isSelected reports whether a type is a struct that its own or its package's tag selects.
func (s *Source) isSelected(t *goapi.Named) bool {
	if !isStruct(t) {
		return false
	}
	own := s.tagsAt(t.Pos)
	if s.packageTags[t.Package.Path].hasOpenAPITag("true") {
		return !own.hasOpenAPITag("false")
	}
	return own.hasOpenAPITag("true")
}

func (s *Source) isRoot(path string) bool {
	return slices.ContainsFunc(s.roots, func(root *goapi.Root) bool { return root.Path == path })
}

func (s *Source) tagsAt(pos diag.Pos) tags { return tagsOf(s.CommentAbove(pos)) }

// typeTags returns the tags of a type that apply to fields of that type, such as +enum and +default. Like openapi-gen,
// it ignores types outside the inputs, so that a server that moves to crd2x publishes no new enums or defaults.
func (s *Source) typeTags(t *goapi.Named) tags {
	isOwnPackage := func(pkg *goapi.Package) bool { return pkg.Path == t.Package.Path }
	if !s.isRoot(t.Package.Path) && !slices.ContainsFunc(s.Machinery, isOwnPackage) {
		return nil
	}
	return s.tagsAt(t.Pos)
}
