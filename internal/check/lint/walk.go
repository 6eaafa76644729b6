package lint

import (
	"iter"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

// schemaNode is the schema of a value in one version of a kind.
type schemaNode struct {
	*apiextensionsv1.JSONSchemaProps
	*schemaTree
	// parent is nil for the resource itself.
	parent *schemaNode
	// via is the keyword of the parent that holds this schema, and name the key of a property or else api.Element.
	via, name string
}

// forProver marks the root as a resource, since its apiVersion, kind and metadata count even if it does not declare them.
func (n *schemaNode) forProver() *apiextensionsv1.JSONSchemaProps {
	if n.parent != nil {
		return n.JSONSchemaProps
	}
	root := *n.JSONSchemaProps
	root.XEmbeddedResource = true
	return &root
}

// schemaTree is what the nodes of a version share.
type schemaTree struct {
	crd      CRD
	version  *apiextensionsv1.CustomResourceDefinitionVersion
	ownFiles map[string]bool
}

// eachSchema makes a rule's check out of one that reads a single schema. It covers the versions that are served.
func eachSchema(inspect func(*schemaNode) []Finding) func(*Subject) []Finding {
	return func(subject *Subject) (findings []Finding) {
		var walk func(*schemaNode)
		walk = func(n *schemaNode) {
			findings = append(findings, inspect(n)...)
			for child := range n.children() {
				walk(child)
			}
		}
		ownFiles := filesOfOwnTypes(subject.Snapshot)
		for _, crd := range subject.CRDs {
			for _, version := range crd.Manifest.Object.Spec.Versions {
				if version.Served && version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
					walk(&schemaNode{JSONSchemaProps: version.Schema.OpenAPIV3Schema, schemaTree: &schemaTree{crd, &version, ownFiles}})
				}
			}
		}
		return findings
	}
}

func filesOfOwnTypes(snapshot *api.Snapshot) map[string]bool {
	files := map[string]bool{}
	for _, p := range snapshot.Packages {
		for _, definition := range p.Definitions {
			if s := definition.Schema; s != nil && s.Go != nil && !s.Go.Foreign {
				files[s.Pos.File] = true
			}
		}
	}
	return files
}

func (n *schemaNode) children() iter.Seq[*schemaNode] {
	return func(yield func(*schemaNode) bool) {
		for _, name := range slices.Sorted(maps.Keys(n.Properties)) {
			if !yield(n.property(name)) {
				return
			}
		}
		if n.Items != nil && n.Items.Schema != nil {
			yield(&schemaNode{n.Items.Schema, n.schemaTree, n, "items", api.Element})
		} else if n.AdditionalProperties != nil && n.AdditionalProperties.Schema != nil {
			yield(&schemaNode{n.AdditionalProperties.Schema, n.schemaTree, n, "additionalProperties", api.Element})
		}
	}
}

func (n *schemaNode) property(name string) *schemaNode {
	return &schemaNode{new(n.Properties[name]), n.schemaTree, n, "properties", name}
}

func (n *schemaNode) isProperty() bool { return n.via == "properties" }

// isResource reports whether the server adds apiVersion, kind and metadata to the schema.
func (n *schemaNode) isResource() bool { return n.parent == nil || n.XEmbeddedResource }

func isResourceKey(key string) bool { return key == "apiVersion" || key == "kind" || key == "metadata" }

// place is that of the schema, or of a keyword in it.
func (n *schemaNode) place(keyword ...string) api.Place {
	if n.parent == nil {
		return api.Place{Version: n.version.Name, Keys: []string{"openAPIV3Schema"}, Rest: keyword}
	}
	place := n.parent.place(keyword...)
	place.Fields, place.Keys = append(place.Fields, n.name), append(place.Keys, n.via)
	if n.isProperty() {
		place.Keys = append(place.Keys, n.name)
	}
	return place
}

func (n *schemaNode) path() string {
	if n.parent == nil {
		return ""
	}
	return pathBelow(n.parent.path(), n.name)
}

func pathBelow(path, step string) string {
	if path == "" || step == api.Element {
		return path + step
	}
	return path + "." + step
}

// title names the value in a message: Vm.spec.disks[].size.
func (n *schemaNode) title() string { return strings.TrimSuffix(n.crd.Kind+"."+n.path(), ".") }

// isDependency reports whether a place lies in a type that the user's kind takes from another module.
func (t *schemaTree) isDependency(pos diag.Pos) bool {
	return t.crd.Manifest.FromGo && t.crd.Manifest.Editable && !t.ownFiles[pos.File]
}

// forSource picks the advice for Go types or that for a CRD file, by where the CRD came from.
func (c CRD) forSource(forGo, forYAML string) string {
	if c.Manifest.FromGo {
		return forGo
	}
	return forYAML
}

// report places a fault at a keyword of the schema. A fault in a dependency is placed at the user's field that leads to it.
func (n *schemaNode) report(message, remedy string, keyword ...string) []Finding {
	origin := n.crd.Manifest.Locate(n.place(keyword...))
	fault := diag.Warnf(origin, "%s", message).Fix("%s", remedy)
	for at := n; at != nil && n.isDependency(fault.Pos); at = at.parent {
		fault.Pos = n.crd.Manifest.Locate(at.place())
	}
	if fault.Pos != origin {
		fault = fault.See(origin, "a dependency declares it").Fix("upgrade the dependency, or correct a copy of its type: %s", remedy)
	}
	return []Finding{{fault, check.Location{Group: n.crd.Group, Version: n.version.Name, Kind: n.crd.Kind, Path: n.path()}}}
}
