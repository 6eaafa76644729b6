package client

import (
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

// The minor versions of client-go that the templates are written for.
const (
	oldestClientGo = 34
	newestClientGo = gowriter.NewestMinor
)

// clientGoMinor picks the client-go to write for: the module's, or else the one that goes with its apimachinery.
func clientGoMinor(module *gomod.Module, diags *diag.List) int {
	for _, name := range []string{gowriter.ClientGoModule, gowriter.APIMachineryModule} {
		required, ok := module.Requires[name]
		if !ok || semver.MajorMinor(required.Version) == "v0.0" { // a pseudo-version or a replaced module, whose age is unknown
			continue
		}
		// The tags from v1 up are older than v0.15.
		minor, err := strconv.Atoi(strings.TrimPrefix(semver.MajorMinor(required.Version), "v0."))
		if err != nil || minor < oldestClientGo {
			diags.Add(diag.Errorf(required.Pos, "%s %s is too old: the clients need v0.%d or later", name, required.Version, oldestClientGo).
				Fix("run `go get %s@v0.%d`", gowriter.ClientGoModule, oldestClientGo).As("client-go-too-old"))
		}
		return min(max(minor, oldestClientGo), newestClientGo)
	}
	return newestClientGo
}
