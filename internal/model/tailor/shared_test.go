package tailor_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/tailor"
)

// declAt follows keys from the spec of Vm.
func declAt(api *model.API, keys ...string) *model.Decl {
	decl := api.Packages[0].Decl("Vm")
	for _, key := range append([]string{"spec"}, keys...) {
		decl = decl.Type.Field(key).Type.Decl
	}
	return decl
}

func namesOf(decl *model.Decl) []string { return append([]string{decl.Name}, decl.Aliases...) }

// withTexts is an object of strings.
func withTexts(keys string) string {
	var pairs []string
	for key := range strings.FieldsSeq(keys) {
		pairs = append(pairs, key, text)
	}
	return object(pairs...)
}

func TestRecognitionDropsNoName(t *testing.T) {
	const quantities = `{"type": "object", "additionalProperties": {"x-kubernetes-int-or-string": true}}`
	for _, claim := range []string{`"name": ` + text, `"name": ` + text + `, "request": ` + text} {
		resources := object("claims", listOf(`{"type": "object", "required": ["name"], "properties": {`+claim+`}}`), "limits", quantities, "requests", quantities)
		api, _ := build(t, tailor.Rules{}, crd("Vm", object("container", object("resources", resources, "a", text), "sidecar", object("resources", resources))))
		for _, api := range []*model.API{api, api.Split()} {
			got := namesOf(declAt(api, "sidecar", "resources"))
			if want := []string{"ResourceRequirements", "VmContainerResources", "VmResources", "VmSidecarResources"}; !slices.Equal(got, want) {
				t.Errorf("with claims of %s:\n got %v\nwant %v", claim, got, want)
			}
		}
	}
}

func TestCoreTypesAreRecognisedInAnyRelease(t *testing.T) {
	const oldest = "exec failureThreshold httpGet initialDelaySeconds periodSeconds successThreshold tcpSocket timeoutSeconds"
	for keys, want := range map[string]string{
		oldest: "Probe",
		oldest + " grpc terminationGracePeriodSeconds": "Probe",
		oldest + " grpc ofALaterRelease":               "Probe",
		oldest + " too many others":                    "VmCheck",
		"exec httpGet timeoutSeconds":                  "VmCheck",
	} {
		if api, _ := build(t, tailor.Rules{}, crd("Vm", object("check", withTexts(keys)))); declAt(api, "check").Name != want {
			t.Errorf("%s: got %s, want %s", keys, declAt(api, "check").Name, want)
		}
	}
}

func TestNoTypeIsNamedAfterAKindOfAnotherVersion(t *testing.T) {
	probe := withTexts("exec failureThreshold httpGet initialDelaySeconds periodSeconds successThreshold tcpSocket timeoutSeconds")
	later := strings.Replace(crd("Probe", object("url", text)), `"name": "v1"`, `"name": "v2"`, 1)
	api, _ := build(t, tailor.Rules{}, crd("Vm", object("check", probe)), later)
	api.Packages = slices.DeleteFunc(api.Packages, func(p *model.Package) bool { return p.Path != "example.com/v1" })
	if got := namesOf(declAt(api, "check")); got[0] != "CoreProbe" || slices.Contains(got, "Probe") {
		t.Errorf("got %v, want CoreProbe and no Probe", got)
	}
}

// twoWordings has one shape under one name, VmDisk, whose size is documented in two ways.
func twoWordings() string {
	disk := func(doc string) string {
		return object("size", `{"type": "integer", "description": "`+doc+`"}`, "cache", text)
	}
	return crd("Vm", object("disk", disk("In bytes."), "backup", object("disk", disk("Deprecated: In blocks."))))
}

func TestOneTypeHasADeclarationForEachWording(t *testing.T) {
	api, _ := build(t, tailor.Rules{}, twoWordings())
	whole := declAt(api, "disk")
	want := "In Vm.spec.disk:\nIn bytes.\n\nIn Vm.spec.backup.disk:\nDeprecated: In blocks."
	if size := whole.Type.Field("size"); whole != declAt(api, "backup", "disk") || size.Description != want || size.Deprecated {
		t.Errorf("the shared field is %+v", size)
	}
	split := api.Split()
	disk, backup := declAt(split, "disk"), declAt(split, "backup", "disk")
	if size := disk.Type.Field("size"); disk.Name != "VmDisk" || size.Description != "In bytes." || size.Deprecated {
		t.Errorf("%s has %+v", disk.Name, size)
	}
	if size := backup.Type.Field("size"); backup.Name != "VmBackupDisk" || size.Description != "Deprecated: In blocks." || !size.Deprecated {
		t.Errorf("%s has %+v", backup.Name, size)
	}
}

func TestRulesReachEveryWording(t *testing.T) {
	for _, c := range []struct {
		rules tailor.Rules
		want  string
	}{
		{tailor.Rules{Hide: []string{"VmDisk.cache"}}, "VmBackup{disk:{size:integer}} VmDisk{size:integer}"},
		{tailor.Rules{Types: map[string]string{"VmDisk": "Mine"}}, "VmBackup{disk:Mine}"},
		{tailor.Rules{Names: map[string]string{"VmDisk": "Disk"}, Hide: []string{"VmDisk.size"}}, "Disk{cache} VmBackup{disk:{cache}}"},
	} {
		api, report := build(t, c.rules, twoWordings())
		checkNames(t, api.Split())
		if got := made(api.Split()); got != c.want || len(report.Faults) > 0 {
			t.Errorf("%+v:\n got %s\nwant %s\n%v", c.rules, got, c.want, report.Faults)
		}
	}
}

func TestNeutralNamesStayOutOfTheUsersWay(t *testing.T) {
	vm := crd("Vm", object("bootDisk", shape("a"), "swapDisk", shape("a"), "pool", shape("b")))
	if api, _ := build(t, tailor.Rules{}, vm); declAt(api, "bootDisk").Name != "VmDisk" {
		t.Fatalf("the neutral name is %s", declAt(api, "bootDisk").Name)
	}
	if api, report := build(t, tailor.Rules{Names: map[string]string{"VmPool": "VmDisk"}}, vm); declAt(api, "pool").Name != "VmDisk" {
		t.Errorf("the user cannot have the name: %v", report.Faults)
	}
	if _, report := build(t, tailor.Rules{Hide: []string{"VmD*"}}, vm); len(report.Matched) > 0 {
		t.Error("a pattern matches the neutral name")
	}
}
