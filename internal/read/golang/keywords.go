package golang

import (
	"strings"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// keywordsOf maps the last word of a marker's name, in lower case, to the CRD keys that the marker sets. A marker that
// is not listed sets the key of the same name.
var keywordsOf = map[string][]string{
	"xvalidation": {rulesKeyword}, "immutable": {rulesKeyword}, "exactlyoneof": {rulesKeyword}, "atmostoneof": {rulesKeyword}, "atleastoneof": {rulesKeyword},
	"listtype": {"x-kubernetes-list-type"}, "listmapkey": {"x-kubernetes-list-map-keys"},
	"maptype": {"x-kubernetes-map-type"}, "structtype": {"x-kubernetes-map-type"}, "xintorstring": {"x-kubernetes-int-or-string"},
	"preserveunknownfields": {"x-kubernetes-preserve-unknown-fields"}, "xpreserveunknownfields": {"x-kubernetes-preserve-unknown-fields"},
	"embeddedresource": {"x-kubernetes-embedded-resource"}, "xembeddedresource": {"x-kubernetes-embedded-resource"},
	"printcolumn": {"additionalprintercolumns"}, "selectablefield": {"selectablefields"}, "scale": {"subresources"},
	"resource": {"names", "scope"}, "storageversion": {"storage"}, "deprecatedversion": {"deprecationwarning"}, "metadata": {"annotations", "labels"},
}

const rulesKeyword = "x-kubernetes-validations"

// noteMarkers records where the markers of a type or field stand, so that the server's verdict can point at them.
func (c *converter) noteMarkers(s *schema.Schema, at markedNode) {
	target := markers.DescribesField
	if at.info != nil {
		target = markers.DescribesType
	}
	for _, comment := range c.program.indexOf(at.pkg.Types).comments[at.node] {
		definition := c.program.collector.Lookup(comment.Text, target)
		if definition == nil {
			continue
		}
		holder, word := s, strings.ToLower(definition.Name[strings.LastIndex(definition.Name, ":")+1:])
		if strings.HasPrefix(definition.Name, crdmarkers.ValidationItemsPrefix) && s.Items != nil {
			holder = s.Items
		}
		keywords := keywordsOf[word]
		if keywords == nil {
			keywords = []string{word}
		}
		for _, keyword := range keywords {
			holder.Go.Markers = append(holder.Go.Markers, schema.Marker{Keyword: keyword, Rule: ruleOf(c.program.collector, comment), Pos: c.program.Pos(comment.Pos)})
		}
	}
}

// ruleOf returns the CEL rule of an XValidation marker, or "" for any other marker.
func ruleOf(collector *markers.Collector, marker Marker) string {
	definition := collector.Lookup(marker.Text, markers.DescribesField)
	if definition == nil || !strings.HasSuffix(definition.Name, ":XValidation") {
		return ""
	}
	value, _ := definition.Parse(marker.Text) // loading reports the error
	rule, _ := value.(crdmarkers.XValidation)
	return rule.Rule
}
