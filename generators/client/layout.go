package client

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/words"
)

// arrange groups the packages that were read, and gives them their folders and names.
func (a *api) arrange() {
	slices.SortStableFunc(a.packages, func(v, w *version) int {
		return cmp.Or(cmp.Compare(v.Types.Group, w.Types.Group), cmp.Compare(v.Name, w.Name), cmp.Compare(v.Types.Path, w.Types.Path))
	})
	a.Versions = filter(a.packages, func(v *version) bool { return len(v.Kinds) > 0 || a.in.BesideSources && len(v.applyKinds) > 0 })
	if len(a.Versions) == 0 && !a.in.BesideSources {
		a.diags.Add(diag.Errorf(a.pos, "the inputs have no kind to make a client for").
			Fix("mark each kind with +kubebuilder:object:root=true or +genclient, or name CRD files").As("no-kinds"))
		return
	}
	for i, v := range a.Versions {
		if i == 0 || a.Versions[i-1].Types.Group != v.Types.Group {
			a.groups = append(a.groups, &group{Name: v.Types.Group})
		} else if other := a.Versions[i-1]; other.Name == v.Name {
			a.diags.Add(diag.Errorf(v.pos, "%s has kinds in both %s and %s", v.APIVersion(), other.Types.Path, v.Types.Path).
				Fix("give each its own output, or leave one out of the inputs").As("version-in-two-packages"))
		}
		v.Group = a.groups[len(a.groups)-1]
		v.Group.versions = append(v.Group.versions, v)
	}
	a.nameGroups()
	a.Clientset = a.newPackage(a.clientsetFolder(), a.ClientsetName, "")
	a.Scheme = a.newPackage(path.Join(a.Clientset.Dir, "scheme"), "scheme", "clientsetscheme")
	a.Configurations = a.newPackage(applyPart, applyPart, "")
	if a.in.BesideSources {
		a.Configurations = a.newPackage("", gowriter.PackageName(path.Base(a.root)), "")
	}
	a.placeVersions()
	for _, v := range a.Versions {
		a.nameKinds(v)
	}
}

// factoryMethods are the names that a group cannot have on the informer factory.
var factoryMethods = []string{"Start", "StartWithContext", "Shutdown", "WaitForCacheSync", "WaitForCacheSyncWithContext", "ForResource", "InformerFor", "InformerName"}

// nameGroups gives each group its Go name: shop.example.com becomes Shop, unless +groupGoName says otherwise. Groups
// with the same first label add further labels until their names differ.
func (a *api) nameGroups() {
	uses := map[string]int{}
	for _, name := range factoryMethods {
		uses[strings.ToLower(name)]++
	}
	candidates := map[*group][]string{}
	for _, g := range a.groups {
		labels := strings.Split(cmp.Or(g.Name, "core"), ".")
		names := []string{words.Identifier(upperFirst(labels[0]))}
		for _, label := range labels[1:] {
			names = append(names, names[len(names)-1]+words.Pascal(label))
		}
		if i := slices.IndexFunc(g.versions, func(v *version) bool { return v.groupGoName != "" }); i >= 0 {
			names = []string{g.versions[i].groupGoName}
		}
		candidates[g] = names
		for _, name := range names {
			uses[strings.ToLower(name)]++
		}
	}
	taken, accessors := newNameSet(factoryMethods...), newNameSet("Discovery", "DiscoveryClient", "Fake", "Tracker")
	for _, g := range a.groups {
		names := candidates[g]
		if i := slices.IndexFunc(names, func(name string) bool { return uses[strings.ToLower(name)] == 1 }); i >= 0 {
			g.GoName = names[i]
		} else if len(names) > 1 && strings.Contains(g.Name, "-") {
			g.GoName = words.Identifier(words.Pascal(strings.ReplaceAll(g.Name, "-", " dash ")))
		} else {
			g.GoName = names[len(names)-1]
		}
		g.GoName = taken.claim(g.GoName, "Group")
		versions := newNameSet()
		for _, v := range g.versions {
			v.Accessor = versions.claim(words.Identifier(upperFirst(v.Name)), "X")
			v.GoName = accessors.claim(cmp.Or(v.groupGoName, g.GoName)+v.Accessor, "X")
		}
	}
}

// placeVersions picks each version's folder: .../shop/v1 gets shop/v1, as in code-generator. If two groups would share
// the parent folder, each uses its own Go name instead.
func (a *api) placeVersions() {
	owners := map[string]*group{}
	for _, v := range a.Versions {
		parent := path.Dir(v.folder)
		if owner, ok := owners[parent]; ok && owner != v.Group || isSpecialFolder(parent) {
			owners[parent] = nil
		} else {
			owners[parent] = v.Group
		}
	}
	folders, groupFolders := newNameSet(), newNameSet()
	for _, g := range a.groups {
		for _, v := range g.versions {
			parent := path.Dir(v.folder)
			if owners[parent] != g {
				parent = strings.ToLower(g.GoName)
				if isSpecialFolder(parent) || owners[parent] != nil && owners[parent] != g {
					parent += "group"
				}
			}
			if g.Informers == nil {
				folder := path.Join(informersPart, "externalversions", groupFolders.claim(schema.SafeSegment(parent), "group"))
				label, _, _ := strings.Cut(parent, ".")
				g.Informers = a.newPackage(folder, gowriter.PackageName(label), gowriter.PackageName(g.GoName+"informers"))
			}
			a.place(v, folders.claim(path.Join(schema.SafeSegment(parent), path.Base(v.folder)), "x"), gowriter.PackageName(v.GoName))
		}
	}
	for _, v := range a.packages {
		if v.Group == nil {
			folder := strings.ReplaceAll("/"+v.folder+"/", "/internal/", "/internalapi/")
			a.place(v, folders.claim(strings.Trim(folder, "/"), "types"), cmp.Or(v.Types.Alias, v.Types.Name))
		}
	}
}

func (a *api) place(v *version, folder, alias string) {
	name := gowriter.PackageName(path.Base(folder))
	v.Types.Alias = alias
	v.Typed = a.newPackage(path.Join(a.Clientset.Dir, "typed", folder), name, "typed"+alias)
	v.Fake = a.newPackage(path.Join(v.Typed.Dir, "fake"), "fake", "fake"+alias)
	v.Listers = a.newPackage(path.Join(listersPart, folder), name, alias+"listers")
	v.Informers = a.newPackage(path.Join(informersPart, "externalversions", folder), name, alias+"informers")
	v.Configurations = a.newPackage(path.Join(a.Configurations.Dir, folder), name, alias+"apply")
}

func (a *api) newPackage(folder, name, alias string) *goapi.Package {
	return &goapi.Package{Path: path.Join(a.root, folder), Dir: folder, Name: name, Alias: alias}
}

// isSpecialFolder reports whether the go command, or the output itself, has another use for a folder's name.
func isSpecialFolder(name string) bool {
	return slices.Contains([]string{"internal", "vendor", "testdata", "internalinterfaces"}, name) || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}

// folderOf is the last two elements of an import path.
func folderOf(importPath string) string {
	return strings.ToLower(path.Join(schema.SafeSegment(path.Base(path.Dir(importPath))), schema.SafeSegment(path.Base(importPath))))
}
