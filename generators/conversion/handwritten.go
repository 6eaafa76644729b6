package conversion

import (
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/importpath"
	"github.com/crd2x/crd2x/internal/api/goapi"
)

// handWritten has the hand-written conversions that one package can call.
type handWritten struct {
	byPair map[pair]*goapi.Func
	// own are those that the package itself declares.
	own []*goapi.Func
}

// pair identifies a conversion by the typeIDs of its two sides.
type pair struct{ in, out string }

func pairOf(in, out *goapi.Type) pair { return pair{typeID(in), typeID(out)} }

// findHandWritten searches the nearest packages first: self, its peers, apimachinery, its imports, and then the rest.
func findHandWritten(self *goapi.Root, code *goapi.Code, graph importGraph, peers []*goapi.Root) *handWritten {
	paths := []string{self.Path}
	for _, peer := range peers {
		paths = append(paths, peer.Path)
	}
	paths = slices.Concat(paths, goapi.MachineryPackages(), slices.Sorted(maps.Keys(self.Imports)))
	near := len(paths)
	paths = append(paths, slices.Sorted(maps.Keys(code.Funcs))...)
	h := &handWritten{byPair: map[pair]*goapi.Func{}}
	for i, importPath := range paths {
		funcs := slices.DeleteFunc(slices.Clone(code.Funcs[importPath]), func(f *goapi.Func) bool { return !isConversion(f) })
		if len(funcs) == 0 || i > 0 && (graph.reaches(importPath, self.Path) || !importpath.CanImport(self.Path, importPath)) {
			continue
		}
		for _, f := range funcs {
			// The imports of a package outside the inputs are unknown, so only its conversions of its own types are used.
			if key := pairOf(f.Params[0].Elem, f.Params[1].Elem); h.byPair[key] == nil && (i < near || code.Peers[importPath] != nil || convertsOwnType(f)) {
				h.byPair[key] = f
			}
		}
		if i == 0 {
			h.own = funcs
		}
	}
	return h
}

func (h *handWritten) find(in, out *goapi.Type) *goapi.Func { return h.byPair[pairOf(in, out)] }

// changes reports whether a hand-written function does more than copy.
func (h *handWritten) changes(in, out *goapi.Type) bool {
	f := h.find(in, out)
	return f != nil && !f.Tags.Is(functionTag, "copy-only")
}

// isConversion reports whether a function has the signature and name that conversion-gen expects.
func isConversion(f *goapi.Func) bool {
	if f.Receiver != nil || len(f.Params) != 3 || len(f.Results) != 1 || f.Results[0].Name != "error" {
		return false
	}
	in, out := f.Params[0], f.Params[1]
	return in.Form == goapi.Pointer && out.Form == goapi.Pointer && typeID(f.Params[2]) == conversionPackage+".Scope" && f.Name == functionName(in.Elem, out.Elem)
}

func convertsOwnType(f *goapi.Func) bool {
	return strings.Contains(typeID(f.Params[0])+" "+typeID(f.Params[1]), f.Package.Path+".")
}
