package typegen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

var objectRoot = marker{"kubebuilder:object:root", "true"}

// defineKind declares the list of a kind, and adds the markers for the parts of its CRD outside the schema.
func (d *declaration) defineKind(at place) {
	kind, r := d.named.Kind, d.source.Resource
	if d.source.Deprecated {
		d.notes = append(d.notes, deprecation(d.source.Description, r.DeprecationWarning)...)
	}
	d.markers = slices.Concat([]marker{objectRoot}, resourceMarkers(r), at.versionMarkers(r), at.manifestMarkers(r), d.markers)
	if d.named.Name != r.Kind {
		at.warnOfLoss("a kind that cannot be the name of its Go type")
	}

	items := &field{Field: &goapi.Field{Name: "Items", JSONName: "items", Tag: "items", Type: goapi.SliceOf(d.named.Ref())}}
	list := &declaration{
		pkg: d.pkg, isList: true, markers: []marker{objectRoot}, fields: []*field{embedded(typeMeta, ""), embedded(listMeta, "metadata"), items},
		named: &goapi.Named{Package: d.pkg.Package, Name: kind.ListName, Doc: kind.ListName + " is a list of " + d.named.Name + " resources."},
	}
	list.setStruct()
	d.companions = slices.Insert(d.companions, 0, list)
}

func resourceMarkers(r *model.Resource) []marker {
	scope, singular := "Cluster", ""
	if r.Namespaced {
		scope = "Namespaced"
	}
	if r.Singular != "" && r.Singular != strings.ToLower(r.Kind) {
		singular = markerWord(r.Singular)
	}
	markers := []marker{withArguments("kubebuilder:resource", markerArgument{"path", markerWord(r.Plural)}, markerArgument{"singular", singular},
		markerArgument{"scope", scope}, markerArgument{"shortName", markerWords(r.ShortNames)}, markerArgument{"categories", markerWords(r.Categories)})}
	if r.Status {
		markers = append(markers, marker{name: "kubebuilder:subresource:status"})
	}
	if s := r.Scale; s != nil && s.SpecReplicasPath != "" {
		markers = append(markers, withArguments("kubebuilder:subresource:scale", markerArgument{"specpath", render.GoMarkerString(s.SpecReplicasPath)},
			markerArgument{"statuspath", render.GoMarkerString(s.StatusReplicasPath)}, markerArgument{"selectorpath", optionalString(s.LabelSelectorPath)}))
	}
	for _, c := range r.Columns {
		priority := ""
		if c.Priority != 0 {
			priority = strconv.Itoa(c.Priority)
		}
		markers = append(markers, withArguments("kubebuilder:printcolumn", markerArgument{"name", render.GoMarkerString(c.Name)},
			markerArgument{"type", markerWord(c.Type)}, markerArgument{"JSONPath", render.GoMarkerString(c.JSONPath)}, markerArgument{"format", optionalString(c.Format)},
			markerArgument{"priority", priority}, markerArgument{"description", optionalString(c.Description)}))
	}
	for _, path := range r.SelectableFields {
		markers = append(markers, withArguments("kubebuilder:selectablefield", markerArgument{"JSONPath", render.GoMarkerString(path)}))
	}
	return markers
}

func (at place) versionMarkers(r *model.Resource) []marker {
	var markers []marker
	isStored := r.Storage
	if !isStored && r.Preferred && isFromCRD(r) && !at.owner.pkg.b.hasStorageVersion(r) {
		isStored = true // a CRD must have one
		if !at.owner.pkg.b.storesUnserved(r) {
			at.warnOfLoss("that the stored version is one without types")
		}
	}
	if isStored {
		markers = append(markers, marker{name: "kubebuilder:storageversion"})
	}
	if r.Deprecated {
		markers = append(markers, withArguments("kubebuilder:deprecatedversion", markerArgument{"warning", optionalString(r.DeprecationWarning)}))
	}
	return markers
}

func (b *builder) hasStorageVersion(r *model.Resource) bool {
	return slices.ContainsFunc(b.API.Packages, func(p *model.Package) bool {
		return p.Group == r.Group && slices.ContainsFunc(p.Resources, func(other *model.Resource) bool { return other.Storage && other.Kind == r.Kind })
	})
}
