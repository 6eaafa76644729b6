package goapi

import (
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gomod"
	"github.com/crd2x/crd2x/internal/target"
)

// MissingModules warns of the modules under k8s.io that files import and go.mod does not require. module may be nil.
func MissingModules(module *gomod.Module, files []target.File) diag.List {
	if module == nil {
		return nil
	}
	missing := map[string]bool{}
	for _, file := range files {
		syntax, err := parser.ParseFile(token.NewFileSet(), file.Path, file.Data, parser.ImportsOnly)
		if err != nil {
			continue // Format has reported it
		}
		for _, spec := range syntax.Imports {
			if rest, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "k8s.io/"); ok {
				name, _, _ := strings.Cut(rest, "/")
				if _, ok := module.Requires["k8s.io/"+name]; !ok && !strings.HasPrefix(module.ImportPath+"/", "k8s.io/"+name+"/") {
					missing["k8s.io/"+name] = true
				}
			}
		}
	}
	if len(missing) == 0 {
		return nil
	}
	names := slices.Sorted(maps.Keys(missing))
	suffix := "" // the modules of Kubernetes work together only at one version
	if machinery, ok := module.Requires["k8s.io/apimachinery"]; ok && semver.MajorMinor(machinery.Version) != "v0.0" && semver.Prerelease(machinery.Version) == "" {
		suffix = "@" + machinery.Version
	}
	return diag.List{diag.Warnf(module.Pos, "the generated code needs %s, which go.mod does not require", strings.Join(names, " and ")).
		Fix("run `go get %s`, then `go mod tidy`", strings.Join(names, suffix+" ")+suffix)}
}
