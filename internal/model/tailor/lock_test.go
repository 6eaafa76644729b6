package tailor_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/namelock"
	"github.com/crd2x/crd2x/internal/model/tailor"
)

// runLocked makes an output for each set of rules, and passes the lock that they share through its text.
func runLocked(t failer, lock namelock.File, outputs []tailor.Rules, docs ...string) ([]*model.API, namelock.File, []namelock.Loss) {
	t.Helper()
	var apis []*model.API
	var named []namelock.Output
	for i, rules := range outputs {
		id := fmt.Sprint("out", i)
		rules.Lock = lock.For(id)
		api, report := build(t, rules, docs...)
		apis, named = append(apis, api), append(named, namelock.Output{ID: id, Packages: report.Namings})
	}
	next, losses := lock.Update(named)
	parsed, diags := namelock.Parse("lock", next.Format())
	if diags != nil {
		t.Fatalf("%v\n%s", diags, next.Format())
	}
	return apis, parsed, losses
}

// allNaming spells every declaration with its names, and the name that each reference goes by.
func allNaming(api *model.API) string {
	var text strings.Builder
	for _, decl := range api.Packages[0].Decls {
		fmt.Fprintf(&text, "%s%v:", decl.Name, decl.Aliases)
		for _, v := range decl.Variants {
			fmt.Fprintf(&text, " %s%v", v.Name, v.Aliases)
		}
		decl.Type.Walk(func(use *model.Type) { text.WriteString(" " + use.Name) })
		text.WriteString("\n")
	}
	return text.String()
}

func typeNamed(api *model.API, name string) string {
	for _, decl := range api.Packages[0].Decls {
		if decl.Name == name || slices.Contains(decl.Aliases, name) {
			return spell(decl.Type)
		}
	}
	return ""
}

// typeAt follows a path of the lock. It returns "" if no object or enum is there.
func typeAt(api *model.API, path string) string {
	keys := strings.Split(path, ".")
	decl := api.Packages[0].Decl(keys[0])
	for _, key := range keys[1:] {
		if decl == nil {
			return ""
		}
		i := slices.IndexFunc(decl.Type.Fields, func(f *model.Field) bool { return namelock.Escape(f.Name, "") == key })
		if i < 0 {
			return ""
		}
		t := decl.Type.Fields[i].Type
		for t.Kind == model.Array {
			t = t.Elem
		}
		decl = t.Decl
	}
	if decl == nil {
		return ""
	}
	return spell(decl.Type)
}

func (n *tree) clone() *tree {
	copied := &tree{children: map[string]*tree{}, isList: n.isList, leaf: n.leaf}
	for key, child := range n.children {
		copied.children[key] = child.clone()
	}
	return copied
}

// change adds, replaces, copies or removes a field somewhere, or makes a list of it.
func (n *tree) change(t *rapid.T) {
	own := rapid.SampledFrom(slices.Sorted(maps.Keys(n.children))).Draw(t, "field")
	switch action := rapid.IntRange(0, 6).Draw(t, "action"); {
	case action >= 4 && n.children[own].leaf == "":
		n.children[own].change(t)
	case action == 0 && len(n.children) > 1:
		delete(n.children, own)
	case action == 1:
		n.children[own].isList = !n.children[own].isList
	case action == 2:
		n.children[rapid.SampledFrom(keys).Draw(t, "copy")] = n.children[own].clone()
	default:
		n.children[rapid.SampledFrom(keys).Draw(t, "new")] = drawTree(t, 2)
	}
}

func TestLockedNamesSurviveAnyChange(t *testing.T) {
	views := []tailor.Rules{
		{}, {Filter: tailor.Filter{Only: []string{"VmPool"}}}, {Hide: []string{"*.tls", "Vm.spec.rule"}}, {Names: map[string]string{"Vm.spec.port": "Pinned"}},
	}
	rapid.Check(t, func(t *rapid.T) {
		outputs := rapid.Permutation(views).Draw(t, "outputs")[:rapid.IntRange(1, 2).Draw(t, "count")]
		vm := &tree{children: map[string]*tree{"rule": drawTree(t, 2), "port": drawTree(t, 2), "bar": drawTree(t, 3)}}
		pool := &tree{children: map[string]*tree{"rules": drawTree(t, 2), "foo": vm.children["bar"].clone()}} // for neutral names
		lock := namelock.New()
		for release := range 3 {
			docs := []string{crd("Vm", vm.spell(t)), crd("VmPool", pool.spell(t))}
			apis, next, losses := runLocked(t, lock, outputs, docs...)
			again, same, lostAgain := runLocked(t, next, outputs, docs...)
			if string(same.Format()) != string(next.Format()) || lostAgain != nil {
				t.Fatalf("a second run changes the lock from\n%sto\n%s", next.Format(), same.Format())
			}
			for i, api := range apis {
				checkNames(t, api)
				checkKept(t, api, lock.For(fmt.Sprint("out", i))["example.com/v1"])
				if allNaming(api) != allNaming(again[i]) {
					t.Fatalf("a second run changes the names from\n%sto\n%s", allNaming(api), allNaming(again[i]))
				}
				if release == 0 {
					if unlocked, _ := build(t, outputs[i], docs...); allNaming(unlocked) != allNaming(api) {
						t.Fatalf("a new lock changes the names from\n%sto\n%s", allNaming(unlocked), allNaming(api))
					}
				}
			}
			checkLossesAreTold(t, lock, next, losses)
			lock = next
			for range rapid.IntRange(1, 4).Draw(t, "changes") {
				rapid.SampledFrom([]*tree{vm, pool}).Draw(t, "kind").change(t)
			}
		}
	})
}

// checkKept demands that each name means the first of its paths that still exists.
func checkKept(t failer, api *model.API, entries []namelock.Entry) {
	seen := map[string]bool{}
	for _, e := range entries {
		if want := typeAt(api, e.Path); want != "" && !seen[e.Name] {
			seen[e.Name] = true
			if got := typeNamed(api, e.Name); got != want {
				t.Fatalf("%s is %q, but %s is %q", e.Name, got, e.Path, want)
			}
		}
	}
}

func checkLossesAreTold(t failer, before, after namelock.File, losses []namelock.Loss) {
	for _, e := range before.Entries {
		isIt := func(other namelock.Entry) bool { return other.Name == e.Name && other.Path == e.Path }
		if !slices.ContainsFunc(after.Entries, isIt) && !slices.ContainsFunc(losses, func(loss namelock.Loss) bool { return isIt(loss.Entry) }) {
			t.Fatalf("%v went without a word", e)
		}
	}
}

// Go and OpenAPI name VmSpec themselves, so they have none of the paths that the same kind has as a CRD.
func TestLockIsSharedWithNamedTypes(t *testing.T) {
	_, lock, _ := runLocked(t, namelock.New(), []tailor.Rules{{}}, crd("Vm", object("disk", shape("d"))))
	named := `{"openapi": "3.0.0", "info": {"title": "a", "version": "1"}, "paths": {"/apis/example.com/v1/vms/{name}": {"get": {
	  "x-kubernetes-action": "get", "x-kubernetes-group-version-kind": {"group": "example.com", "version": "v1", "kind": "Vm"}}}},
	  "components": {"schemas": {
	  "com.example.v1.Vm": {"type": "object", "properties": {"spec": {"$ref": "#/components/schemas/com.example.v1.VmSpec"}},
	    "x-kubernetes-group-version-kind": [{"group": "example.com", "version": "v1", "kind": "Vm"}]},
	  "com.example.v1.VmSpec": ` + object("source", `{"oneOf": [{"type": "string", "enum": ["a"]}, `+listOf(shape("b"))+`]}`) + `}}}`
	_, next, losses := runLocked(t, lock, []tailor.Rules{{}}, named)
	for _, want := range []string{" VmSpec Vm.spec\n", " VmDisk Vm.spec.disk\n", " VmSpec.source\n", " VmSpec.source#2\n"} {
		if !strings.Contains(string(next.Format()), want) || losses != nil {
			t.Errorf("want %q and no loss, got %v and\n%s", want, losses, next.Format())
		}
	}
}

func TestLockThroughAnUpgrade(t *testing.T) {
	vault, aws := object("token", shape("v")), object("token", shape("a"))
	vm := func(pairs ...string) []string { return []string{crd("Vm", object(pairs...))} }
	tests := map[string]struct {
		before, after []string
		rules         tailor.Rules
		// want has the type of some names afterwards, and lost the names that are said to have left their paths.
		want map[string]string
		lost []string
	}{
		"a newcomer takes a longer name": {
			before: vm("vault", vault), after: vm("vault", vault, "aws", aws),
			want: map[string]string{"VmToken": "{v}", "VmAWSToken": "{a}"},
		},
		"a hidden field keeps its name from a newcomer": {
			before: vm("vault", vault), after: vm("vault", vault, "aws", aws), rules: tailor.Rules{Hide: []string{"Vm.spec.vault"}},
			want: map[string]string{"VmToken": "", "VmAWSToken": "{a}"},
		},
		"a use that shared a hidden field's name keeps it": {
			before: vm("aws", vault, "vault", vault), after: vm("aws", vault, "vault", vault), rules: tailor.Rules{Hide: []string{"Vm.spec.aws"}},
			want: map[string]string{"VmToken": "{v}"},
		},
		"uses part ways": {
			before: vm("aws", vault, "vault", vault), after: vm("aws", aws, "vault", vault),
			want: map[string]string{"VmToken": "{a}", "VmVaultToken": "{v}"},
		},
		"a name that goes does not pass to another field": {
			before: vm("aws", aws, "vault", vault), after: vm("vault", vault),
			want: map[string]string{"VmToken": "", "VmVaultToken": "{v}"}, lost: []string{"VmAWS", "VmAWSToken", "VmToken"},
		},
		"a new kind takes its name": {
			before: vm("disks", listOf(shape("d"))), after: append(vm("disks", listOf(shape("d"))), crd("VmDisk", shape("k"))),
			want: map[string]string{"VmSpecDisk": "{d}", "VmDiskSpec": "{k}"}, lost: []string{"VmDisk"},
		},
		"a new kind's fields do not": {
			before: vm("diskSpec", shape("d")), after: append(vm("diskSpec", shape("d")), crd("VmDisk", shape("k"))),
			want: map[string]string{"VmDiskSpec": "{d}"},
		},
		"a pinned path keeps its locked name": {
			before: vm("vault", vault), after: vm("vault", vault), rules: tailor.Rules{Names: map[string]string{"Vm.spec.vault.token": "Token"}},
			want: map[string]string{"Token": "{v}", "VmToken": "{v}"},
		},
		"a pin wins": {
			before: vm("vault", vault), after: vm("vault", vault, "aws", aws), rules: tailor.Rules{Names: map[string]string{"Vm.spec.aws.token": "VmToken"}},
			want: map[string]string{"VmToken": "{a}", "VmVaultToken": "{v}"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, lock, _ := runLocked(t, namelock.New(), []tailor.Rules{{}}, test.before...)
			apis, _, losses := runLocked(t, lock, []tailor.Rules{test.rules}, test.after...)
			for name, want := range test.want {
				if got := typeNamed(apis[0], name); got != want {
					t.Errorf("%s is %q, want %q", name, got, want)
				}
			}
			var lost []string
			for _, loss := range losses {
				lost = append(lost, loss.Name)
			}
			if !slices.Equal(lost, test.lost) {
				t.Errorf("lost %q, want %q", lost, test.lost)
			}
		})
	}
}
