package naming

import (
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/namelock"
)

// lockResult is how the package was named, before the user's rules rename or hide whole types.
type lockResult struct {
	// roots are the types of the source that the output keeps, and claimed the names of all of them and of their lists.
	roots, claimed map[string]bool
	pinned         map[string]bool
	// nameShapes has the shape of each name that crd2x made, and pathShapes that of each path that the output declares.
	nameShapes, pathShapes map[string]shapeID
	// neutralPaths has the paths that a neutral name stands for. Any other name stands for every path of its shape.
	neutralPaths map[string]map[string]bool
	// foremost has the path for each name's entry.
	foremost map[string]string
}

// record keeps what an update of the lock needs to know. uses are those that the output declares.
func (l *Lock) record(shared []*sharedType, uses []*use, kept map[*model.Decl]bool, names nameTable) {
	if l == nil {
		return
	}
	l.lockResult = lockResult{
		roots: map[string]bool{}, claimed: map[string]bool{}, pinned: map[string]bool{}, foremost: map[string]string{},
		nameShapes: map[string]shapeID{}, pathShapes: map[string]shapeID{}, neutralPaths: map[string]map[string]bool{},
	}
	for _, root := range l.pkg.Decls {
		l.roots[namelock.Escape(root.Name, "")] = kept[root]
	}
	for name, held := range names {
		l.claimed[name] = held.shape == reserved
	}
	for _, s := range shared {
		for _, name := range s.allNames() {
			l.nameShapes[name] = s.first.shape
		}
	}
	for _, u := range uses {
		l.pathShapes[l.paths[u.typ]] = u.shape
		l.pinned[u.name] = l.pinned[u.name] || u.pinned
	}
	for name, granted := range l.granted {
		l.neutralPaths[name] = map[string]bool{}
		for _, u := range granted {
			l.neutralPaths[name][l.paths[u.typ]] = true
		}
	}
	l.findForemost(shared, uses)
	l.owners, l.granted, l.paths = nil, nil, nil // they hold on to every use
}

// findForemost chooses the path that owns a name, or else the first that has it.
func (l *Lock) findForemost(shared []*sharedType, uses []*use) {
	offer := func(name string, u *use) {
		if u != nil && l.foremost[name] == "" && !l.pinned[name] && l.holds(name, l.paths[u.typ]) {
			l.foremost[name] = l.paths[u.typ]
		}
	}
	for name, o := range l.owners {
		offer(name, o.use)
	}
	for name, granted := range l.granted {
		offer(name, granted[0])
	}
	for _, u := range uses {
		offer(u.name, u)
		offer(u.short, u)
	}
	for _, s := range shared {
		for name, first := range s.names {
			offer(name, first)
		}
	}
}

func (l *Lock) holds(name, path string) bool {
	nameShape, isName := l.nameShapes[name]
	pathShape, isPath := l.pathShapes[path]
	return isName && isPath && nameShape == pathShape && (l.neutralPaths[name] == nil || l.neutralPaths[name][path])
}

// Names gives each name that crd2x made its foremost path. Pinned names are left out: the config keeps those.
func (l *Lock) Names() map[string]string { return l.foremost }

// Status says what the output made of an entry.
func (l *Lock) Status(name, path string) namelock.Status {
	root, _, _ := strings.Cut(path, ".")
	_, exists := l.shapes[path]
	_, isDeclared := l.pathShapes[path]
	switch {
	case !exists && (!l.roots[root] || l.entersNamedType(path)):
		return namelock.Unread
	case !exists:
		return namelock.Gone
	case l.holds(name, path):
		return namelock.Held
	case !isDeclared || l.pinned[name]:
		return namelock.Unused
	case l.claimed[name]:
		return namelock.Claimed
	}
	return namelock.Absent
}
