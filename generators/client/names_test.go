package client

import (
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

func TestSpellPlural(t *testing.T) {
	for _, c := range [][3]string{
		{"HTTPRoute", "httproutes", "HTTPRoutes"}, {"BackendTLSPolicy", "backendtlspolicies", "BackendTLSPolicies"},
		{"Cactus", "cacti", "Cacti"}, {"Moose", "moose", "Moose"}, {"Mouse", "rodents", "Rodents"}, {"MyApp", "my-apps", "MyApps"},
	} {
		if got := spellPlural(c[0], c[1]); got != c[2] {
			t.Errorf("spellPlural(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestFileNamesAreBuiltEverywhere(t *testing.T) {
	for name, want := range map[string]string{"fake_Test": "fake_test_type", "fake_Linux": "fake_linux_type", "Linux": "linux", "Aux": "aux_"} {
		if got := fileName(name); got != want {
			t.Errorf("fileName(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestGroupsGetDistinctNamesAndFolders(t *testing.T) {
	a := &api{in: &target.Input{}, options: &options{ClientsetName: "versioned", ClientsetDir: clientsetPart}, root: "example.com/gen"}
	for group, importPath := range map[string]string{
		"shop.a.com": "a.com/api/v1", "shop.b.com": "b.com/api/v1", "start.io": "c.com/internal/v1", "cert-manager.io": "d.com/certs/v1", "": "k8s.io/api/core/v1",
	} {
		v := &version{Name: "v1", Types: &goapi.Package{Path: importPath, Group: group}, folder: folderOf(importPath)}
		v.Kinds = []*kind{{Version: v, Plural: "Things", named: &goapi.Named{Name: "Thing"}}}
		a.packages = append(a.packages, v)
	}
	a.arrange()
	var got []string
	for _, v := range a.Versions {
		got = append(got, v.GoName+" "+strings.TrimPrefix(v.Listers.Dir, "listers/"))
	}
	if want := []string{"CoreV1 core/v1", "CertManagerV1 certs/v1", "ShopAV1 shopa/v1", "ShopBV1 shopb/v1", "StartIOV1 startio/v1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestClientGoMinor(t *testing.T) {
	const tooOld = 0
	for version, want := range map[string]int{
		"v0.34.0": 34, "v0.36.0-alpha.1": 36, "v0.41.0": newestClientGo, "v0.0.0-20260101000000-0123456789ab": newestClientGo,
		"v0.33.9": tooOld, "v11.0.0+incompatible": tooOld,
	} {
		var diags diag.List
		got := clientGoMinor(&gomod.Module{Requires: map[string]gomod.Requirement{gowriter.ClientGoModule: {Version: version}}}, &diags)
		if diags.HasErrors() != (want == tooOld) || want != tooOld && got != want {
			t.Errorf("%s gave %d and %v", version, got, diags)
		}
	}
}
