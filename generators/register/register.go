// Package register generates the scheme registration of Go API packages, as register-gen does.
package register

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:    "register",
	Summary: "AddToScheme, for Go API packages that have none",
	Example: `  crd2x register ./api/...
  crd2x register ./api/... --check`,
	BesideSources: true,
	Reads:         target.GoOnly,
	New:           func() target.Generator { return &options{} },
}

type options struct{}

// registration is the data of the template.
type registration struct {
	Name, Group, Version string
	Objects              []string
	source               *goapi.Root
}

// Lacks reports whether the package has yet to declare a name.
func (r registration) Lacks(name string) bool { return !r.source.Declared[name] }

func (*options) Generate(in *target.Input) (target.Result, diag.List) {
	var result target.Result
	if in.Snapshot.Go == nil {
		return result, diag.List{diag.Errorf(in.Pos, "the register target needs Go packages, and the inputs have none").As("needs-go-input").
			Fix("name packages, such as ./api/...; the types that `crd2x go` makes from CRDs register themselves")}
	}
	var diags diag.List
	result.SourceDirs = slices.Clone(in.Snapshot.Go.Emptied)
	var packages []string // the import path of each file
	foundKinds := false
	for _, p := range in.Snapshot.Go.Roots {
		result.SourceDirs = append(result.SourceDirs, p.Folder)
		objects := selected(p, in)
		foundKinds = foundKinds || len(objects) > 0
		if len(objects) == 0 || p.Declared["AddToScheme"] {
			continue
		}
		if faults := check(p, p.Struct(objects[0]).Pos, in); faults.HasErrors() {
			diags.Add(faults...)
			continue
		}
		file, faults := render(p, objects, in)
		result.Files = append(result.Files, file)
		packages = append(packages, p.Path)
		diags.Add(faults...)
	}
	if !in.BesideSources {
		for i, importPath := range packages {
			result.Files[i].Path = path.Join(goapi.RelativeFolder(importPath, packages), result.Files[i].Path)
		}
	}
	if !foundKinds {
		diags.Add(diag.Errorf(in.Pos, "the inputs have no kind to register").As("no-kinds").
			Fix("mark each kind with +kubebuilder:object:root=true or +genclient"))
	}
	return result, diags
}

// selected lists the package's objects. A list goes with its kind.
func selected(p *goapi.Root, in *target.Input) []string {
	return slices.DeleteFunc(p.Objects(), func(name string) bool {
		if kind, ok := strings.CutSuffix(name, "List"); ok && p.Struct(name).EmbedsMeta("ListMeta") && p.Struct(kind) != nil {
			name = kind
		}
		return !in.Filter.Selects(p.Group, p.Version, name)
	})
}

func check(p *goapi.Root, pos diag.Pos, in *target.Input) diag.List {
	switch {
	case !p.HasGroup:
		return diag.List{diag.Errorf(pos, "package %s has kinds but no API group", p.Name).As("no-group").Fix("put // +groupName=GROUP above the package clause")}
	case p.Declared["SchemeBuilder"] || p.Declared["localSchemeBuilder"]:
		return diag.List{diag.Errorf(pos, "package %s has a scheme builder of its own, but no AddToScheme", p.Name).As("own-scheme-builder").
			Fix("add `var AddToScheme = SchemeBuilder.AddToScheme`, or remove the builder")}
	case in.BesideSources && !p.InMainModule:
		return diag.List{diag.Errorf(pos, "%s is not in your module, so nothing can be written beside it", p.Path).As("read-only-package").Fix("leave it out of the inputs")}
	}
	return nil
}

func render(p *goapi.Root, objects []string, in *target.Input) (target.File, diag.List) {
	imports := gowriter.NewImports(p.Path)
	imports.Add(schema.MetaV1, "metav1")
	imports.Add("k8s.io/apimachinery/pkg/runtime", "")
	imports.Add("k8s.io/apimachinery/pkg/runtime/schema", "")
	// An earlier registration is replaced whatever its name, since two would not compile.
	name := cmp.Or(p.HiddenFile("register"), "zz_generated.register.go")
	file, diags := gowriter.Render(in.Templates, "register.go.tmpl", name, registration{p.Name, p.Group, p.Version, objects, p}, imports)
	if in.BesideSources {
		file.Dir = p.Folder
	}
	return file, diags
}
