package lint

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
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

func newCRD(crd *api.CRD, manifest *api.Manifest) CRD {
	return CRD{
		CRD: crd, Manifest: manifest,
		verdict:  sync.OnceValue(func() diag.List { return apiserver.ValidateCRD(manifest, "") }),
		compiled: sync.OnceValue(func() compiledCRD { return compiledCRD{servers.Compile(manifest), crd.Group, crd.Kind, manifest} }),
	}
}

// eachCompiled joins what f gives for each CRD.
func eachCompiled[T any](crds []CRD, f func(compiledCRD) []T) []T {
	return slices.Concat(parallel.Map(crds, func(crd CRD) []T { return f(crd.compiled()) })...)
}

// release is the oldest server to support.
func (s *Subject) release() servers.Release {
	return cmp.Or(servers.Release(s.KubeMinor), servers.Newest)
}

func (c compiledCRD) describe(place api.Place) string { return place.Describe(c.Manifest.Object) }

func (c compiledCRD) findingAt(place api.Place, d diag.Diagnostic) Finding {
	return Finding{Diagnostic: d, Location: check.Location{Group: c.Group, Version: place.Version, Kind: c.Kind, Path: fieldPath(place)}}
}

func fieldPath(place api.Place) string { return joinFields(place.Fields) }

func joinFields(fields []string) string {
	return strings.ReplaceAll(strings.Join(fields, "."), "."+api.Element, api.Element)
}

func fieldPaths(places []api.Place) []string {
	var paths []string
	for _, place := range places {
		paths = append(paths, fieldPath(place))
	}
	return paths
}
