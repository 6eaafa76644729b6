package gowriter

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

// The modules whose version says which release of Kubernetes a module builds with.
const (
	ClientGoModule     = "k8s.io/client-go"
	APIMachineryModule = "k8s.io/apimachinery"
)

// NewestMinor is the newest release of Kubernetes' modules that the templates are written for.
const NewestMinor = 37

// MergeModule is what apply configurations parse their schema with.
const MergeModule = "sigs.k8s.io/structured-merge-diff/v6"

// MissingModules names the command that adds what the files import and go.mod lacks. module may be nil.
func MissingModules(module *gomod.Module, files []target.File) diag.List {
	if module == nil {
		return nil
	}
	var missing, arguments []string
	for _, name := range []string{"k8s.io/api", "k8s.io/apiextensions-apiserver", APIMachineryModule, ClientGoModule, MergeModule} {
		imports := func(f target.File) bool { return bytes.Contains(f.Data, []byte(`"`+name+"/")) }
		if _, ok := module.Requires[name]; ok || strings.HasPrefix(module.ImportPath+"/", name+"/") || !slices.ContainsFunc(files, imports) {
			continue
		}
		missing = append(missing, name)
		if name != MergeModule { // apimachinery brings the right version of that
			arguments = append(arguments, name+"@"+kubernetesVersion(module))
		}
	}
	if len(missing) == 0 {
		return nil
	}
	command := "go mod tidy"
	if len(arguments) > 0 {
		command = "go get " + strings.Join(arguments, " ") + " && " + command
	}
	return diag.List{diag.Warnf(module.Pos, "the generated code imports %s, which go.mod does not require", strings.Join(missing, ", ")).As("missing-module").Fix("run `%s`", command)}
}

// kubernetesVersion is the version at which Kubernetes' modules fit those that go.mod has.
func kubernetesVersion(module *gomod.Module) string {
	for _, name := range []string{ClientGoModule, APIMachineryModule} {
		if version := module.Requires[name].Version; version != "" && semver.Prerelease(version) == "" && semver.MajorMinor(version) != "v0.0" {
			return version
		}
	}
	return fmt.Sprintf("v0.%d", NewestMinor)
}
