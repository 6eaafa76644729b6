package defaulting

import (
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/generators/internal/importpath"
	"github.com/crd2x/crd2x/internal/api/goapi"
)

// claim returns a name that nothing else in the package has.
func (w *writer) claim(wanted string) string {
	name := wanted
	for n := 2; w.taken[name] || w.Declared[name]; n++ {
		name = wanted + strconv.Itoa(n)
	}
	w.taken[name] = true
	return name
}

func (w *writer) spell(t *goapi.Type) string { return gowriter.Spell(t, w.qualify) }

// qualify imports a version's package by the usual name, such as corev1.
func (w *writer) qualify(p *goapi.Package, name string) string {
	if p.Path != w.Package.Path && p.Alias == "" && importpath.EndsInVersion(p.Path) {
		w.imports.Add(p.Path, gowriter.PackageName(path.Base(path.Dir(p.Path))+path.Base(p.Path)))
	}
	return w.imports.Qualify(p, name)
}

// canUse reports whether the file may refer to a name of a package.
func (w *writer) canUse(p *goapi.Package, name string) bool {
	if p == nil || p.Path == w.Package.Path {
		return true
	}
	return token.IsExported(name) && importpath.CanImport(w.Package.Path, p.Path)
}

func (w *writer) canSpell(t *goapi.Type) bool {
	if t == nil {
		return true
	}
	isHidden := func(f *goapi.Field) bool { return !w.canSet(f) || !w.canSpell(f.Type) }
	return (t.Named == nil || w.canUse(t.Named.Package, t.Named.Name)) && w.canSpell(t.Key) && w.canSpell(t.Elem) &&
		!slices.ContainsFunc(t.Fields, isHidden) && !slices.ContainsFunc(t.Args, func(arg *goapi.Type) bool { return !w.canSpell(arg) })
}

func (w *writer) canSet(f *goapi.Field) bool {
	return token.IsExported(f.Name) || f.Name != "_" && f.Package != nil && f.Package.Path == w.Package.Path
}

// CouldDeclare reports whether a name is one that the file may have.
func CouldDeclare(name string) bool {
	return slices.ContainsFunc([]string{"RegisterDefaults", helperPrefix, pointerName, decodeName}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
