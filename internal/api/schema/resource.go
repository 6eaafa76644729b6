package schema

import (
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

// GroupVersionKind names one version of one kind. Group is "" for the core group.
type GroupVersionKind struct{ Group, Version, Kind string }

// Resource is what a server knows of one version of one kind, apart from its schema.
type Resource struct {
	Group, Version, Kind       string
	ListKind, Plural, Singular string
	ShortNames, Categories     []string
	Namespaced                 bool
	// Storage marks the stored version. An Unserved one is in the CRD, but takes no requests.
	Storage, Unserved  bool
	Deprecated         bool
	DeprecationWarning string
	// FromXRD means that Crossplane makes the CRD.
	FromXRD bool
	// Verbs are what the server offers on the resource itself. A custom resource has AllVerbs.
	Verbs []string
	// Status and Scale are the subresources.
	Status           bool
	Scale            *Scale
	Columns          []Column
	SelectableFields []string
	Pos              diag.Pos
}

// APIVersion is the resource's apiVersion as manifests spell it.
func (r *Resource) APIVersion() string { return APIVersion(r.Group, r.Version) }

// GroupVersionKind names the resource.
func (r *Resource) GroupVersionKind() GroupVersionKind {
	return GroupVersionKind{r.Group, r.Version, r.Kind}
}

// APIVersion joins a group and a version as manifests do.
func APIVersion(group, version string) string {
	return strings.TrimPrefix(group+"/"+version, "/")
}

// AllVerbs lists the verbs of a custom resource, sorted.
func AllVerbs() []string {
	return []string{"create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"}
}

// Scale is the scale subresource. Its paths are empty when the source does not give them.
type Scale struct {
	SpecReplicasPath, StatusReplicasPath, LabelSelectorPath string
}

// Column is a printer column.
type Column struct {
	Name, Type, Format, Description, JSONPath string
	Priority                                  int
}
