package validate

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// manifest is a document, or an item of a list.
type manifest struct {
	node yamldoc.Node
	// object is nil unless the node is a mapping.
	object                            apiserver.Object
	apiVersion, kind, namespace, name string
	// faults are the values that cannot be sent as JSON.
	faults diag.List
}

func parse(c yamldoc.Chunk) ([]manifest, diag.List) {
	if faults := c.CheckText(); faults != nil {
		return nil, faults
	}
	docs, faults := c.Parse()
	var manifests []manifest
	for _, doc := range docs {
		manifests = appendManifests(manifests, doc, "", "")
	}
	return manifests, faults
}

// appendManifests adds a document, or each of its items if it is a list. The items of a typed list such as a PodList
// may leave out their apiVersion and kind.
func appendManifests(manifests []manifest, node yamldoc.Node, itemVersion, itemKind string) []manifest {
	items := node
	if kind, isList := strings.CutSuffix(node.Get("kind").Text(), "List"); isList && (kind == "" && node.Get("items").IsNull() || node.Get("items").Kind() == yamldoc.List) {
		items, itemVersion, itemKind = node.Get("items"), node.Get("apiVersion").Text(), kind
	} else if node.Kind() != yamldoc.List {
		return append(manifests, newManifest(node, itemVersion, itemKind))
	}
	for _, item := range items.Items() {
		manifests = appendManifests(manifests, item, itemVersion, itemKind)
	}
	return manifests
}

func newManifest(node yamldoc.Node, itemVersion, itemKind string) manifest {
	metadata := node.Get("metadata")
	m := manifest{
		node: node, apiVersion: node.Get("apiVersion").Text(), kind: node.Get("kind").Text(),
		namespace: metadata.Get("namespace").Text(), name: metadata.Get("name").Text(),
	}
	m.object, m.faults = node.Object()
	if m.object != nil && m.apiVersion == "" && m.kind == "" && itemKind != "" {
		m.apiVersion, m.kind = itemVersion, itemKind
		m.object["apiVersion"], m.object["kind"] = itemVersion, itemKind
	}
	return m
}

func (m manifest) groupVersionKind() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(m.apiVersion, m.kind)
}

// isObject tells a manifest, even a faulty one, from other YAML such as a chart's values.
func (m manifest) isObject() bool {
	return m.kind != "" || m.apiVersion != "" || m.name != ""
}

func (m manifest) title() string {
	switch {
	case m.kind == "" || m.name == "":
		return documentName(m.node.Pos())
	case m.namespace == "":
		return m.kind + " " + m.name
	}
	return m.kind + " " + m.namespace + "/" + m.name
}

func documentName(pos diag.Pos) string {
	return fmt.Sprintf("the document at line %d", max(pos.Line, 1))
}
