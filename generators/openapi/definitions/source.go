// Package definitions writes what openapi-gen does: GetOpenAPIDefinitions, model names and the report of API rule violations.
package definitions

import (
	"slices"
	"strconv"
	"strings"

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
	anyAsks := slices.ContainsFunc(s.roots, func(root *goapi.Root) bool { return slices.ContainsFunc(root.Types, s.asks) })
	for _, root := range s.roots {
		objects := root.Objects()
		for _, t := range root.Types {
			if (s.asks(t) || !anyAsks && slices.Contains(objects, t.Name)) && filter.Selects(root.Group, root.Version, t.Name) {
				s.wanted = append(s.wanted, t)
			}
		}
	}
	for _, pkg := range s.Machinery {
		for _, t := range pkg.Types {
			if s.asks(t) {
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

// asks reports whether a type is a struct that its own or its package's tag selects.
func (s *Source) asks(t *goapi.Named) bool {
	if !isStruct(t) {
		return false
	}
	own := s.tagsAt(t.Pos)
	if s.packageTags[t.Package.Path].says("true") {
		return !own.says("false")
	}
	return own.says("true")
}

func (s *Source) isRoot(path string) bool {
	return slices.ContainsFunc(s.roots, func(root *goapi.Root) bool { return root.Path == path })
}

func (s *Source) tagsAt(pos diag.Pos) tags { return tagsOf(s.CommentAbove(pos)) }

// typeTags are those that a type hands to its fields. openapi-gen reads none outside its inputs, so a server that
// moves to crd2x would otherwise publish new enums and defaults.
func (s *Source) typeTags(t *goapi.Named) tags {
	isHome := func(pkg *goapi.Package) bool { return pkg.Path == t.Package.Path }
	if !s.isRoot(t.Package.Path) && !slices.ContainsFunc(s.Machinery, isHome) {
		return nil
	}
	return s.tagsAt(t.Pos)
}

// tags has the values of the comment lines +name=value, by name.
type tags map[string][]string

func tagsOf(lines []string) (found tags) {
	for _, line := range lines {
		if tag, ok := strings.CutPrefix(strings.Trim(line, " "), "+"); ok {
			if found == nil {
				found = tags{}
			}
			name, value, _ := strings.Cut(tag, "=")
			found[name] = append(found[name], value)
		}
	}
	return found
}

func (t tags) has(name string) bool { return len(t[name]) > 0 }

func (t tags) first(name string) string { return goapi.Markers(t).Get(name) }

// says reports whether +k8s:openapi-gen has a value.
func (t tags) says(value string) bool { return slices.Contains(t[goapi.OpenAPITag], value) }

func isStruct(t *goapi.Named) bool {
	return !t.IsAlias && t.Underlying != nil && t.Underlying.Form == goapi.Struct
}

// structOf returns the declared struct that a type names, or nil.
func structOf(t *goapi.Type) *goapi.Named {
	t = t.Unalias()
	if t.Form == goapi.Reference && isStruct(t.Named) {
		return t.Named
	}
	return nil
}

// pointee follows one pointer, if there is one.
func pointee(t *goapi.Type) *goapi.Type {
	t = t.Unalias()
	if t.Form == goapi.Pointer {
		return t.Elem.Unalias()
	}
	return t
}

// valueType follows pointers and names until it meets a declared struct or a type without a name.
func valueType(t *goapi.Type) *goapi.Type {
	const mostSteps = 100 // type P *P has no end
	for range mostSteps {
		switch {
		case t.Form == goapi.Pointer:
			t = t.Elem
		case t.Form == goapi.Reference && t.Named.Underlying != nil && !isStruct(t.Named):
			t = t.Named.Underlying
		default:
			return t
		}
	}
	return t
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = strconv.Quote(text)
	}
	return strings.Join(quoted, ", ")
}
