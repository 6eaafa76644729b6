package client

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model/lower"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// applyTree is a folder of apply configurations beside the sources, with the packages that it is made from.
type applyTree struct {
	folder string
	roots  []*goapi.Root
}

// generateBeside writes only apply configurations, for the packages and in the places that controller-gen would.
func (o *options) generateBeside(in *target.Input) (result target.Result, diags diag.List) {
	trees := map[string]*applyTree{} // by import path
	for _, p := range goRoots(in) {
		diags.Add(checkApplyMarkers(p)...)
		relative := outputPackage(p)
		importPath, folder := path.Join(p.Path, relative), filepath.Join(p.Folder, filepath.FromSlash(relative))
		faults := checkOutputPackage(in, p, importPath, folder)
		if len(faults) == 0 { // a package that has lost its marker may have stale files
			result.SourceDirs = append(result.SourceDirs, folder, filepath.Join(folder, "internal"), filepath.Join(folder, filepath.FromSlash(folderOf(p.Path))))
		}
		if p.Markers.Get(generateMarker) != "true" {
			continue
		}
		diags.Add(faults...)
		if trees[importPath] == nil {
			trees[importPath] = &applyTree{folder: folder}
		}
		trees[importPath].roots = append(trees[importPath].roots, p)
	}
	if len(trees) == 0 && in.ControllerGen == nil {
		diags.Add(diag.Errorf(in.Pos, "the client has no output folder, and no Go package asks for apply configurations beside it").
			Fix("give %s, or write // +%s=true above a package clause", in.Option("out", "DIR"), generateMarker).As("no-output-folder"))
	}
	if len(trees) == 0 || diags.HasErrors() {
		return target.Result{}, diags
	}
	in = withModel(in, &diags)
	for _, importPath := range slices.Sorted(maps.Keys(trees)) {
		if diags.HasErrors() {
			return target.Result{}, diags
		}
		a := &api{options: o, root: importPath, pos: in.Pos, in: in}
		result.Files = append(result.Files, a.generateTree(trees[importPath])...)
		diags.Add(a.diags...)
	}
	diags.Add(gowriter.MissingModules(in.Module, result.Files)...)
	return result, diags
}

func goRoots(in *target.Input) []*goapi.Root {
	if in.Snapshot.Go == nil {
		return nil
	}
	return in.Snapshot.Go.Roots
}

// outputPackage is the path from a package to its apply configurations.
func outputPackage(p *goapi.Root) string {
	text := p.Markers.Get(outputMarker)
	if unquoted, err := strconv.Unquote(text); err == nil {
		text = unquoted
	}
	return cmp.Or(text, applyPart)
}

func checkOutputPackage(in *target.Input, p *goapi.Root, importPath, folder string) diag.List {
	if !p.Writable {
		return diag.List{diag.Errorf(packagePos(p), "%s is a dependency, so its apply configurations cannot be written beside it", p.Path).
			Fix("leave it out of the inputs, or run `crd2x client` with an output folder").As("apply-output-package")}
	}
	leavesModule := isInModule(in, p.Folder) && !isInModule(in, folder)
	if !isImportPath(importPath) || isWithin(p.Path, importPath) || leavesModule {
		return diag.List{diag.Errorf(packagePos(p), "+%s=%s names no folder of its own in the module", outputMarker, outputPackage(p)).
			Fix("give a path from the package's folder, such as applyconfiguration or ../applyconfiguration").As("apply-output-package")}
	}
	return nil
}

func isInModule(in *target.Input, folder string) bool {
	if in.Module == nil {
		return false
	}
	goMod, err := filepath.Abs(in.Module.Pos.File)
	return err == nil && isWithin(filepath.ToSlash(folder), filepath.ToSlash(filepath.Dir(goMod)))
}

func isWithin(name, parent string) bool { return strings.HasPrefix(name+"/", parent+"/") }

// withModel builds the model if the input lacks it. `crd2x controller-gen` does not build it up front, since most of
// its runs generate no apply configurations.
func withModel(in *target.Input, diags *diag.List) *target.Input {
	if in.API != nil {
		return in
	}
	lowered, faults := lower.API(in.Snapshot.Packages)
	diags.Add(faults...)
	if !faults.HasErrors() {
		tailor.Apply(lowered, tailor.Rules{})
	}
	complete := *in
	complete.API = lowered
	return &complete
}

func (a *api) generateTree(tree *applyTree) []target.File {
	r := a.newGoReader(tree.roots)
	for _, p := range tree.roots {
		a.packages = append(a.packages, r.applyVersion(p))
	}
	if !slices.ContainsFunc(a.packages, (*version).hasApplyOnly) {
		return nil
	}
	a.ClientGo = newestClientGo
	if a.in.Module != nil {
		a.ClientGo = clientGoMinor(a.in.Module, &a.diags)
	}
	if !a.diags.HasErrors() {
		a.arrange()
		a.planBuilders()
	}
	if a.diags.HasErrors() {
		return nil
	}
	files := a.render()
	for i := range files {
		files[i].Dir = tree.folder
	}
	return files
}

// applyVersion reads a package that gets no client.
func (r *goReader) applyVersion(p *goapi.Root) *version {
	v := r.newVersion(p)
	for _, s := range p.Structs() {
		choice := applyChoiceOf(p, s)
		// controller-gen lets +genclient win over the marker, and code may use what it has written.
		isTagged := s.Markers.Has("genclient") && (choice != applyOff || r.in.ControllerGen != nil)
		if (choice == applyOn || isTagged) && r.in.Filter.Selects(p.Group, p.Version, s.Name) {
			r.addApplyOnly(v, p, s, r.resources[typeName{p.Path, s.Name}])
		}
	}
	r.checkGroup(v, p)
	return v
}
