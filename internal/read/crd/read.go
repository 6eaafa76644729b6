// Package crd reads CustomResourceDefinitions, v1 and v1beta1, and those of Crossplane's XRDs, from parsed documents.
package crd

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/xrd"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

const (
	crdKind = "CustomResourceDefinition"
	v1      = "apiextensions.k8s.io/v1"
	v1beta1 = "apiextensions.k8s.io/v1beta1"

	storageRule  = "storage-versions"
	noServedRule = "no-served-version"
)

// Read returns the sound CRDs in a document, and the faults of all.
func Read(doc yamldoc.Node, keepManifests bool) (crds []*api.CRD, diags diag.List) {
	parts, diags := ReadParts(doc, keepManifests, &Texts{})
	for _, p := range parts {
		diags.Add(p.Diags...)
		if !p.Diags.HasErrors() {
			crds = append(crds, p.CRD)
		}
	}
	return crds, diags
}

// ReadParts returns the CRDs in a document, which may be an XRD or a list, and the faults that belong to no known kind.
// Documents of other kinds give none.
func ReadParts(doc yamldoc.Node, keepManifests bool, copies *Texts) ([]Part, diag.List) {
	r := reader{keepManifests: keepManifests, copies: copies}
	r.document(doc, false)
	return r.parts, r.diags
}

type reader struct {
	// constraints has the one copy of each, by how it is written.
	constraints   map[string]*schema.Constraints
	copies        *Texts
	keepManifests bool
	fromXRD       bool
	parts         []Part
	diags         diag.List
	// lax means that the server prunes nothing, as v1beta1 has by default; keepsUnknown means that the CRD asks for that.
	lax, keepsUnknown bool
	// validPatterns are those that have been parsed. A CRD repeats a few of them many times.
	validPatterns map[string]bool
}

func (r *reader) document(doc yamldoc.Node, inCRDList bool) {
	kind, apiVersion := doc.Get("kind").Text(), doc.Get("apiVersion").Text()
	switch {
	case doc.Kind() == yamldoc.List:
		for _, item := range doc.Items() {
			r.document(item, inCRDList)
		}
	case kind == "List" || kind == crdKind+"List" || kind == xrd.Kind+"List":
		r.document(doc.Get("items"), kind == crdKind+"List")
	case xrd.Is(doc):
		crds, faults := xrd.CRDs(doc)
		r.fromXRD = true
		for _, crd := range crds {
			r.crd(crd, false, faults)
		}
		r.fromXRD = false
	case kind == crdKind || kind == "" && inCRDList && !doc.IsNull():
		if r.skipsUnestablished(doc) {
			return
		}
		var faults diag.List
		if apiVersion != v1 && apiVersion != v1beta1 && !inCRDList {
			faults.Add(diag.Warnf(doc.Locate("apiVersion"), "the apiVersion of a CRD is %q", apiVersion).As("crd-api-version").Fix("write apiVersion: %s", v1))
		}
		r.crd(doc, apiVersion == v1beta1, faults)
	case (apiVersion == v1 || apiVersion == v1beta1) && kind != "ConversionReview":
		r.fail(doc.Locate("kind"), "%s has no kind %q", apiVersion, kind).fix("write kind: " + crdKind)
	}
}

// crd adds a part. faults are those that were found in it before.
func (r *reader) crd(doc yamldoc.Node, old bool, faults diag.List) {
	spec := doc.Get("spec")
	if spec.Kind() == yamldoc.Mapping && spec.Get("names").IsNull() && spec.Get("group").IsNull() || spec.IsNull() && !doc.Get("metadata", "annotations").IsNull() {
		if !r.fromXRD {
			r.warn("incomplete-crd", doc.Pos(), "skipped a CRD that has neither spec.group nor spec.names").
				fix("if it is a kustomize patch, leave its folder out of the inputs, or pipe `kustomize build` in")
		}
		return
	}
	own := reader{
		constraints: map[string]*schema.Constraints{}, copies: r.copies, validPatterns: map[string]bool{},
		keepManifests: r.keepManifests, fromXRD: r.fromXRD, diags: slices.Clone(faults),
	}
	crd := own.definition(doc, old)
	if own.diags.HasErrors() { // beside an error, warnings are mostly its echoes
		own.diags = slices.DeleteFunc(own.diags, func(d diag.Diagnostic) bool { return d.Severity == diag.Warning })
		crd.Manifest = nil
	}
	if !isNamed(crd) && !r.fromXRD {
		r.diags.Add(own.diags...)
		return
	}
	if len(crd.Versions) == 0 {
		crd = placeholder(crd.Pos, crd.Group, crd.Kind, versionNames(spec))
	}
	crd.FromXRD = r.fromXRD
	r.parts = append(r.parts, Part{crd, own.diags})
}

func isNamed(crd *api.CRD) bool {
	return crd.Group != "" && crd.Kind != "" && !strings.Contains(crd.Group+crd.Kind, "{{")
}

func versionNames(spec yamldoc.Node) (names []string) {
	for _, version := range spec.Get("versions").Items() {
		names = append(names, version.Get("name").Text())
	}
	return names
}

// definition reads as much of a CRD as it can.
func (r *reader) definition(doc yamldoc.Node, old bool) *api.CRD {
	spec, before := doc.Get("spec"), len(r.diags)
	kind := r.names(doc)
	if r.diags[before:].HasErrors() {
		return &api.CRD{Group: kind.Group, Kind: kind.Kind, Pos: doc.Pos()}
	}
	preserve := spec.Get("preserveUnknownFields")
	r.keepsUnknown = preserve.IsTrue()
	r.lax = r.keepsUnknown || old && preserve.IsNull()
	crd := &api.CRD{
		Group: kind.Group, Kind: kind.Kind, Pos: doc.Pos(), Versions: r.versions(doc, kind, old), ConversionStrategy: spec.Get("conversion", "strategy").Text(),
		Labels: textMap(doc.Get("metadata", "labels")), Annotations: textMap(doc.Get("metadata", "annotations")),
	}
	if crd.ConversionStrategy == "Webhook" {
		crd.Conversion = new(reader).value(spec.Get("conversion")) // its faults count only for an output that writes it
	}
	if r.keepManifests {
		text, faults := doc.JSON()
		r.diags.Add(faults...)
		crd.Manifest, crd.Faults = readManifest(doc, text, crd, old)
	}
	return crd
}

// textMap reads labels or annotations, without kubectl's copy of the whole object.
func textMap(node yamldoc.Node) (texts map[string]string) {
	for entry := range node.Entries() {
		if texts == nil {
			texts = map[string]string{}
		}
		if entry.Name != api.LastApplied {
			texts[entry.Name] = entry.Value.Text()
		}
	}
	return texts
}

// Packages gives each version of a CRD a package of its own.
func Packages(crd *api.CRD) []*schema.Package {
	packages := make([]*schema.Package, len(crd.Versions))
	for i, d := range crd.Versions {
		r := d.Resource
		packages[i] = &schema.Package{Path: schema.PackagePath(r.Group, r.Version), Group: r.Group, Version: r.Version, Definitions: []*schema.Definition{d}}
	}
	return packages
}

// names reads what all versions of a kind share.
func (r *reader) names(doc yamldoc.Node) schema.Resource {
	names := doc.Get("spec", "names")
	kind := schema.Resource{
		Group:      r.name(doc, validation.IsDNS1123Subdomain, "spec", "group"),
		Kind:       r.name(doc, isKind, "spec", "names", "kind"),
		Plural:     r.name(doc, validation.IsDNS1035Label, "spec", "names", "plural"),
		ListKind:   r.text(names.Get("listKind"), "listKind"),
		ShortNames: r.texts(names.Get("shortNames"), "shortNames"),
		Categories: r.texts(names.Get("categories"), "categories"),
		Verbs:      schema.AllVerbs(),
		FromXRD:    r.fromXRD,
	}
	kind.ListKind = cmp.Or(kind.ListKind, kind.Kind+"List")
	kind.Singular = cmp.Or(r.text(names.Get("singular"), "singular"), strings.ToLower(kind.Kind))
	switch scope := doc.Get("spec", "scope").Text(); {
	case scope == "Namespaced" || scope == "Cluster":
		kind.Namespaced = scope == "Namespaced"
	case scope == "" || strings.EqualFold(scope, "Namespaced") || strings.EqualFold(scope, "Cluster"):
		kind.Namespaced = !strings.EqualFold(scope, "Cluster")
		if scope != "" || doc.Get("apiVersion").Text() != v1beta1 {
			r.warn("crd-scope", doc.Locate("spec", "scope"), "spec.scope is %q, which the API server refuses", scope).fix("write Namespaced or Cluster")
		}
	default:
		r.fail(doc.Locate("spec", "scope"), "spec.scope is %q", scope).fix("write Namespaced or Cluster")
	}
	if name, want := doc.Get("metadata", "name").Text(), kind.Plural+"."+kind.Group; name != want && kind.Plural != "" && kind.Group != "" {
		r.warn("crd-name", doc.Locate("metadata", "name"), "metadata.name is %q, which the API server refuses", name).fix("name it " + want)
	}
	return kind
}

func isKind(kind string) []string { return validation.IsDNS1035Label(strings.ToLower(kind)) }

// name reads a required name. One that the server refuses is still read, unless it could change a file or URL path.
func (r *reader) name(parent yamldoc.Node, refusals func(string) []string, path ...string) string {
	label, pos := strings.Join(path, "."), parent.Locate(path...)
	name := r.text(parent.Get(path...), label)
	switch {
	case name == "":
		r.fail(pos, "%s is missing", label).fix("add it: the API server requires it too")
	case strings.Contains(name, "{{"):
		r.fail(pos, "%s is a template", label).fix(diag.RenderChart)
	case strings.ContainsFunc(name, isUnsafeInName) || strings.Trim(name, ".") != name || len(name) > validation.DNS1123SubdomainMaxLength:
		r.fail(pos, "%s %q is not a usable name", label, name).fix("use letters, digits and dashes, and dots in a group")
	case len(refusals(name)) > 0:
		r.warn("crd-invalid-name", pos, "%s is %q, which the API server refuses", label, name).fix(refusals(name)[0])
	}
	return name
}

func isUnsafeInName(r rune) bool {
	return r <= ' ' || r >= 0x7f && r <= 0xa0 || r == '\u2028' || r == '\u2029' || r == '\ufeff' || strings.ContainsRune("!\"#$%&'()*+,/:;<=>?@[\\]^`{|}~", r)
}

func (r *reader) versions(doc yamldoc.Node, kind schema.Resource, old bool) []*schema.Definition {
	spec := doc.Get("spec")
	versions := r.list(spec.Get("versions"), "spec.versions")
	if len(versions) == 0 {
		if spec.Get("version").IsNull() {
			r.fail(doc.Locate("spec", "versions"), "the CRD has no versions").fix("list at least one under spec.versions")
			return nil
		}
		kind.Version, kind.Storage, kind.Pos = r.name(doc, validation.IsDNS1035Label, "spec", "version"), true, doc.Locate("spec", "version")
		return []*schema.Definition{r.version(kind, yamldoc.Node{}, spec, old)}
	}
	var definitions []*schema.Definition
	seen, stored := map[string]bool{}, 0
	for _, version := range versions {
		resource := kind
		resource.Version, resource.Pos = r.name(version, validation.IsDNS1035Label, "name"), version.Pos()
		if seen[resource.Version] {
			r.fail(version.Pos(), "version %q is listed twice", resource.Version).fix("remove or rename one of the two")
		}
		seen[resource.Version] = true
		resource.Storage = r.flag(version.Get("storage"), "storage")
		if resource.Storage {
			stored++
		}
		if served := version.Get("served"); served.IsNull() {
			r.warn("served-unset", version.Pos(), "version %q does not say whether it is served; it is read as served", resource.Version).fix("add served: true")
		} else {
			resource.Unserved = !r.flag(served, "served")
		}
		before := len(r.diags)
		definitions = append(definitions, r.version(resource, version, spec, old))
		if resource.Unserved { // it gets no types, so its faults harm no output
			r.diags = r.diags[:before]
		}
	}
	if stored == 0 && r.fromXRD {
		r.warn(storageRule, doc.Locate("spec", "versions"), "no version is referenceable, so the API server refuses the CRD").fix("set referenceable: true on exactly one")
	} else if stored != 1 && !r.fromXRD {
		r.warn(storageRule, doc.Locate("spec", "versions"), "%d versions are marked as storage, which the API server refuses", stored).fix("set storage: true on exactly one")
	}
	if !slices.ContainsFunc(definitions, isServed) {
		r.warn(noServedRule, doc.Locate("spec", "versions"), "%s has no served version, so it gets no types", kind.Kind).fix("set served: true on a version")
	}
	return definitions
}

func (r *reader) version(resource schema.Resource, version, spec yamldoc.Node, old bool) *schema.Definition {
	// In v1beta1, what a version leaves out comes from the spec.
	setting := func(inVersion, inSpec string) yamldoc.Node {
		if own := version.Get(inVersion); !own.IsNull() {
			return own
		}
		return spec.Get(inSpec)
	}
	resource.Deprecated = r.flag(version.Get("deprecated"), "deprecated")
	resource.DeprecationWarning = r.text(version.Get("deprecationWarning"), "deprecationWarning")
	subresources := setting("subresources", "subresources")
	resource.Status = !subresources.Get("status").IsNull()
	if scale := subresources.Get("scale"); !scale.IsNull() {
		resource.Scale = &schema.Scale{
			SpecReplicasPath:   scale.Get("specReplicasPath").Text(),
			StatusReplicasPath: scale.Get("statusReplicasPath").Text(),
			LabelSelectorPath:  scale.Get("labelSelectorPath").Text(),
		}
	}
	for _, column := range r.list(setting("additionalPrinterColumns", "additionalPrinterColumns"), "additionalPrinterColumns") {
		resource.Columns = append(resource.Columns, r.column(column))
	}
	for _, field := range r.list(setting("selectableFields", "selectableFields"), "selectableFields") {
		resource.SelectableFields = append(resource.SelectableFields, field.Get("jsonPath").Text())
	}
	root := &schema.Schema{Type: "object", PreserveUnknownFields: true, Pos: resource.Pos}
	if node := setting("schema", "validation").Get("openAPIV3Schema"); !node.IsNull() {
		root = r.root(node)
	} else if !old {
		r.warn("no-schema", resource.Pos, "version %q has no schema, which the API server refuses; any content is accepted", resource.Version).
			fix("add schema.openAPIV3Schema")
	}
	return &schema.Definition{Name: resource.Kind, Schema: root, Resource: &resource}
}

func (r *reader) root(node yamldoc.Node) *schema.Schema {
	root := r.schema(node, node.Pos())
	if !slices.Contains([]string{"", "object"}, root.Type) {
		r.fail(node.Locate("type"), "the schema of a resource has type %s", root.Type).fix("write type: object")
	}
	root.Type = "object"
	return root
}

func (r *reader) column(node yamldoc.Node) schema.Column {
	return schema.Column{
		Name:        r.text(node.Get("name"), "name"),
		Type:        r.text(node.Get("type"), "type"),
		Format:      r.text(node.Get("format"), "format"),
		Description: r.text(node.Get("description"), "description"),
		JSONPath:    cmp.Or(node.Get("jsonPath").Text(), node.Get("JSONPath").Text()),
		Priority:    r.integer(node.Get("priority"), "priority"),
	}
}
