package ts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// runtimeModules are the files of the client, without their extension. They are the same for every API.
var runtimeModules = []string{
	"client", defaultsModule, "client-error", "client-http", "client-informer", "client-resource", "client-types", "client-wait", "client-watch", "node",
}

func isRuntimeModule(path string) bool { return slices.Contains(runtimeModules, strings.ToLower(path)) }

// clientFiles copies the runtime, whose sources import each other with the extension js.
func (o *options) clientFiles(templates *render.Set) []target.File {
	siblingImport := regexp.MustCompile(`from "\./([\w-]+)\.js"`)
	files := make([]target.File, len(runtimeModules))
	for i, module := range runtimeModules {
		respelt := `from "` + o.specifier(module, "${1}") + `"`
		files[i] = target.File{Path: module + ".ts", Data: siblingImport.ReplaceAll(templates.Static(module+".ts"), []byte(respelt))}
	}
	if o.Precise { // storedFiles makes this one
		return slices.DeleteFunc(files, func(f target.File) bool { return f.Path == defaultsModule+".ts" })
	}
	return files
}
