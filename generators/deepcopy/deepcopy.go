// Package deepcopy generates the DeepCopy methods of Go API types.
package deepcopy

import (
	"path"
	"slices"
	"strings"

	tools "sigs.k8s.io/controller-tools/pkg/deepcopy"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/gosource/deepcopy"
	"github.com/crd2x/crd2x/internal/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:        "deepcopy",
	AlsoKnownAs: []string{"object"},
	Summary:     "DeepCopy methods for Go API types",
	Example: `  crd2x deepcopy ./api/...
  crd2x deepcopy . --header hack/boilerplate.go.txt --check`,
	BesideSources: true,
	New:           func() target.Generator { return &options{} },
}

type options struct{}

func (*options) Generate(in *target.Input) (target.Result, diag.List) {
	if in.Go == nil {
		return target.Result{}, diag.List{diag.Errorf(in.Pos, "deepcopy needs Go packages as its input").
			Fix("name them, as in ./api/...; for CRDs, crd2x go writes the types with their methods")}
	}
	roots := chosen(in)
	files, diags := deepcopy.Generate(in.Go, roots, tools.Generator{})
	if len(files) == 0 && !diags.HasErrors() {
		diags.Add(diag.Warnf(in.Pos, "no type in the inputs asks for deepcopy methods").
			Fix("write // +kubebuilder:object:generate=true or // +k8s:deepcopy-gen=package above the package clause"))
	}
	result := target.Result{SourceDirs: slices.Clone(in.Go.Emptied)}
	for _, root := range roots {
		if gosource.IsWritable(root) {
			result.SourceDirs = append(result.SourceDirs, root.Dir)
		}
	}
	for _, file := range files {
		data, faults := renderFile(in.Templates, file)
		diags.Add(faults...)
		out := target.File{Path: file.Name, Data: data}
		switch {
		case !in.BesideSources:
			out.Path = path.Join(strings.TrimPrefix(strings.TrimPrefix(file.Package.PkgPath, commonPath(files)), "/"), file.Name)
		case gosource.IsWritable(file.Package):
			out.Dir = file.Package.Dir
			diags.Add(deepcopy.Rivals(in.Go, file)...)
		default:
			diags.Add(diag.Errorf(in.Pos, "%s is a dependency, so nothing can be written beside its sources", file.Package.PkgPath).
				Fix("leave it out of this output's inputs"))
		}
		result.Files = append(result.Files, out)
	}
	return result, diags
}

// chosen applies the filter to whole packages, since the methods of one type call those of the others.
func chosen(in *target.Input) []*loader.Package {
	in.Go.Lock()
	defer in.Go.Unlock()
	return slices.DeleteFunc(slices.Clone(in.Go.Roots), func(root *loader.Package) bool {
		group, version := in.Go.GroupVersion(root)
		return !slices.ContainsFunc(append(root.Types.Scope().Names(), ""), func(name string) bool { return in.Filter.Selects(group, version, name) })
	})
}

// commonPath is the longest import path at or above the packages of all files.
func commonPath(files []gosource.File) string {
	common := files[0].Package.PkgPath
	for _, file := range files {
		for common != "." && !strings.HasPrefix(file.Package.PkgPath+"/", common+"/") {
			common = path.Dir(common)
		}
	}
	return common
}
