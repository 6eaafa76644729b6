package python

import (
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/cycles"
)

// layout is where each package lies, and what else every module must know of the others.
type layout struct {
	// modules holds each package's dotted name in parts: example_com, v1.
	modules map[*model.Package][]string
	// groups are the __init__.py of each folder.
	groups          []page
	cycles          cycles.Set[*model.Package]
	meta            *model.Package
	hasBuiltInKinds bool
}

type groupView struct{ Doc string }

func newLayout(api *model.API) *layout {
	l := &layout{modules: map[*model.Package][]string{}, cycles: cycles.OfPackages(api), meta: api.Meta(), hasBuiltInKinds: api.HasBuiltInKinds()}
	l.place(api.Packages, nil)
	return l
}

// place names the entries of one folder. A module and a folder cannot share a name, so the key of a folder ends in /.
func (l *layout) place(packages []*model.Package, folder []string) {
	entries := map[string][]*model.Package{}
	for _, p := range packages {
		key := strings.SplitAfter(p.Path, "/")[len(folder)]
		entries[key] = append(entries[key], p)
	}
	keys, style := slices.Sorted(maps.Keys(entries)), moduleStyle
	if len(folder) == 0 {
		style = topStyle
	}
	texts := slices.Clone(keys)
	for i, key := range keys {
		if name, isFolder := strings.CutSuffix(key, "/"); isFolder && entries[name] == nil {
			texts[i] = name
		} else if isFolder {
			texts[i] = name + ".group"
		}
	}
	for i, name := range style.Names(texts) {
		below, dotted := entries[keys[i]], append(slices.Clone(folder), name)
		if !strings.HasSuffix(keys[i], "/") {
			l.modules[below[0]] = dotted
			continue
		}
		source := strings.Join(strings.Split(below[0].Path, "/")[:len(dotted)], "/")
		view := groupView{Doc: docstring("", "The modules of "+source+".")}
		l.groups = append(l.groups, page{strings.Join(dotted, "/") + "/__init__.py", "group.py.tmpl", view})
		l.place(below, dotted)
	}
}

func (l *layout) file(p *model.Package) string { return strings.Join(l.modules[p], "/") + ".py" }

// relative is how the module from imports the module to.
func relative(from, to []string) string {
	folder := from[:len(from)-1]
	for len(folder) > 0 && len(to) > 1 && folder[0] == to[0] {
		folder, to = folder[1:], to[1:]
	}
	return strings.Repeat(".", len(folder)+1) + strings.Join(to, ".")
}
