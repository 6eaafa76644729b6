package tailor_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

// These names are a promise: a failure here means that users' code would break.
func TestNames(t *testing.T) {
	selector := `{"type": "object", "x-kubernetes-map-type": "atomic", "required": ["key"],
		"properties": {"key": {"type": "string"}, "name": {"type": "string"}, "optional": {"type": "boolean"}}}`
	for _, c := range []struct{ name, spec, want string }{
		{"items are singular", object("policies", listOf(shape("a")), "hostAliases", listOf(shape("b")), "podIPs", listOf(shape("c"))),
			"VmHostAlias{b} VmPodIP{c} VmPolicy{a}"},
		{"initialisms", object("tlsConfig", shape("a"), "oauth2", shape("b")), "VmOAuth2{b} VmTLSConfig{a}"},
		{"the shallower use takes the short name", object("disk", shape("a"), "backup", object("disk", shape("b"))),
			"VmBackup{disk:{b}} VmBackupDisk{b} VmDisk{a}"},
		{"one shape shares a name", object("disk", shape("a"), "backup", object("disk", shape("a"))), "VmBackup{disk:{a}} VmDisk{a}"},
		{"a tie lengthens both", object("boot", object("disk", shape("a")), "swap", object("disk", shape("b"))),
			"VmBoot{disk:{a}} VmBootDisk{a} VmDisk{a} VmSwap{disk:{b}} VmSwapDisk{b}"},
		{"a verb needs its object", object("modifier", object("add", listOf(shape("a")))), "VmModifier{add:[{a}]} VmModifierAdd{a}"},
		{"a vague noun gets a second name", object("nic", object("port", shape("a"))), "VmNic{port:{a}} VmNicPort{a} VmPort{a}"},
		{"nothing passes for the kind's own", object("status", shape("a"), "list", shape("b")), "VmSpecList{b} VmSpecStatus{a}"},
		{"the kind is not repeated", object("vmPools", listOf(shape("a"))), "VmSpecPool{a}"},
		{"siblings are told apart in words", object("aB", shape("a"), "a-b", shape("b"), "AB", shape("c"), "rule", shape("d"), "rules", listOf(shape("e"))),
			"VmAB{a} VmABCapitalized{c} VmADashB{b} VmRule{d} VmRuleItem{e}"},
		{"enums yield to objects", object("mode", `{"type": "string", "enum": ["x"]}`, "nic", object("mode", shape("a"), "speed", `{"type": "string", "enum": ["y"]}`)),
			"VmMode{a} VmNic{mode:{a} speed:string=y} VmNicSpeedstring=y VmSpecModestring=x"},
		{"Kubernetes' types go by their own names", object("password", selector, "configMap", selector),
			"ConfigMapKeySelector{key name optional:boolean} SecretKeySelector{key name optional:boolean} VmConfigMap{key name optional:boolean} VmPassword{key name optional:boolean}"},
		{"but not on field names alone", object("password", object("key", text, "name", text, "optional", text)), "VmPassword{key name optional}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if api, _ := build(t, tailor.Rules{}, crd("Vm", c.spec)); made(api) != c.want {
				t.Errorf("\n got %s\nwant %s", made(api), c.want)
			}
		})
	}
}

func TestEachShapeIsDeclaredOnce(t *testing.T) {
	described := func(own, inner string) string {
		return `{"type": "object", "description": "` + own + `", "properties": {"size": {"type": "integer", "description": "` + inner + `"}}}`
	}
	api, _ := build(t, tailor.Rules{}, crd("Vm", object("boot", described("first", "bytes"), "swap", described("second", "bytes"), "pool", described("third", "members"))))
	spec := api.Packages[0].Decl("VmSpec").Type
	boot, swap, pool := spec.Field("boot"), spec.Field("swap"), spec.Field("pool")
	if boot.Type.Decl != swap.Type.Decl || !slices.Equal(boot.Type.Decl.Aliases, []string{"VmBoot", "VmSwap"}) {
		t.Errorf("boot and swap are declared as %+v and %+v", boot.Type.Decl, swap.Type.Decl)
	}
	if swap.Description != "second" || swap.Type.Name != "VmSwap" || swap.Type.Decl.Description != "" {
		t.Errorf("swap lost its own description or name: %+v", swap)
	}
	if got := pool.Type.Decl.Type.Fields[0].Description; got != "members" {
		t.Errorf("pool.size is documented as %q", got)
	}
}

func TestRules(t *testing.T) {
	vm := crd("Vm", object("boot", shape("a"), "disks", listOf(object("cache", shape("b"))), "a.b", shape("c")))
	for _, c := range []struct {
		name  string
		rules tailor.Rules
		want  string
	}{
		{"pin", tailor.Rules{Names: map[string]string{"Vm.spec.disks[].cache": "Cache", "example.com/v1/Vm.spec.a.b": "Dotted"}},
			"Cache{b} Dotted{c} VmBoot{a} VmDisk{cache:{b}}"},
		{"pin another's name", tailor.Rules{Names: map[string]string{"Vm.spec.disks": "VmBoot"}}, "VmAB{c} VmBoot{cache:{b}} VmCache{b} VmSpecBoot{a}"},
		{"rename", tailor.Rules{Names: map[string]string{"VmBoot": "Boot"}}, "Boot{a} VmAB{c} VmCache{b} VmDisk{cache:{b}}"},
		{"replace a field", tailor.Rules{Types: map[string]string{"Vm.spec.disks.cache": "Mine"}}, "VmAB{c} VmBoot{a} VmDisk{cache:Mine}"},
		{"replace a made name", tailor.Rules{Types: map[string]string{"VmCache": "Mine"}}, "VmAB{c} VmBoot{a} VmDisk{cache:Mine}"},
		{"replace by pattern", tailor.Rules{Types: map[string]string{"VmCa*": "My{name}"}}, "VmAB{c} VmBoot{a} VmDisk{cache:MyVmCache}"},
		{"replace items", tailor.Rules{Types: map[string]string{"Vm.spec.disks[]": "Mine"}}, "VmAB{c} VmBoot{a}"},
		{"hide by pattern", tailor.Rules{Hide: []string{"*.boot", "VmCache"}}, "VmAB{c} VmDisk{cache:any}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			api, report := build(t, c.rules, vm)
			if made(api) != c.want || len(report.Faults) > 0 || len(report.Matched) != len(c.rules.Names)+len(c.rules.Types)+len(c.rules.Hide) {
				t.Errorf("\n got %s\nwant %s\n%+v", made(api), c.want, report)
			}
		})
	}
}

func TestRulesThatCanDoNothingAreReported(t *testing.T) {
	rules := tailor.Rules{Names: map[string]string{"Vm.spec.a": "A"}, Hide: []string{"Vm.kind", "Vm.metadata.uid", "*.apiVersion"}}
	_, report := build(t, rules, crd("Vm", shape("a")))
	for rule, want := range map[string]string{"Vm.spec.a": "no type of its own", "Vm.kind": "cannot be hidden", "Vm.metadata.uid": "cannot be hidden"} {
		if got := report.Faults[rule].Message; !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
	if fault, found := report.Faults["*.apiVersion"]; found {
		t.Errorf("a pattern may pass over what it cannot hide, but got %v", fault)
	}
}

func TestSelectors(t *testing.T) {
	for selector, want := range map[string]bool{
		"vm": true, "v1": true, "vm.example.com": true, "*.example.com": true, "vm.example.com/Vm": true, "vm.example.com/v1/Vm": true, "v1/V?": true,
		"example.com": false, "v2/Vm": false, "Vm/v1": false, "": false,
	} {
		if got := tailor.Matches(selector, "vm.example.com", "v1", "Vm"); got != want {
			t.Errorf("%q: got %v", selector, got)
		}
	}
}

// Real projects have kinds whose names start alike (Kafka, KafkaNodePool), which is where names could be taken.
func TestCorpusKindsKeepTheirNamesInCompany(t *testing.T) {
	if os.Getenv("CRD2X_CORPUS") == "" {
		t.Skip("CRD2X_CORPUS is not set")
	}
	projects, _ := filepath.Glob(filepath.Join(os.Getenv("CRD2X_CORPUS"), "*", "crds"))
	if len(projects) == 0 {
		t.Fatal("the corpus is empty")
	}
	for _, project := range projects {
		session := &read.Session{}
		api, _ := buildFrom(t, session, project, tailor.Rules{})
		together := meanings(api)
		for name := range together {
			if len(name)-strings.LastIndex(name, "/") > 80 {
				t.Errorf("%s is too long", name)
			}
		}
		loaded, _ := session.Load(read.Request{Dir: ".", Inputs: []source.Input{{Text: project}}})
		for _, file := range loaded.Files {
			alone, _ := buildFrom(t, session, file, tailor.Rules{})
			for name, meaning := range meanings(alone) {
				if together[name] != meaning {
					t.Errorf("%s of %s is taken by another kind", name, filepath.Base(file))
				}
			}
		}
	}
}
