package ts

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/render"
)

// runtimeModules are the files of the client, without their extension. They are the same for every API.
var runtimeModules = sync.OnceValue(func() []string {
	var modules []string
	for _, source := range render.BuiltIn("ts") {
		if module, ok := strings.CutSuffix(source.Name, ".ts"); ok && (strings.HasPrefix(module, "client") || module == "node") {
			modules = append(modules, module)
		}
	}
	return modules
})

func isRuntimeModule(name string) bool {
	return slices.Contains(runtimeModules(), name)
}

// firstRuntime is the client as the first release had it. The client's files call each other, so a user who overrides
// one with a copy from that release needs the others from that release too.
//
//go:embed runtime1/*.ts
var firstRuntime embed.FS

// versionLine tells today's files from those of the first runtime that have the same name.
var versionLine = regexp.MustCompile(`(?m)^// Client runtime 2\..*\n`)

func firstRuntimeFile(name string) (text []byte, ok bool) {
	text, err := firstRuntime.ReadFile("runtime1/" + name)
	return text, err == nil
}

// firstRuntimeOverride finds a user's file that was written for the first runtime.
func firstRuntimeOverride(templates *render.Set) (render.Override, bool) {
	for _, override := range templates.Overrides {
		if _, ok := firstRuntimeFile(override.Name); ok && !versionLine.Match(templates.Static(override.Name)) {
			return override, true
		}
	}
	return render.Override{}, false
}

// clientFiles copies the client's runtime.
func (o *options) clientFiles(templates *render.Set) ([]target.File, diag.List) {
	sources, diags := currentRuntimeSources(templates), diag.List(nil)
	if old, ok := firstRuntimeOverride(templates); ok {
		sources, diags = firstRuntimeSources(templates, old)
	}

	var files []target.File
	for _, source := range sources {
		if source.module == defaultsModule && o.Precise {
			continue // storedFiles makes this one
		}
		text := o.rewriteImports(source.module, versionLine.ReplaceAll(source.text, nil))
		files = append(files, target.File{Path: source.module + ".ts", Data: text})
	}
	return files, diags
}

var siblingImport = regexp.MustCompile(`from "\./([\w-]+)\.js"`)

// rewriteImports gives the imports in a runtime file, which end in .js, the extension that the user chose.
func (o *options) rewriteImports(module string, text []byte) []byte {
	return siblingImport.ReplaceAll(text, []byte(`from "`+o.specifier(module, "${1}")+`"`))
}

type runtimeSource struct {
	module string
	text   []byte
}

// currentRuntimeSources are today's files, or the user's copies of them.
func currentRuntimeSources(templates *render.Set) []runtimeSource {
	return lists.Map(runtimeModules(), func(module string) runtimeSource {
		return runtimeSource{module, templates.Static(module + ".ts")}
	})
}

// firstRuntimeSources are the first runtime's files, or the user's copies of them. old is the override that calls for
// this runtime. It is an error if the user also overrides a file with a copy from the current runtime.
func firstRuntimeSources(templates *render.Set, old render.Override) (sources []runtimeSource, diags diag.List) {
	for _, source := range currentRuntimeSources(templates) {
		name := source.module + ".ts"
		own := slices.IndexFunc(templates.Overrides, func(override render.Override) bool { return override.Name == name })
		first, inFirst := firstRuntimeFile(name)
		fitsFirst := source.module == defaultsModule || own >= 0 && inFirst && !versionLine.Match(source.text)
		switch {
		case fitsFirst:
			sources = append(sources, source)
		case own >= 0:
			diags.Add(diag.Errorf(old.Pos, "this file was written for an older client than %s", templates.Overrides[own].Pos.File).As("mixed-client-runtime").
				Fix("export the templates again, and make your changes to the new %s", old.Name))
		case inFirst:
			sources = append(sources, runtimeSource{source.module, yamldoc.Text(first)})
		}
	}
	return sources, diags
}
