package api

import (
	"cmp"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// ExportOptions say how Go types become a CRD.
type ExportOptions struct {
	AllowFloats bool
	// BareNestedMetadata declares none of the fields of nested metadata, so the server prunes them all.
	BareNestedMetadata bool
	// CutRecursion puts an open object where a type would contain itself. Without it that is an error.
	CutRecursion bool
	// AsV021 follows controller-gen v0.21, which requires omitzero fields and writes other CEL rules for the OneOf
	// markers.
	AsV021 bool
	// IgnoreOwnMarkers leaves out Overrides and Extras, as controller-gen does.
	IgnoreOwnMarkers bool
}

// RecursionRule is the rule of the error that CutRecursion avoids.
const RecursionRule = "recursion"

// Export writes a kind of Go types as a CRD, with each reference replaced by its type. It is nil if there are errors.
func (s *Snapshot) Export(crd *CRD, options ExportOptions) (*Manifest, diag.List) {
	diags := slices.Clone(crd.Faults)
	exporters := make([]*exporter, len(crd.Versions))
	for i, version := range crd.Versions {
		exporters[i] = &exporter{snapshot: s, options: options, kind: version}
		if !options.IgnoreOwnMarkers {
			exporters[i].overrides = crd.Overrides[version.Resource.Version]
		}
		diags.Add(exporters[i].findFaults()...)
	}
	if diags.HasErrors() {
		return nil, diags
	}
	object := exportKind(crd)
	for _, e := range exporters {
		version := exportVersion(e.kind.Resource)
		version.Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: e.root()}
		if e.size > maxExportSize {
			return nil, append(diags, diag.Errorf(e.kind.Resource.Pos, "the CRD of %s would have more than the limit of %d schemas", crd.Kind, maxExportSize).As("crd-size").
				Fix("mark a large field %s", AnyValueMarkers))
		}
		if len(e.unmatched) > 0 {
			return nil, append(diags, e.unmatched...)
		}
		object.Spec.Versions = append(object.Spec.Versions, version)
	}
	if len(crd.Extras) > 0 && !options.IgnoreOwnMarkers {
		applyExtras(&object.Spec, crd.Extras)
		if unknown := unknownVersions(&object.Spec, crd.Extras); len(unknown) > 0 {
			return nil, append(diags, unknown...)
		}
	}
	exporterOf := func(version string) *exporter {
		return exporters[max(slices.IndexFunc(exporters, func(e *exporter) bool { return e.kind.Resource.Version == version }), 0)]
	}
	return &Manifest{
		Object: object, FromGo: true, Editable: !isForeign(crd.Versions[0].Schema),
		Locate:   func(place Place) diag.Pos { return exporterOf(place.Version).locate(place) },
		Imported: func(version string, fields []string) bool { return exporterOf(version).isImported(fields) },
	}, diags
}

// AnyValueMarkers give a field a schema that takes any value.
const AnyValueMarkers = "+kubebuilder:validation:Schemaless and +kubebuilder:pruning:PreserveUnknownFields"

func exportKind(crd *CRD) *apiextensionsv1.CustomResourceDefinition {
	r := crd.Versions[0].Resource
	scope := apiextensionsv1.ClusterScoped
	if r.Namespaced {
		scope = apiextensionsv1.NamespaceScoped
	}
	return &apiextensionsv1.CustomResourceDefinition{
		TypeMeta:   metav1.TypeMeta{APIVersion: apiextensionsv1.SchemeGroupVersion.String(), Kind: "CustomResourceDefinition"},
		ObjectMeta: metav1.ObjectMeta{Name: r.Plural + "." + r.Group, Labels: crd.Labels, Annotations: crd.Annotations},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{Group: r.Group, Scope: scope, Names: apiextensionsv1.CustomResourceDefinitionNames{
			Kind: r.Kind, ListKind: r.ListKind, Plural: r.Plural, Singular: r.Singular, ShortNames: r.ShortNames, Categories: r.Categories,
		}},
	}
}

func exportVersion(r *schema.Resource) apiextensionsv1.CustomResourceDefinitionVersion {
	version := apiextensionsv1.CustomResourceDefinitionVersion{
		Name: r.Version, Served: !r.Unserved, Storage: r.Storage, Deprecated: r.Deprecated, DeprecationWarning: nilIfZero(r.DeprecationWarning),
	}
	if r.Status || r.Scale != nil || len(r.Columns) > 0 { // controller-gen writes an empty one beside columns
		version.Subresources = &apiextensionsv1.CustomResourceSubresources{}
	}
	if r.Status {
		version.Subresources.Status = &apiextensionsv1.CustomResourceSubresourceStatus{}
	}
	if scale := r.Scale; scale != nil {
		version.Subresources.Scale = &apiextensionsv1.CustomResourceSubresourceScale{
			SpecReplicasPath: scale.SpecReplicasPath, StatusReplicasPath: scale.StatusReplicasPath, LabelSelectorPath: nilIfZero(scale.LabelSelectorPath),
		}
	}
	for _, c := range r.Columns {
		version.AdditionalPrinterColumns = append(version.AdditionalPrinterColumns, apiextensionsv1.CustomResourceColumnDefinition{
			Name: c.Name, Type: c.Type, Format: c.Format, Description: c.Description, JSONPath: c.JSONPath, Priority: int32(c.Priority),
		})
	}
	for _, path := range r.SelectableFields {
		version.SelectableFields = append(version.SelectableFields, apiextensionsv1.SelectableField{JSONPath: path})
	}
	return version
}

// maxExportSize limits the number of schemas in a CRD, since nested types can expand exponentially. The largest CRD
// that etcd stores has about a tenth as many.
const maxExportSize = 500_000

// exporter writes the schema of one version.
type exporter struct {
	snapshot *Snapshot
	options  ExportOptions
	kind     *schema.Definition
	// cuts are the references that close a cycle.
	cuts map[*schema.Schema]bool
	size int
	// overrides are by the ID of a type. stale reports those whose path leads nowhere.
	overrides map[string][]Override
	unmatched diag.List
}

func (e *exporter) root() *apiextensionsv1.JSONSchemaProps {
	root := e.exportTypes(e.rootSite())
	if _, ok := root.Properties["metadata"]; ok && (e.kind.Schema.Go != nil || isMetadata(e.rootSite().child("metadata"))) { // the server has its own schema for it
		root.Properties["metadata"] = apiextensionsv1.JSONSchemaProps{Type: "object"}
	}
	e.override(&root, schema.MetaV1+".TypeMeta")
	e.override(&root, e.kind.ID)
	return &root
}

func (e *exporter) export(at site) apiextensionsv1.JSONSchemaProps {
	props := e.exportTypes(at)
	if !e.cuts[at.use()] {
		for _, d := range slices.Backward(at.definitions) {
			e.override(&props, d.ID)
		}
	}
	return props
}

// exportTypes writes the schema of a site, without applying the overrides of the site's own type.
func (e *exporter) exportTypes(at site) (props apiextensionsv1.JSONSchemaProps) {
	e.size++
	if e.size > maxExportSize {
		return props
	}
	if e.cuts[at.use()] {
		return e.recursionStub(at)
	}
	for _, layer := range at.layers {
		addKeywords(&props, layer.Schema)
	}
	addAnnotations(&props, at.chain)
	if isMetadata(at.use()) {
		e.addMetadataFields(&props)
		return props
	}
	for name, property := range at.properties() {
		if props.Properties == nil {
			props.Properties = map[string]apiextensionsv1.JSONSchemaProps{}
		}
		props.Properties[name] = e.export(e.site(property))
	}
	e.describeRepeatedFields(&props, at)
	props.Required = at.required()
	if e.options.AsV021 {
		asV021(&props, at)
	}
	if items := at.items(); items != nil {
		props.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(e.export(e.site(items)))}
		if e.cuts[items] { // the server wants the keys of a map or set to be declared, and the items declare nothing
			props.XListType, props.XListMapKeys = nil, nil
		}
	}
	if values := at.values(); values != nil {
		props.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(e.export(e.site(values)))}
	}
	return props
}

// describeRepeatedFields handles a field that hides an identical field of an inlined struct. As in controller-gen, the
// description of the hidden field wins.
func (e *exporter) describeRepeatedFields(props *apiextensionsv1.JSONSchemaProps, at site) {
	for _, layer := range slices.Backward(at.layers) {
		for _, hidden := range layer.Properties {
			if !slices.Contains(layer.Hidden, hidden.Name) || !isSameField(hidden.Schema, at.child(hidden.Name)) {
				continue
			}
			var described apiextensionsv1.JSONSchemaProps
			addAnnotations(&described, e.site(hidden.Schema).chain)
			field := props.Properties[hidden.Name]
			field.Description = cmp.Or(described.Description, field.Description)
			props.Properties[hidden.Name] = field
		}
	}
}

// isSameField reports whether two fields have the same type and constraints. Either may be nil.
func isSameField(a, b *schema.Schema) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Ref == b.Ref && a.Source == b.Source && a.Type == b.Type && a.Format == b.Format && a.Default == b.Default && slices.Equal(a.Enum, b.Enum) &&
		reflect.DeepEqual(a.Constraints, b.Constraints) && isSameField(a.Items, b.Items) && isSameField(a.Additional, b.Additional)
}

// recursionStub is the schema that accepts any content, for the place where a type would contain itself.
func (e *exporter) recursionStub(at site) apiextensionsv1.JSONSchemaProps {
	open := apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true), Description: at.use().Description, Nullable: at.use().Nullable}
	if at.items() != nil {
		open.Type, open.XPreserveUnknownFields = "array", nil
		open.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &apiextensionsv1.JSONSchemaProps{XPreserveUnknownFields: new(true)}}
	}
	return open
}

func isMetadata(s *schema.Schema) bool {
	for s.Base != nil {
		s = s.Base
	}
	return s.Ref == schema.ObjectMeta || s.Ref == schema.NestedObjectMeta
}

// addMetadataFields writes nested metadata as controller-gen does: without descriptions.
func (e *exporter) addMetadataFields(props *apiextensionsv1.JSONSchemaProps) {
	props.Type = cmp.Or(props.Type, "object")
	if e.options.BareNestedMetadata {
		return
	}
	props.Properties = map[string]apiextensionsv1.JSONSchemaProps{}
	for _, property := range e.snapshot.Definition(schema.NestedObjectMeta).Schema.Properties {
		field := e.export(e.site(property.Schema))
		field.Description = ""
		props.Properties[property.Name] = field
	}
}

func nilIfZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
