package validate

import (
	"cmp"
	"fmt"
	"maps"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// identity is equal for two manifests of one object, in whichever version.
type identity struct {
	schema.GroupKind
	namespace, name string
}

// identify takes a manifest whose kind has a CRD.
func (v *validator) identify(m manifest) identity {
	id := identity{GroupKind: m.groupVersionKind().GroupKind(), name: m.name}
	if v.api.Kinds[id.GroupKind].Namespaced {
		id.namespace = cmp.Or(m.namespace, metav1.NamespaceDefault)
	}
	return id
}

// readOld keeps the custom resources that the manifests may update. Of two with one name, the later counts.
func (v *validator) readOld(documents []source.Document) (faults diag.List) {
	type parsed struct {
		manifests []manifest
		faults    diag.List
	}
	v.old = map[identity]manifest{}
	parallel.Stream(chunks(documents...), func(c chunk) (p parsed) {
		if c.err != nil {
			return parsed{faults: diag.List{source.Unreadable(c.File, c.err)}}
		}
		p.manifests, p.faults = parse(c.Chunk)
		return p
	}, func(p parsed) {
		faults.Add(p.faults...)
		for _, m := range p.manifests {
			if m.name != "" && v.api.Kinds[m.groupVersionKind().GroupKind()] != nil {
				for _, fault := range m.faults {
					fault.Secret = m.mayHoldSecret()
					faults.Add(fault)
				}
				m.node = yamldoc.Node{} // the tree is most of its size
				v.old[v.identify(m)] = m
			}
		}
	})
	return faults
}

// convert converts an object as the conversion strategy None does. The object passes through its own version and the
// storage version, each of which prunes it and adds defaults.
func convert(old manifest, apiVersion string, kind *check.Kind, wanted *apiserver.Resource) apiserver.Object {
	if old.apiVersion == apiVersion {
		return old.object
	}
	versions := []string{old.groupVersionKind().Version}
	for _, version := range wanted.CRD.Spec.Versions {
		if version.Storage {
			versions = append(versions, version.Name)
		}
	}
	object := maps.Clone(old.object)
	for _, version := range versions {
		if resource, _ := kind.Resource(version); resource != nil {
			if read, fault := resource.Read(object); fault == nil { // the update reports the fault
				object = read
			}
		}
	}
	object["apiVersion"] = apiVersion
	return object
}

func conversionWarning(m, old manifest, resource *apiserver.Resource) []check.Finding {
	conversion := resource.CRD.Spec.Conversion
	if old.apiVersion == m.apiVersion || conversion == nil || conversion.Strategy != apiextensionsv1.WebhookConverter {
		return nil
	}
	return []check.Finding{asWarning(m.finding("apiVersion", "webhook-conversion",
		fmt.Sprintf("the old object is in %s, and a webhook would convert it; here only its apiVersion was changed", old.apiVersion),
		"give the old object in "+m.apiVersion))}
}
