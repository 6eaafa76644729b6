package client

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gomod"
	"github.com/crd2x/crd2x/internal/target"
)

// The minor versions of client-go that the templates are written for.
const (
	oldestClientGo = 34
	newestClientGo = 37
)

const (
	clientGoModule     = "k8s.io/client-go"
	apimachineryModule = "k8s.io/apimachinery"
	mergeModule        = "sigs.k8s.io/structured-merge-diff/v6"
)

// clientGoMinor picks the client-go to write for: the module's, or else the one that goes with its apimachinery.
func clientGoMinor(module *gomod.Module, diags *diag.List) int {
	for _, name := range []string{clientGoModule, apimachineryModule} {
		required, ok := module.Requires[name]
		if !ok || semver.MajorMinor(required.Version) == "v0.0" { // a commit or a folder, which says nothing of its age
			continue
		}
		// The tags from v1 up are older than v0.15.
		minor, err := strconv.Atoi(strings.TrimPrefix(semver.MajorMinor(required.Version), "v0."))
		if err != nil || minor < oldestClientGo {
			diags.Add(diag.Errorf(required.Pos, "%s %s is too old: the clients need v0.%d or later", name, required.Version, oldestClientGo).
				Fix("run `go get %s@v0.%d`", clientGoModule, oldestClientGo))
		}
		return min(max(minor, oldestClientGo), newestClientGo)
	}
	return newestClientGo
}

// missingModules names the command that adds what the files import and go.mod lacks.
func missingModules(module *gomod.Module, clientGo int, files []target.File) diag.List {
	var missing, arguments []string
	for _, name := range []string{"k8s.io/api", "k8s.io/apiextensions-apiserver", apimachineryModule, clientGoModule, mergeModule} {
		imports := func(f target.File) bool { return bytes.Contains(f.Data, []byte(`"`+name+"/")) }
		if _, ok := module.Requires[name]; ok || strings.HasPrefix(module.ImportPath+"/", name+"/") || !slices.ContainsFunc(files, imports) {
			continue
		}
		if missing = append(missing, name); name != mergeModule { // apimachinery brings the right version of that
			arguments = append(arguments, name+"@"+kubernetesVersion(module, clientGo))
		}
	}
	if len(missing) == 0 {
		return nil
	}
	command := "go mod tidy"
	if len(arguments) > 0 {
		command = "go get " + strings.Join(arguments, " ") + " && " + command
	}
	return diag.List{diag.Warnf(module.Pos, "the clients import %s, which go.mod does not require", strings.Join(missing, ", ")).Fix("run `%s`", command)}
}

// kubernetesVersion is the version at which Kubernetes' modules fit those that go.mod has.
func kubernetesVersion(module *gomod.Module, clientGo int) string {
	for _, name := range []string{clientGoModule, apimachineryModule} {
		if version := module.Requires[name].Version; version != "" && semver.Prerelease(version) == "" && semver.MajorMinor(version) != "v0.0" {
			return version
		}
	}
	return fmt.Sprintf("v0.%d", clientGo)
}
