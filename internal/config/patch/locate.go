package patch

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// locator returns the Locate function of a patched CRD. It points into the patch for what the patch added or changed,
// and into the original source for everything else.
func (p patch) locator(before *api.Manifest, after *apiextensionsv1.CustomResourceDefinition, oldText, newText []byte) func(api.Place) diag.Pos {
	trees := sync.OnceValues(func() (any, any) { return treeOf(oldText), treeOf(newText) })
	return func(place api.Place) diag.Pos {
		oldTree, newTree := trees()
		oldPath, newPath := pathOf(place, before.Object), pathOf(place, after)
		isNew := valueAt(oldTree, oldPath[:len(oldPath)-len(place.Rest)]) == nil
		if isNew || len(place.Rest) > 0 && !reflect.DeepEqual(valueAt(oldTree, oldPath), valueAt(newTree, newPath)) {
			return p.locate(newPath)
		}
		return before.Locate(place)
	}
}

func pathOf(place api.Place, crd *apiextensionsv1.CustomResourceDefinition) []string {
	if place.Version == "" {
		return place.Rest
	}
	index := slices.IndexFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == place.Version })
	holder := []string{"spec", "versions", strconv.Itoa(index)}
	if len(place.Keys) > 0 {
		holder = append(holder, "schema")
	}
	return slices.Concat(holder, place.Keys, place.Rest)
}

// locate finds the part of the patch that concerns a path. In a JSON patch, that is the operation whose path shares the
// longest prefix with it. If several do, the last one wins.
func (p patch) locate(path []string) diag.Pos {
	if p.isMerge() {
		return p.node.Locate(path...)
	}
	pos, longest := p.node.Pos(), 0
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	for _, operation := range p.node.Items() {
		steps, shared := strings.Split(operation.Get("path").Text(), "/")[1:], 0
		for shared < min(len(steps), len(path)) && (steps[shared] == "-" || unescape.Replace(steps[shared]) == path[shared]) {
			shared++
		}
		if shared < longest {
			continue
		}
		pos, longest = operation.Pos(), shared
		if shared == len(steps) && shared < len(path) {
			pos = operation.Locate(append([]string{"value"}, path[shared:]...)...)
		}
	}
	return pos
}
