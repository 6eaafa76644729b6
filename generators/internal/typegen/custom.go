package typegen

import (
	"go/token"
	"go/types"
	"path"
	"regexp"
	"strings"

	"golang.org/x/mod/module"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

// custom spells a type of the user's. Its schema is its own, so it gets no markers.
func (at place) custom(text string) spelling {
	p := at.owner.pkg
	t := p.parseType(text)
	if t == nil {
		p.b.diags.Add(diag.Errorf(p.b.Pos, "%q is not a Go type", text).As("invalid-custom-type").
			Fix("write an import path, a dot and a name, such as k8s.io/api/core/v1.PodSpec; put types for other languages under their own outputs"))
		t = anyJSON.Ref()
	}
	return spelling{goType: t, hasNil: t.Elem != nil || t.Name == "any"}
}

var versionElement = regexp.MustCompile(`^v\d+([a-z]+\d+)?$`)

// parseType reads IMPORT/PATH.Name, a predeclared type or a name in p, after any of *, [] and map[string].
// It returns nil for anything else.
func (p *pkg) parseType(text string) *goapi.Type {
	for prefix, wrap := range map[string]func(*goapi.Type) *goapi.Type{"*": goapi.PointerTo, "[]": goapi.SliceOf, "map[string]": goapi.MapOf} {
		if rest, ok := strings.CutPrefix(text, prefix); ok {
			if elem := p.parseType(rest); elem != nil {
				return wrap(elem)
			}
			return nil
		}
	}
	if text == "any" || text == "interface{}" {
		return goapi.BuiltinType("any")
	}
	if predeclared, ok := types.Universe.Lookup(text).(*types.TypeName); ok {
		if basic, ok := predeclared.Type().(*types.Basic); ok && basic.Info()&types.IsComplex == 0 {
			return goapi.BuiltinType(text)
		}
	}
	dot := strings.LastIndexByte(text, '.')
	name := text[dot+1:]
	if !token.IsIdentifier(name) || !token.IsExported(name) {
		return nil
	}
	if dot < 0 {
		return (&goapi.Named{Package: p.Package, Name: name}).Ref()
	}
	importPath := text[:dot]
	if module.CheckImportPath(importPath) != nil || !strings.Contains(importPath, "/") && importAlias.MatchString(importPath) {
		return nil
	}
	if known := originOf(text); known != nil {
		return known.Ref()
	}
	home := &goapi.Package{Path: importPath, Name: gowriter.PackageName(path.Base(importPath))}
	if versionElement.MatchString(home.Name) {
		home.Alias = gowriter.PackageName(path.Base(path.Dir(importPath)) + home.Name)
	}
	return (&goapi.Named{Package: home, Name: name}).Ref()
}

// importAlias tells an import's usual name, such as corev1, from an import path.
var importAlias = regexp.MustCompile(`^[a-z]*v\d+([a-z]+\d+)?$`)
