package golang

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/gobuffalo/flect"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/version"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// addKind defines each version of a kind. It returns nil if every version is skipped.
func (c *converter) addKind(k kind) *api.CRD {
	result := &api.CRD{Group: k.group, Kind: k.name, FromGo: true, Pos: c.program.Pos(k.versions[0].object.Pos())}
	object := c.applyKindMarkers(k, &result.Faults)
	result.Labels, result.Annotations = object.Labels, object.Annotations
	for _, version := range object.Spec.Versions {
		source := k.versions[slices.IndexFunc(k.versions, func(v kindVersion) bool { return v.name == version.Name })]
		k.versions = slices.DeleteFunc(slices.Clone(k.versions), func(v kindVersion) bool { return v.object == source.object })
		r := resourceOf(object, version, c.program.Pos(source.object.Pos()))
		c.packagesWithKinds[source.object.Pkg()] = true
		if isBuiltIn(source.object.Pkg()) {
			if source.markers.Get("genclient") == nil {
				continue // the body of a subresource, such as Scale
			}
			describeBuiltIn(r, source.object, source.markers)
		}
		d := c.define(source.object.Type(), source.object, source.object.Pkg())
		d.Resource = r
		result.Versions = append(result.Versions, d)
		c.addOwnMarkers(result, source)
	}
	if len(result.Versions) == 0 {
		return nil
	}
	checkVersions(result)
	return result
}

func isBuiltIn(pkg *types.Package) bool { return strings.HasPrefix(pkg.Path(), "k8s.io/api/") }

// applyKindMarkers makes a CRD without schemas. The stored version goes last, so its short names and categories win.
func (c *converter) applyKindMarkers(k kind, faults *diag.List) *apiextensionsv1.CustomResourceDefinition {
	object := &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: k.group, Scope: apiextensionsv1.NamespaceScoped,
		Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: k.name, ListKind: k.name + "List", Plural: defaultPlural(k.name), Singular: strings.ToLower(k.name)},
	}}
	var others, stored []kindVersion
	for _, v := range k.versions {
		object.Spec.Versions = append(object.Spec.Versions, apiextensionsv1.CustomResourceDefinitionVersion{Name: v.name, Served: true})
		if v.markers.Get("kubebuilder:storageversion") != nil {
			stored = append(stored, v)
		} else {
			others = append(others, v)
		}
	}
	for _, v := range append(others, stored...) {
		for _, name := range slices.Sorted(maps.Keys(v.markers)) {
			for _, value := range v.markers[name] {
				if err := applyToCRD(value, object, v.name); err != nil {
					faults.Add(diag.Errorf(c.program.Pos(v.object.Pos()), "+%s: %v", name, err).As("marker").Fix("correct the marker"))
				}
			}
		}
	}
	if scope := object.Spec.Scope; scope != apiextensionsv1.NamespaceScoped && scope != apiextensionsv1.ClusterScoped {
		faults.Add(diag.Errorf(c.program.Pos(k.versions[0].object.Pos()), "the scope of %s is %q", k.name, scope).As("marker").Fix("write scope=Namespaced or scope=Cluster"))
	}
	if len(object.Spec.Versions) == 1 {
		object.Spec.Versions[0].Storage = true
	}
	return object
}

func defaultPlural(kind string) string { return strings.ToLower(flect.Pluralize(kind)) }

func applyToCRD(value any, object *apiextensionsv1.CustomResourceDefinition, version string) error {
	if metadata, ok := value.(crdmarkers.Metadata); ok { // controller-tools would panic
		if i := slices.IndexFunc(metadata.Labels, func(label string) bool { return !strings.Contains(label, "=") }); i >= 0 {
			return fmt.Errorf("the label %s is not written as key=value", metadata.Labels[i])
		}
	}
	switch marker := value.(type) {
	case crd.SpecMarker:
		return marker.ApplyToCRD(&object.Spec, version)
	case crd.Marker:
		return marker.ApplyToCRD(object, version)
	}
	return nil
}

func checkVersions(kind *api.CRD) {
	if !slices.ContainsFunc(kind.Versions, func(d *schema.Definition) bool { return d.Resource.Storage }) {
		kind.Faults.Add(diag.Errorf(kind.Pos, "%s has no storage version", kind.Kind).As("no-storage-version").Fix("mark the kind in one version with +kubebuilder:storageversion"))
	}
	if !slices.ContainsFunc(kind.Versions, func(d *schema.Definition) bool { return !d.Resource.Unserved }) {
		kind.Faults.Add(diag.Errorf(kind.Pos, "%s does not serve any version", kind.Kind).As("no-served-version").Fix("remove +kubebuilder:unservedversion from one version"))
	}
}

// checkAgreement reports versions that give a kind different scopes or plurals. The oldest version decides, and has the
// defaults if it sets neither, since that may be what was released. A newer version may leave them unset.
func (c *converter) checkAgreement(k kind) {
	versions := slices.DeleteFunc(slices.Clone(k.versions), func(v kindVersion) bool { return c.definitions[idOf(v.object)] == nil })
	slices.SortStableFunc(versions, func(a, b kindVersion) int { return version.CompareKubeAwareVersionStrings(a.name, b.name) })
	if len(versions) < 2 {
		return
	}
	oldest := versions[0]
	scope, plural := oldest.scopeAndPlural()
	scope, plural = cmp.Or(scope, string(apiextensionsv1.NamespaceScoped)), cmp.Or(plural, defaultPlural(k.name))
	for _, v := range versions[1:] {
		check := func(what, argument, want, got string) {
			if got != "" && got != want {
				report(c.definitions[idOf(v.object)].Schema,
					diag.Errorf(c.program.Pos(v.object.Pos()), "%s has the %s %s in %s, but %s in %s, and a CRD has only one", k.name, what, got, v.name, want, oldest.name).
						As("versions-disagree").See(c.program.Pos(oldest.object.Pos()), "this is %s", oldest.name).
						Fix("give each version the same +kubebuilder:resource:%s; a cluster that has the CRD lets neither change", argument))
			}
		}
		otherScope, otherPlural := v.scopeAndPlural()
		check("scope", "scope", scope, otherScope)
		check("plural", "path", plural, otherPlural)
	}
}

// scopeAndPlural are what a version's markers say, or "". Any +kubebuilder:resource sets the scope.
func (v kindVersion) scopeAndPlural() (scope, plural string) {
	for _, value := range v.markers["kubebuilder:resource"] {
		resource := value.(crdmarkers.Resource)
		scope, plural = cmp.Or(resource.Scope, string(apiextensionsv1.NamespaceScoped)), cmp.Or(resource.Path, plural)
	}
	return scope, plural
}
