package ts

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/diag"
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

// firstRuntime is the client that users' copies of the first release's files fit. The files call each other, so one such
// copy needs the others as they were.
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

// clientFiles copies the runtime, whose sources import each other with the extension js.
func (o *options) clientFiles(templates *render.Set) ([]target.File, diag.List) {
	siblingImport := regexp.MustCompile(`from "\./([\w-]+)\.js"`)
	old, isFirst := firstRuntimeOverride(templates)
	var files []target.File
	var diags diag.List
	for _, module := range runtimeModules() {
		name := module + ".ts"
		text := templates.Static(name)
		own := slices.IndexFunc(templates.Overrides, func(override render.Override) bool { return override.Name == name })
		first, inFirst := firstRuntimeFile(name)
		switch {
		case module == defaultsModule && o.Precise:
			continue // storedFiles makes this one
		case !isFirst || module == defaultsModule:
		case own >= 0 && (!inFirst || versionLine.Match(text)):
			diags.Add(diag.Errorf(old.Pos, "this file was written for an older client than %s", templates.Overrides[own].Pos.File).As("mixed-client-runtime").
				Fix("export the templates again, and make your changes to the new %s", old.Name))
		case !inFirst:
			continue
		case own < 0:
			text = yamldoc.Text(first)
		}
		respelt := `from "` + o.specifier(module, "${1}") + `"`
		files = append(files, target.File{Path: name, Data: siblingImport.ReplaceAll(versionLine.ReplaceAll(text, nil), []byte(respelt))})
	}
	return files, diags
}
