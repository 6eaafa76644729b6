package conversion

import (
	"path"
	"slices"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// The files beside that of the conversion functions.
const (
	hubFile       = "zz_generated.hub.go"
	keptFile      = "zz_generated.kept.go"
	roundTripFile = "zz_generated.roundtrip_test.go"
)

func isHubFile(name string) bool { return name == hubFile || name == keptFile || name == roundTripFile }

// hubView is the data of those files' templates.
type hubView struct {
	Name   string
	Hubs   []string
	Spokes []spokeView
	// RawTypes are the types that hold raw JSON. The round-trip test must fill them with valid JSON, not random bytes.
	RawTypes []string
}

type spokeView struct {
	// Hub is the hub's type as the file spells it.
	Name, Version, Hub, HubVersion string
	// To and From are the functions that ConvertTo and ConvertFrom call, or "" for a method that is written by hand.
	To, From string
	Keeps    bool
	Kept     []keptView
}

// importsOf lists the packages that a file's template spells out, by their names there.
func importsOf(file string) map[string]string {
	const machinery = "k8s.io/apimachinery/pkg/"
	paths := map[string][]string{
		hubFile:       {"fmt", controllerRuntime + "/pkg/conversion"},
		keptFile:      {"bytes", "crypto/sha256", "encoding/hex", "encoding/json", "net/url", "path", "reflect", conversionPackage, machinery + "runtime/schema", machinery + "util/sets"},
		roundTripFile: {"encoding/json", "fmt", "testing", machinery + "util/sets", "sigs.k8s.io/randfill"},
	}
	imports := map[string]string{"metav1": schema.MetaV1, "utiljson": machinery + "util/json", "apiresource": machinery + "api/resource"}
	for _, importPath := range paths[file] {
		imports[path.Base(importPath)] = importPath
	}
	return imports
}

// files renders the hub methods, the code that keeps fields, and the round-trip test. Call it once its engine has run.
func (plan *hubPlan) files(in *target.Input) (files []target.File, diags diag.List) {
	var names []string
	if len(plan.hubs) > 0 || slices.ContainsFunc(plan.spokes, func(s *spoke) bool { return s.to != nil || s.from != nil }) {
		names = append(names, hubFile)
	}
	if slices.ContainsFunc(plan.spokes, func(s *spoke) bool { return s.keeps }) {
		names = append(names, keptFile)
	}
	if plan.RoundTripTest && len(plan.spokes) > 0 {
		names = append(names, roundTripFile)
	}
	if len(names) > 0 && in.BesideSources && !plan.root.Writable {
		return nil, diag.List{diag.Errorf(plan.root.Types[0].Pos, "%s is not in your module, so nothing can be written beside it", plan.root.Path).As("read-only-package").Fix("leave it out of the inputs")}
	}
	for _, name := range names {
		imports := gowriter.NewImports(plan.root.Path, "src", "dst", "hub", "spoke", "start", "end", "ok", "t", "typeMeta")
		for alias, importPath := range importsOf(name) {
			imports.Add(importPath, alias)
		}
		file, faults := gowriter.Render(in.Templates, name+".tmpl", name, plan.view(imports, in), imports)
		if in.BesideSources {
			file.Dir = plan.root.Folder
		}
		files = append(files, file)
		diags = slices.Concat(diags, faults, plan.clashes(file, in.Snapshot.GoCode))
	}
	return files, diags.Sorted()
}

func (plan *hubPlan) view(imports *gowriter.Imports, in *target.Input) hubView {
	callee := func(f *function) string {
		switch {
		case f == nil:
			return ""
		case f.manual != nil:
			return imports.Qualify(f.manual.Package, f.manual.Name)
		}
		return f.Name
	}
	view := hubView{Name: plan.root.Name, Hubs: plan.hubs}
	for _, s := range plan.spokes {
		v := spokeView{
			Name: s.Name, Version: s.definition.Resource.Version, Hub: imports.Type(s.hub.Ref()), HubVersion: s.hub.definition.Resource.Version,
			To: callee(s.to), From: callee(s.from), Keeps: s.keeps,
		}
		if s.keeps {
			v.Kept = []keptView{keptViewOf("keptOfSpoke"+s.Name, s.definition, in.Snapshot), keptViewOf("keptOfHub"+s.Name, s.hub.definition, in.Snapshot)}
		}
		view.Spokes = append(view.Spokes, v)
	}
	view.RawTypes = plan.rawTypes(imports)
	return view
}
