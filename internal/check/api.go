// Package check holds what the checks share: the API that they judge by, and their findings.
package check

import (
	"maps"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/api"
	apischema "github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
)

// API is the kinds of a snapshot as a server would serve them. It compiles a kind when it is first asked for, and is
// safe for concurrent use.
type API struct {
	Kinds map[schema.GroupKind]*Kind
	// Published are the kinds that only an OpenAPI document describes, by version. Snapshot has the types they name.
	Published map[schema.GroupKind]map[string]*apischema.Definition
	Snapshot  *api.Snapshot
	// Converted are the kinds that a conversion output of the config covers.
	Converted []*api.CRD
}

// Kind is a kind in all its versions.
type Kind struct {
	// Manifest gives its CRD, which is nil after an error.
	Manifest func() (*api.Manifest, diag.List)
	// Versions are those that are served.
	Versions   []string
	Namespaced bool

	resources map[string]func() (*apiserver.Resource, diag.List)
}

// NewAPI serves the CRDs of a snapshot that was loaded with its manifests.
func NewAPI(snapshot *api.Snapshot, options api.ExportOptions) *API {
	return NewPatchedAPI(snapshot, options, func(*api.CRD) Patcher { return nil })
}

// Patcher changes a CRD before it is served. Its result is nil after an error.
type Patcher interface {
	Apply(crd *api.CRD, manifest *api.Manifest) (*api.Manifest, diag.List)
}

// NewPatchedAPI is NewAPI with patches. patcherOf gives nil for a CRD that has none.
func NewPatchedAPI(snapshot *api.Snapshot, options api.ExportOptions, patcherOf func(*api.CRD) Patcher) *API {
	a := &API{Kinds: map[schema.GroupKind]*Kind{}, Published: map[schema.GroupKind]map[string]*apischema.Definition{}, Snapshot: snapshot}
	for _, crd := range snapshot.CRDs {
		kind := &Kind{resources: map[string]func() (*apiserver.Resource, diag.List){}}
		patcher := patcherOf(crd)
		kind.Manifest = sync.OnceValues(func() (*api.Manifest, diag.List) {
			manifest, diags := crd.Manifest, crd.Faults
			if crd.FromGo {
				manifest, diags = snapshot.Export(crd, options)
			}
			if manifest == nil || patcher == nil {
				return manifest, diags
			}
			manifest, faults := patcher.Apply(crd, manifest)
			return manifest, slices.Concat(diags, faults)
		})
		for _, version := range crd.Versions {
			kind.Namespaced = version.Resource.Namespaced
			if !version.Resource.Unserved {
				kind.Versions = append(kind.Versions, version.Resource.Version)
			}
		}
		if patcher != nil {
			kind.followManifest()
		}
		for _, name := range kind.Versions {
			kind.resources[name] = sync.OnceValues(func() (*apiserver.Resource, diag.List) { return kind.compile(name) })
		}
		a.Kinds[schema.GroupKind{Group: crd.Group, Kind: crd.Kind}] = kind
	}
	for _, p := range snapshot.Packages {
		for _, definition := range p.Definitions {
			a.publish(definition)
		}
	}
	return a
}

// followManifest takes the scope and the served versions from the CRD, where a patch may have changed them.
func (k *Kind) followManifest() {
	manifest, _ := k.Manifest() // whoever uses the kind gets the faults
	if manifest == nil {
		return
	}
	k.Namespaced, k.Versions = manifest.Object.Spec.Scope == apiextensionsv1.NamespaceScoped, nil
	for _, version := range manifest.Object.Spec.Versions {
		if version.Served {
			k.Versions = append(k.Versions, version.Name)
		}
	}
}

func (a *API) publish(definition *apischema.Definition) {
	r := definition.Resource
	if r == nil || r.Unserved {
		return
	}
	if name := (schema.GroupKind{Group: r.Group, Kind: r.Kind}); a.Kinds[name] == nil {
		if a.Published[name] == nil {
			a.Published[name] = map[string]*apischema.Definition{}
		}
		a.Published[name][r.Version] = definition
	}
}

// With gives the API after some CRD files have been applied. Each replaces the kind of its name.
func (a *API) With(crds []*api.CRD) *API {
	with := *a
	with.Kinds = maps.Clone(a.Kinds)
	maps.Copy(with.Kinds, NewAPI(&api.Snapshot{CRDs: crds}, api.ExportOptions{}).Kinds)
	return &with
}

// GroupKinds names every kind, in no order.
func (a *API) GroupKinds() []schema.GroupKind {
	return slices.AppendSeq(slices.Collect(maps.Keys(a.Kinds)), maps.Keys(a.Published))
}

// Resource compiles a version, for validating its objects. It returns nil if the version is not served, and after an
// error.
func (k *Kind) Resource(version string) (*apiserver.Resource, diag.List) {
	if compile, ok := k.resources[version]; ok {
		return compile()
	}
	return nil, nil
}

func (k *Kind) compile(version string) (*apiserver.Resource, diag.List) {
	manifest, diags := k.Manifest()
	if manifest == nil {
		return nil, diags
	}
	versions := manifest.Object.Spec.Versions
	index := slices.IndexFunc(versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == version })
	resource, err := apiserver.NewResource(manifest.Object, &versions[index])
	if err != nil {
		return nil, diag.List{diag.Errorf(manifest.Locate(api.Place{Version: version}), "the API server cannot serve %s: %v", manifest.Object.Name, err).
			As("refused-crd").Fix("run `crd2x crd` on it to see each fault")}
	}
	return resource, nil
}
