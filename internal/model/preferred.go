package model

import "k8s.io/apimachinery/pkg/version"

// MarkPreferred picks for each kind the served version of highest priority, as discovery and kubectl do.
func MarkPreferred(resources []*Resource) {
	type groupKind struct{ group, kind string }
	best := map[groupKind]*Resource{}
	for _, r := range resources {
		r.Preferred = false
		key := groupKind{r.Group, r.Kind}
		if b := best[key]; b == nil || version.CompareKubeAwareVersionStrings(r.Version, b.Version) > 0 {
			best[key] = r
		}
	}
	for _, r := range best {
		r.Preferred = true
	}
}
