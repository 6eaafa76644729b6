package gowriter

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// Imports names the packages that one file may refer to. Render imports those that the file does refer to, so a
// generator can add all that its template might spell out. It is not safe for concurrent use.
type Imports struct {
	self  string
	names map[string]string // by import path
	taken map[string]bool
}

// NewImports starts the imports of a file in the package self. No import gets a reserved name: list there the
// variables and parameters that would hide one.
func NewImports(self string, reserved ...string) *Imports {
	im := &Imports{self: self, names: map[string]string{}, taken: map[string]bool{"init": true, "main": true}}
	for _, name := range reserved {
		im.taken[name] = true
	}
	return im
}

// Add returns the name by which the file knows a package. That is the wanted one, or the path's last element if
// wanted is "", unless the name is taken. So add first the packages that a template spells out.
func (im *Imports) Add(importPath, wanted string) string {
	if name, ok := im.names[importPath]; ok {
		return name
	}
	name := cmp.Or(wanted, PackageName(path.Base(importPath)))
	elements := strings.Split(importPath, "/")
	for length := 2; !im.isFree(name); length++ {
		if length <= len(elements) {
			name = PackageName(strings.Join(elements[len(elements)-length:], ""))
		} else {
			name += "pkg"
		}
	}
	im.names[importPath], im.taken[name] = name, true
	return name
}

func (im *Imports) isFree(name string) bool {
	return token.IsIdentifier(name) && !im.taken[name] && types.Universe.Lookup(name) == nil
}

// Qualify spells a name of a package as the file must.
func (im *Imports) Qualify(p *goapi.Package, name string) string {
	if p.Path == im.self {
		return name
	}
	return im.Add(p.Path, cmp.Or(p.Alias, p.Name)) + "." + name
}

// Type spells a type as the file must.
func (im *Imports) Type(t *goapi.Type) string { return Spell(t, im.Qualify) }

// declaration spells the imports whose names are used: the standard library first, and then the rest.
func (im *Imports) declaration(used map[string]bool) string {
	var standard, others strings.Builder
	for _, importPath := range slices.Sorted(maps.Keys(im.names)) {
		name := im.names[importPath]
		if !used[name] {
			continue
		}
		group := &others
		if root, _, _ := strings.Cut(importPath, "/"); !strings.Contains(root, ".") && !strings.HasPrefix(im.self, root+"/") {
			group = &standard
		}
		group.WriteString("\t")
		if name != path.Base(importPath) || !isNamedAfterFolder(importPath, group == &standard) {
			group.WriteString(name + " ")
		}
		group.WriteString(strconv.Quote(importPath) + "\n")
	}
	if standard.Len()+others.Len() == 0 {
		return ""
	}
	return "\nimport (\n" + strings.Trim(standard.String()+"\n"+others.String(), "\n") + "\n)\n"
}

// isNamedAfterFolder reports whether a package is known to have its folder's name. Others are imported by a name.
func isNamedAfterFolder(importPath string, standard bool) bool {
	return standard || strings.HasPrefix(importPath, "k8s.io/apimachinery/") || strings.HasPrefix(importPath, "k8s.io/client-go/")
}

// PackageName makes a package name of any text: its ASCII letters and digits, in lower case.
func PackageName(text string) string {
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(text))
	if !token.IsIdentifier(name) || name == "main" || name == "init" || name == "documentation" {
		return "x" + name
	}
	return name
}
