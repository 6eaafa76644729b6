package lint

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/lint/servers"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
)

// compiledCRD is a CRD as the servers see it.
type compiledCRD struct {
	*servers.CRD
	Group, Kind string
	Manifest    *api.Manifest
}

// compiledCRDs are made once for all the rules and reports that need them.
type compiledCRDs struct {
	once sync.Once
	all  []compiledCRD
}

// eachCompiled joins what f gives for each CRD.
func eachCompiled[T any](s *Subject, f func(compiledCRD) []T) []T {
	s.compiled.once.Do(func() {
		s.compiled.all = parallel.Map(s.CRDs, func(crd CRD) compiledCRD {
			return compiledCRD{servers.Compile(crd.Manifest), crd.Group, crd.Kind, crd.Manifest}
		})
	})
	return slices.Concat(parallel.Map(s.compiled.all, f)...)
}

// release is the oldest server to support.
func (s *Subject) release() servers.Release {
	return cmp.Or(servers.Release(s.KubeMinor), servers.Newest)
}

func (c compiledCRD) describe(place api.Place) string { return place.Describe(c.Manifest.Object) }

func (c compiledCRD) findingAt(place api.Place, d diag.Diagnostic) Finding {
	return Finding{Diagnostic: d, Location: check.Location{Group: c.Group, Version: place.Version, Kind: c.Kind, Path: fieldPath(place)}}
}

func fieldPath(place api.Place) string {
	return strings.ReplaceAll(strings.Join(place.Fields, "."), "."+api.Element, api.Element)
}

func fieldPaths(places []api.Place) []string {
	var paths []string
	for _, place := range places {
		paths = append(paths, fieldPath(place))
	}
	return paths
}
