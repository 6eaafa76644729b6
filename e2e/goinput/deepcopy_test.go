package goinput

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/deepcopy"
	"sigs.k8s.io/controller-tools/pkg/genall"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var realAPIs = []string{
	"sigs.k8s.io/gateway-api/apis/v1",
	"github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1",
	"sigs.k8s.io/cluster-api/api/core/v1beta2",
}

// module makes a scratch module of a folder under testdata, with the named cases under cases/.
func module(t *testing.T, folder string, cases ...string) string {
	t.Helper()
	dir := harness.Module(t, "crdtest")
	harness.Must(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", folder))))
	for _, name := range cases {
		harness.Must(t, os.CopyFS(filepath.Join(dir, "cases", name, "api"), os.DirFS(harness.Path("testdata/cases/"+name+"/api"))))
	}
	return dir
}

func TestDeepCopyHasControllerGensBytes(t *testing.T) {
	t.Parallel()
	for _, api := range realAPIs {
		t.Run(api, func(t *testing.T) {
			ours, theirs := t.TempDir(), t.TempDir()
			harness.CRD2X(t, ".", "deepcopy", api, "-o", ours)
			var generator genall.Generator = deepcopy.Generator{}
			peer, err := genall.Generators{&generator}.ForRootsWithConfig(&packages.Config{BuildFlags: []string{"-compiled=false"}}, api)
			harness.Must(t, err)
			peer.OutputRules.Default = genall.OutputToDirectory(theirs)
			if peer.Run() {
				t.Fatal("controller-gen failed")
			}
			const name = "zz_generated.deepcopy.go"
			if strings.Replace(harness.Read(t, ours, name), "crd2x deepcopy", "controller-gen", 1) != harness.Read(t, theirs, name) {
				t.Error("the files differ in more than the mark")
			}
		})
	}
}

func TestDeepCopySharesNoMemory(t *testing.T) {
	t.Parallel()
	dir := module(t, "copy", "go-generics", "go-recursive-type", "go-embedded-pod-template")
	harness.CRD2X(t, dir, "deepcopy", "./...", "--strict")
	if out := harness.Run(t, dir, "go", "run", "."); out != "nothing is shared" {
		t.Errorf("the check printed %q", out)
	}
	if unformatted := harness.Run(t, dir, "gofmt", "-l", "."); unformatted != "" {
		t.Errorf("gofmt would change %s", unformatted)
	}
	harness.CRD2X(t, dir, "deepcopy", "./...", "--check")
}
