package naming

import (
	"fmt"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/namelock"
)

// lockPaths are the paths of a package as it was read, spelt as in a lock.
type lockPaths struct {
	paths  map[*model.Type]string
	shapes map[string]shapeID
	// references are the fields at the top of a type that hold a named type.
	references map[string]bool
}

func pathsOf(p *model.Package) lockPaths {
	all := lockPaths{paths: map[*model.Type]string{}, shapes: map[string]shapeID{}, references: map[string]bool{}}
	collector, counts := newCollector(), map[string]int{}
	for _, root := range p.Decls {
		rootPath := namelock.Escape(root.Name, "")
		for _, u := range collector.collect(root) {
			path := rootPath + u.step.lockPath()
			counts[path]++
			if counts[path] > 1 { // the variants of a union share a path
				path = fmt.Sprintf("%s#%d", path, counts[path])
			}
			all.paths[u.typ], all.shapes[path] = path, u.shape
		}
		for _, f := range root.Type.Fields {
			t := f.Type
			for t.Kind == model.Array || t.Kind == model.Map {
				t = t.Elem
			}
			all.references[rootPath+"."+namelock.Escape(f.Name, "")] = t.Kind == model.Ref
		}
	}
	return all
}

func (s *step) lockPath() string {
	if s == nil {
		return ""
	}
	return s.parent.lockPath() + "." + namelock.Escape(s.key, "")
}

// entersNamedType reports whether a path leaves its root for a type that the source named. The same kind has such
// paths when it is read from a CRD, and none when it is read from Go.
func (l lockPaths) entersNamedType(path string) bool {
	root, rest, _ := strings.Cut(path, ".")
	key, _, _ := strings.Cut(rest, ".")
	return l.references[root+"."+key]
}
