// Package deepcopy generates the DeepCopy methods of Go API types.
package deepcopy

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/crd2x/crd2x/generators/internal/deepcopy"
	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:        "deepcopy",
	AlsoKnownAs: []string{"object"},
	Summary:     "DeepCopy methods for Go API types",
	Example: `  crd2x deepcopy ./api/...
  crd2x deepcopy . --header hack/boilerplate.go.txt --check`,
	BesideSources: true,
	Reads:         target.GoOnly,
	New:           func() target.Generator { return &options{} },
}

type options struct{}

func (*options) Generate(in *target.Input) (target.Result, diag.List) {
	program := in.Snapshot.Go
	if program == nil {
		return target.Result{}, diag.List{diag.Errorf(in.Pos, "deepcopy needs Go packages as its input").As("needs-go-input").
			Fix("name them, as in ./api/...; for CRDs, crd2x go writes the types with their methods")}
	}
	result := target.Result{SourceDirs: slices.Clone(program.Emptied)}
	var files []packageFile
	var diags diag.List
	for _, file := range parallel.Map(selectedPackages(program, in.Filter), func(root *goapi.Root) packageFile { return render(root, in) }) {
		diags.Add(file.diags...)
		if file.root.Writable {
			result.SourceDirs = append(result.SourceDirs, file.root.Folder)
		}
		if len(file.view.Functions) > 0 {
			files = append(files, file)
		}
	}
	if len(files) == 0 && !diags.HasErrors() && in.ControllerGen == nil {
		diags.Add(diag.Warnf(in.Pos, "no type in the inputs asks for deepcopy methods").As("empty-output").
			Fix("write // +kubebuilder:object:generate=true or // +k8s:deepcopy-gen=package above the package clause"))
	}
	packages := lists.Map(files, func(file packageFile) string { return file.root.Path })
	for _, file := range files {
		out := target.File{Path: goapi.DeepCopyFileName, Data: file.data}
		switch {
		case !in.BesideSources && in.ControllerGen != nil:
		case !in.BesideSources:
			out.Path = path.Join(goapi.RelativeFolder(file.root.Path, packages), out.Path)
		case file.root.Writable:
			out.Dir = file.root.Folder
			diags.Add(file.duplicates()...)
		default:
			diags.Add(diag.Errorf(in.Pos, "%s is a dependency, so nothing can be written beside its sources", file.root.Path).As("read-only-package").
				Fix("leave it out of the inputs, or give the output a folder"))
		}
		result.Files = append(result.Files, out)
	}
	return result, diags
}

// selectedPackages applies the filter to whole packages, since the methods of one type call those of the others.
func selectedPackages(program *goapi.Program, filter tailor.Filter) []*goapi.Root {
	return slices.DeleteFunc(slices.Clone(program.Roots), func(root *goapi.Root) bool {
		version := ""
		if root.HasGroup {
			version = root.Version
		}
		selects := func(t *goapi.Named) bool { return filter.Selects(root.Group, version, t.Name) }
		return !filter.Selects(root.Group, version, "") && !slices.ContainsFunc(root.Types, selects)
	})
}

// packageFile is the file of one package. Its view has no functions if the package asks for none.
type packageFile struct {
	root  *goapi.Root
	view  deepcopy.File
	data  []byte
	diags diag.List
}

func render(root *goapi.Root, in *target.Input) packageFile {
	file := packageFile{root: root}
	file.view, file.diags = deepcopy.NewFile(root)
	if len(file.view.Functions) == 0 || file.diags.HasErrors() {
		return file
	}
	text, faults := in.Templates.Execute(goapi.DeepCopyFileName+".tmpl", root.Path, file.view)
	if !faults.HasErrors() {
		var formatted target.File
		formatted, faults = gowriter.Format(root.Path+"/"+goapi.DeepCopyFileName, text)
		file.data = formatted.Data
	}
	file.diags = slices.Concat(file.diags, faults, unmarkedObjects(root))
	return file
}

// duplicates reports the files under other names whose methods the new file would repeat.
func (f packageFile) duplicates() (diags diag.List) {
	isWritten := func(name string) bool {
		return slices.ContainsFunc(f.view.Functions, func(function deepcopy.Function) bool { return function.Type == name })
	}
	for _, old := range f.root.OldDeepCopy {
		if i := slices.IndexFunc(old.Types, isWritten); i >= 0 && filepath.Base(old.Path) != goapi.DeepCopyFileName {
			diags.Add(diag.Errorf(diag.File(old.Path), "this file has deepcopy methods of %s, which %s would declare again", old.Types[i], goapi.DeepCopyFileName).As("duplicate-deepcopy").
				Fix("delete it if an older generator wrote it"))
		}
	}
	return diags
}

// unmarkedObjects finds a kind or its list that will lack DeepCopyObject, without which no scheme or client takes it.
func unmarkedObjects(root *goapi.Root) (diags diag.List) {
	for _, kind := range root.Structs() {
		list := root.Type(kind.Name + "List")
		if !kind.Copying.Requested || list == nil || !kind.EmbedsMeta("TypeMeta") || !kind.EmbedsMeta("ObjectMeta") || list.Field("ListMeta") == nil {
			continue
		}
		for _, t := range []*goapi.Named{kind, list} {
			if t.Copying.Requested && !t.Copying.AsObject && !t.Markers.Has("kubebuilder:object:root") && !t.HasMethod("DeepCopyObject") {
				diags.Add(diag.Warnf(t.Pos, "%s gets no DeepCopyObject method, so no scheme or client can take it", t.Name).As("unmarked-object").
					Fix("mark it +kubebuilder:object:root=true"))
			}
		}
	}
	return diags
}
