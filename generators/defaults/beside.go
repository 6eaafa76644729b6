package defaults

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crd2x/crd2x/generators/internal/defaulting"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// inputTag names the package that has the types, if that is not the one which gets the functions.
const inputTag = defaulting.Tag + "-input"

func (o *options) generateBeside(in *target.Input) (result target.Result, diags diag.List) {
	code := in.Snapshot.GoCode
	if code == nil {
		return result, diag.List{diag.Errorf(in.Pos, "the inputs have no Go packages to write the defaults beside").As("no-output-folder").
			Fix("name the folder of the go output with %s", in.Option("out", "DIR"))}
	}
	result.SourceDirs = slices.Clone(in.Snapshot.Go.Emptied)
	for _, root := range code.Roots {
		types := root
		if paths := root.Tags.Words(inputTag); len(paths) > 0 && code.Peers[paths[0]] != nil {
			types = code.Peers[paths[0]]
		}
		if !isSelected(in, types) {
			continue
		}
		if root.Writable {
			result.SourceDirs = append(result.SourceDirs, root.Folder)
		}
		if root.Tags.Is(defaulting.Tag, "false") {
			continue
		}
		request := defaulting.Request{
			Package: root.Package, Declared: declared(root, code), Objects: objects(root, types), Checked: types.Types,
			ByHand: defaulting.Index(o.funcs(root, code)), Tagged: root.Tags.Has(defaulting.Tag),
		}
		file, faults := defaulting.Render(request, in.Templates)
		diags.Add(faults...)
		switch {
		case file.Data == nil:
		case root.Writable:
			file.Dir, file.Path = root.Folder, cmp.Or(root.HiddenFile("default"), file.Path)
			result.Files = append(result.Files, file)
		case request.Tagged:
			diags.Add(diag.Errorf(in.Pos, "%s is a dependency, so nothing can be written beside its sources", root.Path).As("read-only-package").
				Fix("leave it out of the inputs, and write +%s=%s in a package of your own", inputTag, root.Path))
		}
	}
	if len(result.Files) == 0 && !diags.HasErrors() {
		diags.Add(diag.Warnf(in.Pos, "no kind in the inputs has defaults").As("empty-output").
			Fix("mark a field +kubebuilder:default=VALUE, or write // +%s=TypeMeta above the package clause", defaulting.Tag))
	}
	return result, diags
}

// isSelected applies the filter to whole packages, since one RegisterDefaults covers all of a package's kinds.
func isSelected(in *target.Input, root *goapi.Root) bool {
	selects := func(t *goapi.Named) bool { return in.Filter.Selects(root.Group, root.Version, t.Name) }
	return in.Filter.Selects(root.Group, root.Version, "") || slices.ContainsFunc(root.Types, selects)
}

// declared returns the names that a package declares, without those of the generated file that is about to be replaced.
func declared(root *goapi.Root, code *goapi.Code) map[string]bool {
	names := maps.Clone(root.Declared)
	maps.DeleteFunc(names, func(name string, _ bool) bool {
		return defaulting.CouldDeclare(name) && code.Func(root.Path, name) == nil
	})
	return names
}

// objects picks the types that get a SetObjectDefaults function. With +k8s:defaulter-gen=TypeMeta on the package, those
// are the types with a field of that name. Without it, they are the kinds and their lists. A type's own tag overrides
// both.
func objects(root, types *goapi.Root) (chosen []defaulting.Object) {
	fieldNames, kinds := root.Tags.Words(defaulting.Tag), types.Objects()
	for _, t := range types.Types {
		if !t.IsExported() || t.IsAlias || t.Underlying == nil || t.Tags.Is(defaulting.Tag, "false") {
			continue
		}
		isKind := slices.Contains(kinds, t.Name)
		hasField := slices.ContainsFunc(t.Underlying.Fields, func(f *goapi.Field) bool { return slices.Contains(fieldNames, f.Name) })
		if hasField || isKind && len(fieldNames) == 0 || t.Tags.Is(defaulting.Tag, "true") {
			chosen = append(chosen, defaulting.Object{Named: t, InScheme: isKind || t.IsObject()})
		}
	}
	return chosen
}

// funcs lists a package's own functions, and then those of the other inputs and the extra peers that it can import.
func (o *options) funcs(root *goapi.Root, code *goapi.Code) []*goapi.Func {
	funcs := slices.Clone(code.Funcs[root.Path])
	for _, importPath := range slices.Sorted(maps.Keys(code.Peers)) {
		other := code.Peers[importPath]
		isInput := slices.ContainsFunc(code.Roots, func(r *goapi.Root) bool { return r.Path == importPath })
		if importPath != root.Path && (isInput || slices.Contains(o.ExtraPeers, importPath)) && other.Name != "main" && !imports(other, root.Path, code, map[string]bool{}) {
			funcs = append(funcs, code.Funcs[importPath]...)
		}
	}
	return funcs
}

// imports reports whether a package imports another, itself or through those that are loaded.
func imports(from *goapi.Root, importPath string, code *goapi.Code, seen map[string]bool) bool {
	if from == nil || seen[from.Path] {
		return false
	}
	seen[from.Path] = true
	for imported := range from.Imports {
		if imported == importPath || imports(code.Peers[imported], importPath, code, seen) {
			return true
		}
	}
	return false
}
