package client

import (
	"go/token"
	"regexp"
	"strings"

	"golang.org/x/mod/module"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
)

// typeName identifies a declared Go type.
type typeName struct{ path, name string }

func nameOf(n *goapi.Named) typeName { return typeName{n.Package.Path, n.Name} }

// parseTypeName reads "k8s.io/api/core/v1.Pod", or "Pod" in the package at home.
func parseTypeName(text, home string) (typeName, bool) {
	t := typeName{home, text}
	if dot := strings.LastIndexByte(text, '.'); dot >= 0 {
		t = typeName{text[:dot], text[dot+1:]}
		if !isImportPath(t.path) {
			return t, false
		}
	}
	return t, token.IsIdentifier(t.name) && token.IsExported(t.name)
}

func isImportPath(text string) bool { return module.CheckImportPath(text) == nil }

var versionName = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

// foreignPackage describes a package that is only imported. The alias of a version includes its group, as in corev1.
func foreignPackage(importPath string) *goapi.Package {
	elements := strings.Split(importPath, "/")
	alias := elements[len(elements)-1]
	if len(elements) > 1 && versionName.MatchString(alias) {
		alias = elements[len(elements)-2] + alias
	}
	if strings.HasPrefix(importPath, clientGoConfigurations) {
		alias += "apply"
	}
	return &goapi.Package{Path: importPath, Alias: gowriter.PackageName(alias)}
}

// foreignType is a use of a type that is known only by its name.
func foreignType(importPath, name string) *goapi.Type {
	return (&goapi.Named{Package: foreignPackage(importPath), Name: name}).Ref()
}
