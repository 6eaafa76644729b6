package typegen

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/cycles"
	"github.com/crd2x/crd2x/internal/model/ident"
)

// builder holds what all packages share.
type builder struct {
	Request
	packages map[*model.Package]*pkg
	// importCycles and valueCycles know the packages that refer to each other, and the structs that require each other.
	importCycles cycles.Set[*model.Package]
	valueCycles  cycles.Set[*model.Decl]
	// standIns maps a declaration to the Kubernetes type that is used in its place, such as metav1.Condition.
	standIns map[*model.Decl]*goapi.Named
	// pending are the declarations that are needed, in the order in which they were found.
	pending []*declaration
	diags   diag.List
}

// pkg is a package under construction.
type pkg struct {
	*goapi.Package
	b      *builder
	source *model.Package
	names  ident.Scope
	byDecl map[*model.Decl]*declaration
	// declarations are in the order of the file. Until finish, they include those that nothing needs.
	declarations []*declaration
	emptyObject  *declaration
	losses       []loss
	overrides    overrides
}

func newBuilder(request Request) *builder {
	b := &builder{Request: request, packages: map[*model.Package]*pkg{}, standIns: findStandIns(request.API)}
	dirs := map[string]bool{}
	for _, source := range request.API.Packages {
		dir := folder(source.Path)
		for dirs[strings.ToLower(dir)] {
			dir += "_"
		}
		dirs[strings.ToLower(dir)] = true
		b.packages[source] = b.newPackage(source, dir)
	}
	b.importCycles, b.valueCycles = cycles.OfPackages(request.API), cycles.Find(cycles.Decls(request.API), requiredDecls)
	return b
}

func (b *builder) newPackage(source *model.Package, dir string) *pkg {
	p := &pkg{b: b, source: source, names: ident.Scope{}, byDecl: map[*model.Decl]*declaration{}, Package: &goapi.Package{
		Path: path.Join(b.ImportPath, dir), Dir: dir, Name: gowriter.PackageName(path.Base(dir)), Group: source.Group, Version: source.Version,
	}}
	if source.Version != "" {
		label, _, _ := strings.Cut(cmp.Or(source.Group, "core"), ".")
		p.Alias = gowriter.PackageName(label + source.Version)
	}
	p.declareAll()
	return p
}

var notInImportPath = regexp.MustCompile(`[^A-Za-z0-9._-]`)

// folder depends on the package's own path alone, so that it never moves when another group is added.
func folder(packagePath string) string {
	segments := strings.Split(packagePath, "/")
	for i, segment := range segments {
		segment = notInImportPath.ReplaceAllString(segment, "_")
		if strings.IndexAny(segment, "._-") == 0 { // the go command skips or refuses these
			segment = "x" + segment
		}
		if slices.Contains([]string{"internal", "testdata", "vendor"}, segment) {
			segment += "_"
		}
		segments[i] = segment
	}
	return strings.Join(segments, "/")
}

// defineAll defines what was asked for, and then whatever that turns out to need.
func (b *builder) defineAll() {
	for _, source := range b.API.Packages {
		for _, d := range b.packages[source].declarations {
			isRequested := !source.Imported && source.Path != model.MetaPath && (d.source.Derived || b.standIns[d.source] == nil)
			if isRequested || d.named.Kind != nil {
				d.need()
			}
		}
	}
	for i := 0; i < len(b.pending); i++ {
		b.pending[i].define()
	}
	b.pending = nil
}

// finish drops the declarations that nothing needs and orders the rest. It then adds the constants and markers, which
// depend on their names.
func (p *pkg) finish() {
	var needed []*declaration
	for _, d := range p.declarations {
		if d.needed {
			needed = append(append(needed, d), d.companions...)
		}
	}
	p.declarations = needed
	for _, d := range needed {
		if !d.isAlias && !d.isList {
			p.Types = append(p.Types, d.named)
		}
	}
	slices.SortFunc(p.Kinds, func(a, b *goapi.Kind) int { return cmp.Compare(a.Resource.Kind, b.Resource.Kind) })
	p.nameConstants()
	if p.regeneratesCRDs() {
		p.addDescriptions()
		p.addVerbatim()
		p.reportLosses()
	}
	p.source.DropVariants() // only the markers read them, and they are large
}

// declarationOf finds the declaration by which p refers to decl. Go allows no import cycles. So if two packages refer
// to each other, the one that sorts last imports the other, which gets its own copies of the types that it needs.
func (p *pkg) declarationOf(decl *model.Decl) *declaration {
	home := p.b.packages[decl.Package]
	switch {
	case home == p:
	case p.b.importCycles.Closes(home.source, p.source) && home.source.Path > p.source.Path:
		if p.byDecl[decl] == nil {
			p.declareCopy(decl, home)
		}
		home = p
	case p.b.ImportPath == "":
		p.b.diags.Add(diag.Errorf(p.b.Pos, "%s imports %s, but the output folder is in no Go module", p.Dir, home.Dir).As("no-go-module").
			Fix("run `go mod init` there or in a folder above it"))
	}
	return home.byDecl[decl].need()
}

// requiredDecls lists the types that a declaration would hold by value.
func requiredDecls(decl *model.Decl) []*model.Decl {
	if decl.Type.Kind == model.Ref {
		return []*model.Decl{decl.Type.Decl}
	}
	var required []*model.Decl
	for _, f := range decl.Type.Fields {
		if f.Type.Kind == model.Ref && f.MustWrite() && !isNullable(f.Type) {
			required = append(required, f.Type.Decl)
		}
	}
	return required
}
