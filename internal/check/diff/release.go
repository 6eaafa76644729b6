package diff

import (
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/api"
	apischema "github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

type crdVersion = apiextensionsv1.CustomResourceDefinitionVersion

// kindRelease is a kind as one of the two APIs has it.
type kindRelease struct {
	// Manifest is nil if the kind cannot be compared.
	*api.Manifest
	resource func(version string) (*apiserver.Resource, diag.List)
	// published means that the kind comes from an OpenAPI document, which has little more than versions and schemas.
	published bool
	// sources has each version's schema as it was read, including the parts that a CRD cannot express.
	sources map[string]api.Source

	mutex            sync.Mutex
	webhookResources map[string]*apiserver.Resource
}

// findRelease looks a kind up in an API. It returns nil if the API lacks it.
func findRelease(name schema.GroupKind, in *check.API) (*kindRelease, diag.List) {
	if kind := in.Kinds[name]; kind != nil {
		manifest, diags := kind.Manifest()
		if manifest != nil {
			diags = nil // these are warnings, which lint reports
		}
		release := &kindRelease{Manifest: manifest, resource: kind.Resource}
		for _, crd := range in.Snapshot.CRDs {
			if crd.Group == name.Group && crd.Kind == name.Kind {
				release.sources = sourcesOf(crd, in.Snapshot)
			}
		}
		return release, diags
	}
	if versions := in.Published[name]; versions != nil {
		return publishedRelease(name, versions, in.Snapshot)
	}
	return nil, nil
}

func sourcesOf(crd *api.CRD, snapshot *api.Snapshot) map[string]api.Source {
	sources := map[string]api.Source{}
	for _, version := range crd.Versions {
		if version.Schema != nil {
			sources[version.Resource.Version] = api.Source{Snapshot: snapshot, Kind: version}
		}
	}
	return sources
}

// publishedRelease converts a kind from an OpenAPI document into a CRD, so that it can be compared like any other.
func publishedRelease(name schema.GroupKind, versions map[string]*apischema.Definition, snapshot *api.Snapshot) (*kindRelease, diag.List) {
	crd := &api.CRD{Group: name.Group, Kind: name.Kind}
	for _, version := range sortedKeys(versions) {
		crd.Versions = append(crd.Versions, versions[version])
	}
	manifest, faults := snapshot.Export(crd, api.ExportOptions{AllowFloats: true, CutRecursion: true})
	if manifest == nil {
		first := faults[slices.IndexFunc(faults, func(fault diag.Diagnostic) bool { return fault.Severity == diag.Error })]
		return &kindRelease{}, diag.List{diag.Warnf(crd.Versions[0].Resource.Pos, "%s is not compared, since no CRD can hold its schema: %s", name, first.Message).
			As("kind-not-compared").Fix("give its CRD or its Go types as the input")}
	}
	manifest.Object.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.WebhookConverter} // the server that published it converts between versions
	judges := map[string]func() (*apiserver.Resource, error){}
	for _, version := range manifest.Object.Spec.Versions {
		judges[version.Name] = sync.OnceValues(func() (*apiserver.Resource, error) { return apiserver.NewResource(manifest.Object, &version) })
	}
	return &kindRelease{Manifest: manifest, published: true, sources: sourcesOf(crd, snapshot), resource: func(version string) (*apiserver.Resource, diag.List) {
		resource, err := judges[version]()
		if err != nil {
			return nil, diag.List{diag.Warnf(versions[version].Resource.Pos, "the changes to %s have no examples: %v", name, err).
				As("kind-not-compared").Fix("give its CRD or its Go types as the input")}
		}
		return resource, nil
	}}, nil
}

// mayHideWebhook reports whether a webhook may convert a version without crd2x knowing. Go types do not declare
// webhooks.
func (r *kindRelease) mayHideWebhook(version string) bool {
	return r.hasGoLines() && !r.version(version).Storage
}

// resourceWithWebhook compiles a version as if the CRD had a conversion webhook. It returns nil after an error.
func (r *kindRelease) resourceWithWebhook(version string) *apiserver.Resource {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.webhookResources[version] == nil {
		crd := *r.Object
		crd.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.WebhookConverter}
		if r.webhookResources == nil {
			r.webhookResources = map[string]*apiserver.Resource{}
		}
		r.webhookResources[version], _ = apiserver.NewResource(&crd, r.version(version)) // the caller has compiled this version without error
	}
	return r.webhookResources[version]
}

// hasGoLines reports whether the kind's positions point into Go source.
func (r *kindRelease) hasGoLines() bool { return r.FromGo && !r.published }

// version returns the version with a name, or nil.
func (r *kindRelease) version(name string) *crdVersion {
	return r.findVersion(func(v crdVersion) bool { return v.Name == name })
}

func (r *kindRelease) storage() *crdVersion {
	return r.findVersion(func(v crdVersion) bool { return v.Storage })
}

func (r *kindRelease) findVersion(fits func(crdVersion) bool) *crdVersion {
	if i := slices.IndexFunc(r.Object.Spec.Versions, fits); i >= 0 {
		return &r.Object.Spec.Versions[i]
	}
	return nil
}

func (r *kindRelease) hasWebhook() bool {
	conversion := r.Object.Spec.Conversion
	return conversion != nil && conversion.Strategy == apiextensionsv1.WebhookConverter
}
