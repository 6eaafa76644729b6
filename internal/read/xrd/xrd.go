// Package xrd turns Crossplane's CompositeResourceDefinitions into the CRDs that Crossplane installs for them.
package xrd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// Kind is the kind of an XRD.
const Kind = "CompositeResourceDefinition"

const (
	v1 = "apiextensions.crossplane.io/v1"
	v2 = "apiextensions.crossplane.io/v2"
	// maxNameLength is that of a label's value, where Crossplane puts the name.
	maxNameLength = 63
)

// role decides what Crossplane adds to a kind. It is the scope of a composite resource, or claim.
type role string

const (
	namespaced    role = "Namespaced"
	cluster       role = "Cluster"
	legacyCluster role = "LegacyCluster"
	claim         role = "claim"
)

// Is reports whether a document is an XRD.
func Is(doc yamldoc.Node) bool {
	apiVersion := doc.Get("apiVersion").Text()
	return doc.Get("kind").Text() == Kind && (apiVersion == "" || strings.HasPrefix(apiVersion, "apiextensions.crossplane.io/"))
}

// CRDs returns the CRD of the composite resource, and then that of its claim if it has one. Their positions are in the
// XRD. After errors they are good only for their names. What the CRD reader checks is not checked here.
func CRDs(doc yamldoc.Node) ([]yamldoc.Node, diag.List) {
	x := &definition{doc: doc, spec: doc.Get("spec")}
	if x.spec.Kind() != yamldoc.Mapping || x.spec.Get("group").IsNull() && x.spec.Get("names").IsNull() {
		return []yamldoc.Node{doc}, nil // perhaps a patch, which the CRD reader tells from a fault
	}
	scope := x.scope()
	x.updatePolicy = x.option("defaultCompositionUpdatePolicy", updatePolicies())
	x.deletePolicy = x.option("defaultCompositeDeletePolicy", deletePolicies())
	x.checkReferenceable()
	crds := []yamldoc.Node{x.crd(scope, "names")}
	if !x.spec.Get("claimNames").IsNull() {
		x.checkClaim(scope)
		crds = append(crds, x.crd(claim, "claimNames"))
	}
	return crds, x.diags
}

type definition struct {
	doc, spec                  yamldoc.Node
	updatePolicy, deletePolicy string
	diags                      diag.List
}

func (x *definition) fail(pos diag.Pos, remedy, format string, args ...any) {
	x.diags.Add(diag.Errorf(pos, format, args...).As("invalid-xrd").Fix("%s", remedy))
}

// get returns a key's value. If that is missing or of another kind, it returns an empty mapping.
func (x *definition) get(parent yamldoc.Node, key string, want yamldoc.Kind) yamldoc.Node {
	value := parent.Get(key)
	if value.Kind() == want {
		return value
	}
	if !value.IsNull() {
		x.fail(value.Pos(), "correct the value, or the indentation around it", "%s must be %s, not %s", key, want, value.Kind())
	}
	return parent.Key(key).Literal("{}")
}

// option reads a key of the spec that has one of some values. The first is its default.
func (x *definition) option(key string, values []string) string {
	node := x.spec.Get(key)
	if slices.Contains(values, node.Text()) {
		return node.Text()
	}
	if !node.IsNull() {
		x.fail(node.Pos(), diag.DidYouMean(node.Text(), values, "write one of "+strings.Join(values, ", ")), "spec.%s cannot be %q", key, node.Text())
	}
	return values[0]
}

func (x *definition) scope() role {
	switch apiVersion := x.doc.Get("apiVersion").Text(); apiVersion {
	case v2:
		if x.spec.Get("scope").Text() == string(legacyCluster) { // a cluster gives a v1 XRD this scope when it is read as v2
			return legacyCluster
		}
		return role(x.option("scope", []string{string(namespaced), string(cluster)}))
	case v1, v1 + "beta1":
	default:
		x.fail(x.doc.Locate("apiVersion"), "write apiVersion: "+v2+", or v1 for one with a claim", "the apiVersion of an XRD is %q", apiVersion)
	}
	return role(x.option("scope", []string{string(legacyCluster), string(namespaced), string(cluster)}))
}

// checkReferenceable reports a second referenceable version. The CRD reader reports it if there is none, since another
// file may have that version.
func (x *definition) checkReferenceable() {
	var first yamldoc.Node
	for _, version := range x.spec.Get("versions").Items() {
		switch {
		case !x.get(version, "referenceable", yamldoc.Bool).IsTrue():
		case first.IsNull():
			first = version
		default:
			x.fail(version.Locate("referenceable"), "set referenceable: true on exactly one: it is the one that is stored",
				"both %s and %s are referenceable", first.Get("name").Text(), version.Get("name").Text())
		}
	}
}

func (x *definition) checkClaim(scope role) {
	if scope != legacyCluster {
		x.fail(x.spec.Locate("claimNames"), "remove claimNames, or write apiVersion: "+v1+" and scope: LegacyCluster", "an XRD with scope %s cannot have a claim", scope)
	}
	for _, key := range []string{"kind", "plural", "singular", "listKind"} {
		switch name := x.spec.Get("claimNames", key).Text(); {
		case name == "" && (key == "kind" || key == "plural"):
			x.fail(x.spec.Locate("claimNames"), "add it: Crossplane requires it too", "spec.claimNames.%s is missing", key)
		case name != "" && name == x.spec.Get("names", key).Text():
			x.fail(x.spec.Locate("claimNames", key), "rename one; by custom the composite's starts with an X", "the claim and the composite resource both have the %s %s", key, name)
		}
	}
}

func (x *definition) crd(of role, namesKey string) yamldoc.Node {
	names := x.get(x.spec, namesKey, yamldoc.Mapping)
	metadata, category, scope := x.metadata(), "composite", cluster
	if of == claim {
		name := names.Get("plural").Text() + "." + x.spec.Get("group").Text()
		metadata, category = metadata.With("name", text(names.Key("plural"), name)), "claim"
	}
	if of == claim || of == namespaced {
		scope = namespaced
	}
	categories := append(x.get(names, "categories", yamldoc.List).Items(), text(names, category))
	var versions []yamldoc.Node
	for _, version := range x.get(x.spec, "versions", yamldoc.List).Items() {
		versions = append(versions, x.version(of, version))
	}
	spec := x.spec.Pick("group", "conversion", "versions", "scope").
		With("names", names.With("categories", names.ListOf(categories...))).
		With("scope", text(x.spec.Key("scope"), string(scope))).
		With("versions", x.spec.Key("versions").ListOf(versions...))
	return x.doc.Pick("metadata", "spec").With("metadata", metadata).With("spec", spec).
		Overlay(x.doc.Literal(`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}`))
}

// metadata has the XRD's labels but not its annotations, and those of spec.metadata.
func (x *definition) metadata() yamldoc.Node {
	own, extra := x.get(x.doc, "metadata", yamldoc.Mapping), x.get(x.spec, "metadata", yamldoc.Mapping)
	metadata := own.Pick("name", "labels").Overlay(extra.Pick("annotations"))
	if extra.Get("labels").IsNull() {
		return metadata
	}
	return metadata.With("labels", x.get(own, "labels", yamldoc.Mapping).Overlay(x.get(extra, "labels", yamldoc.Mapping)))
}

func (x *definition) version(of role, version yamldoc.Node) yamldoc.Node {
	holder := x.get(version, "schema", yamldoc.Mapping)
	if holder.Get("openAPIV3Schema").IsNull() {
		x.fail(version.Locate("schema"), "add schema.openAPIV3Schema: Crossplane installs no CRD without it", "version %q has no schema", version.Get("name").Text())
	}
	root := x.root(of, x.get(holder, "openAPIV3Schema", yamldoc.Mapping))
	allColumns := append(x.get(version, "additionalPrinterColumns", yamldoc.List).Items(), version.Literal(asJSON(columns(of))).Items()...)
	isStored := schema.Value(strconv.FormatBool(version.Get("referenceable").IsTrue()))
	return version.Pick("name", "served", "deprecated", "deprecationWarning").
		With("storage", version.Key("referenceable").Literal(isStored)).
		With("additionalPrinterColumns", version.Key("additionalPrinterColumns").ListOf(allColumns...)).
		With("subresources", x.get(version, "subresources", yamldoc.Mapping).Pick("scale").With("status", version.Literal("{}"))).
		With("schema", holder.Pick("openAPIV3Schema").With("openAPIV3Schema", root))
}

// root keeps what Crossplane keeps of a schema: a few keywords of the top, spec and status, and the fields of those two.
func (x *definition) root(of role, root yamldoc.Node) yamldoc.Node {
	given := x.get(root, "properties", yamldoc.Mapping)
	section := func(key string, added fields, keywords ...string) yamldoc.Node {
		own, at := x.get(given, key, yamldoc.Mapping), given.Key(key)
		return own.Pick(append(keywords, "description", "required", "oneOf", "x-kubernetes-validations")...).
			With("type", text(at, "object")).
			With("properties", x.get(own, "properties", yamldoc.Mapping).Overlay(at.Literal(asJSON(added))))
	}
	properties := given.Pick("spec", "status").
		Overlay(given.Literal(`{"apiVersion": {"type": "string"}, "kind": {"type": "string"}}`)).
		With("metadata", metadataSchema(given)).
		With("spec", section("spec", specFields(of, x.updatePolicy, x.deletePolicy), "x-kubernetes-preserve-unknown-fields")).
		With("status", section("status", statusFields(of)))
	return root.Pick("description", "x-kubernetes-validations").
		Overlay(root.Literal(`{"type": "object", "required": ["spec"]}`)).With("properties", properties)
}

// metadataSchema limits the length of the name. An XRD can only lower the limit.
func metadataSchema(properties yamldoc.Node) yamldoc.Node {
	at, limit := properties.Key("metadata"), maxNameLength
	node := properties.Get("metadata", "properties", "name", "maxLength")
	if own, err := strconv.Atoi(node.Text()); err == nil && own < limit {
		at, limit = node, own
	}
	return at.Literal(schema.Value(`{"type": "object", "properties": {"name": {"type": "string", "maxLength": ` + strconv.Itoa(limit) + `}}}`))
}

func text(at yamldoc.Node, value string) yamldoc.Node { return at.Literal(schema.StringValue(value)) }
