package gosource

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// site is the Go source behind one place in a CRD's schema.
type site struct {
	// field is declared in owner. It is nil at the root.
	field *markers.FieldInfo
	owner crd.TypeIdent
	// inItems means that the place is an item or value of the field.
	inItems bool
	// types are the named types of the place, outermost first, and schema is what the last one stands for, in pkg.
	types  []crd.TypeIdent
	schema apiextensionsv1.JSONSchemaProps
	pkg    *loader.Package
}

// siteOf follows a path as far as Go source goes. It only reads, so it needs no lock.
func (m *crdMaker) siteOf(kind crd.TypeIdent, path []string) site {
	at := m.resolve(site{types: []crd.TypeIdent{kind}, schema: m.parser.Schemata[kind], pkg: kind.Package})
	for _, name := range path {
		next, found := m.descend(at, name, 0)
		if !found {
			break
		}
		at = next
	}
	return at
}

func (m *crdMaker) resolve(at site) site {
	for at.schema.Ref != nil {
		target, err := m.lookUp(*at.schema.Ref, at.pkg)
		if err != nil || slices.Contains(at.types, target) {
			break
		}
		at.types, at.schema, at.pkg = append(at.types, target), m.parser.Schemata[target], target.Package
	}
	return at
}

// maxEmbedding ends the search in structs that embed each other.
const maxEmbedding = 16

func (m *crdMaker) descend(at site, name string, depth int) (site, bool) {
	if name == "[]" {
		item := site{field: at.field, owner: at.owner, inItems: true, pkg: at.pkg}
		switch s := at.schema; {
		case s.Items != nil && s.Items.Schema != nil:
			item.schema = *s.Items.Schema
		case s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil:
			item.schema = *s.AdditionalProperties.Schema
		default:
			return at, false
		}
		return m.resolve(item), true
	}
	if property, ok := at.schema.Properties[name]; ok && len(at.types) > 0 {
		owner := at.types[len(at.types)-1]
		if field := fieldNamed(m.parser.Types[owner], name); field != nil {
			return m.resolve(site{field: field, owner: owner, schema: property, pkg: at.pkg}), true
		}
	}
	for _, embedded := range at.schema.AllOf {
		if depth < maxEmbedding {
			if next, found := m.descend(m.resolve(site{schema: embedded, pkg: at.pkg}), name, depth+1); found {
				return next, true
			}
		}
	}
	return at, false
}

func fieldNamed(info *markers.TypeInfo, name string) *markers.FieldInfo {
	if info == nil {
		return nil
	}
	for i, field := range info.Fields {
		if tag := field.Tag.Get("json"); tag == name || strings.HasPrefix(tag, name+",") {
			return &info.Fields[i]
		}
	}
	return nil
}

// isImported reports whether the description of a place was written outside the user's packages.
func (m *crdMaker) isImported(at site) bool {
	if at.field != nil && (at.field.Doc != "" && !at.inItems || len(at.types) == 0) {
		return !m.program.IsOwn(at.owner.Package)
	}
	for _, ident := range at.types {
		if m.parser.Schemata[ident].Description != "" {
			return !m.program.IsOwn(ident.Package)
		}
	}
	return !m.program.IsOwn(at.pkg)
}

// markerWords are the words in the names of the markers that set a keyword, where that is not the keyword itself.
var markerWords = map[string]string{
	"x-kubernetes-validations": "xvalidation|oneof|immutable", "x-kubernetes-list-type": "listtype", "x-kubernetes-list-map-keys": "listmapkey",
	"x-kubernetes-map-type": "maptype|structtype", "x-kubernetes-preserve-unknown-fields": "preserveunknownfields",
	"x-kubernetes-embedded-resource": "embeddedresource", "x-kubernetes-int-or-string": "xintorstring",
	"additionalPrinterColumns": "printcolumn", "selectableFields": "selectablefield", "subresources": "scale",
	"names": "resource", "scope": "resource", "storage": "storageversion", "deprecationWarning": "deprecatedversion",
	"annotations": "metadata", "labels": "metadata", "type": ":type",
}

var indexed = regexp.MustCompile(`^([^.\[]*)(?:\[(\d+)\])?`)

// locate finds the marker that set a keyword, or else the field, or else the type.
func (m *crdMaker) locate(kind crd.TypeIdent, path []string, keyword string) token.Pos {
	at := m.siteOf(kind, path)
	parts := indexed.FindStringSubmatch(keyword)
	keyword = parts[1]
	index, _ := strconv.Atoi(parts[2]) // the first, when there is no index
	words, ok := markerWords[keyword]
	if !ok {
		words = strings.ToLower(keyword)
	}
	candidates := slices.DeleteFunc(m.markersAt(at), func(marker Marker) bool {
		name := strings.ToLower(marker.Name())
		return keyword == "" || !slices.ContainsFunc(strings.Split(words, "|"), func(word string) bool {
			return strings.HasSuffix(name, word) || strings.Contains(name, ":"+word+":")
		})
	})
	if rules := flatSchemaAt(m.parser.FlattenedSchemata[kind], path).XValidations; keyword == "x-kubernetes-validations" && index < len(rules) {
		if i := slices.IndexFunc(candidates, func(marker Marker) bool { return RuleOf(m.program.Collector, marker) == rules[index].Rule }); i >= 0 {
			index = i
		}
	}
	switch {
	case len(candidates) > 0:
		return candidates[min(index, len(candidates)-1)].Pos
	case at.field != nil:
		return at.field.RawField.Pos()
	}
	return m.parser.Types[kind].RawSpec.Pos()
}

// markersAt lists the markers of a place: the field's, then those of its types and of the structs that they embed.
func (m *crdMaker) markersAt(at site) []Marker {
	var found []Marker
	add := func(ident crd.TypeIdent, node ast.Node, inItems bool) {
		for _, file := range ident.Package.Syntax {
			if file.FileStart <= node.Pos() && node.Pos() < file.FileEnd {
				found = append(found, slices.DeleteFunc(Markers(file), func(marker Marker) bool {
					return marker.Node == nil || marker.Node.Pos() != node.Pos() || strings.HasPrefix(marker.Text[1:], crdmarkers.ValidationItemsPrefix) != inItems
				})...)
			}
		}
	}
	if at.field != nil {
		add(at.owner, at.field.RawField, at.inItems)
	}
	idents := slices.Clone(at.types)
	for _, embedded := range at.schema.AllOf {
		idents = append(idents, m.resolve(site{schema: embedded, pkg: at.pkg}).types...)
	}
	for _, ident := range idents {
		if info := m.parser.Types[ident]; info != nil {
			add(ident, info.RawSpec, false)
		}
	}
	return found
}

// RuleOf returns the CEL rule of an XValidation marker, or "" for any other marker.
func RuleOf(collector *markers.Collector, marker Marker) string {
	definition := collector.Lookup(marker.Text, markers.DescribesField)
	if definition == nil || !strings.HasSuffix(definition.Name, ":XValidation") {
		return ""
	}
	value, _ := definition.Parse(marker.Text) // loading reports the error
	rule, _ := value.(crdmarkers.XValidation)
	return rule.Rule
}

func flatSchemaAt(schema apiextensionsv1.JSONSchemaProps, path []string) apiextensionsv1.JSONSchemaProps {
	for _, name := range path {
		switch {
		case name == "[]" && schema.Items != nil && schema.Items.Schema != nil:
			schema = *schema.Items.Schema
		case name == "[]" && schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
			schema = *schema.AdditionalProperties.Schema
		default:
			schema = schema.Properties[name]
		}
	}
	return schema
}
