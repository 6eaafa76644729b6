package gosource

import (
	"go/types"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/diag"
)

const (
	typeMarker = "kubebuilder:validation:Type"
	schemaless = "+kubebuilder:validation:Schemaless"
	anyValue   = schemaless + " and +kubebuilder:pruning:PreserveUnknownFields"
)

// explainConflicts finds the fields that give a kind's schema two types in one place. controller-tools names none.
func (m *crdMaker) explainConflicts(kind crd.TypeIdent, faults []error) diag.List {
	var diags diag.List
	search := m.findCycles(kind)
	for ident := range search.reached {
		found := m.conflictsIn(ident)
		if at := slices.IndexFunc(search.entries, func(e entry) bool { return e.foreign == ident }); at >= 0 && len(found) > 0 {
			found = diag.List{foreignFault(m.program.Pos(m.stepPos(search.entries[at].by)), ident, found[0].Message)}
		}
		diags.Add(found...)
	}
	if len(diags) == 0 {
		diags.Add(diag.Errorf(m.posOf(kind), "in %s: %v", kind.Name, faults[0]).
			Fix("look for two fields with one name in JSON, of which one is in an inlined struct, and rename one"))
	}
	return diags
}

func (m *crdMaker) conflictsIn(owner crd.TypeIdent) diag.List {
	schema, info := m.parser.Schemata[owner], m.parser.Types[owner]
	if info == nil {
		return nil
	}
	var diags diag.List
	if message, remedy := m.conflictAt(owner, schema, info.Markers, 0); message != "" {
		diags.Add(diag.Errorf(m.posOf(owner), "%s", message).Fix("%s", remedy))
	}
	inlined := schema.AllOf // in the order of their fields
	for _, field := range info.Fields {
		var message, remedy string
		tag, hasTag := field.Tag.Lookup("json")
		if options := strings.Split(tag, ","); options[0] != "" && !slices.Contains(options[1:], "inline") {
			message, remedy = m.conflictAt(owner, schema.Properties[options[0]], field.Markers, 0)
		} else if hasTag && len(inlined) > 0 {
			message, remedy = m.conflictOfInlined(owner, inlined[0])
			inlined = inlined[1:]
		}
		if message != "" {
			diags.Add(diag.Errorf(m.program.Pos(field.RawField.Pos()), "%s", message).Fix("%s", remedy))
		}
	}
	return diags
}

// conflictAt compares the type that controller-tools gives a use of a named type, by its Go shape or by a marker, with
// the one in that type's own schema. The use lies within depth lists or maps, below the place of the markers.
func (m *crdMaker) conflictAt(owner crd.TypeIdent, use apiextensionsv1.JSONSchemaProps, values markers.MarkerValues, depth int) (message, remedy string) {
	const beyondMarkers = 2 // they reach a field and its items
	switch {
	case use.Items != nil && use.Items.Schema != nil:
		return m.conflictAt(owner, *use.Items.Schema, values, depth+1)
	case use.AdditionalProperties != nil && use.AdditionalProperties.Schema != nil:
		return m.conflictAt(owner, *use.AdditionalProperties.Schema, values, depth+beyondMarkers)
	}
	target := m.resolve(site{schema: use, pkg: owner.Package})
	declared := target.schema.Type
	if use.Type == "" || declared == "" || use.Type == declared {
		return "", ""
	}
	named, marker := target.types[0], typeMarker
	if depth == 1 {
		marker = "kubebuilder:validation:items:Type"
	}
	message = named.Name + " has type " + declared + " in a CRD, but is taken for " + use.Type + " here, by its Go shape"
	switch {
	case depth < beyondMarkers && values.Get(marker) != nil:
		return "+" + marker + "=" + use.Type + " contradicts " + named.Name + ", which has type " + declared,
			"remove the marker, or mark the field " + schemaless + " and give it only +" + typeMarker
	case named.Package.PkgPath == "encoding/json" && named.Name == "RawMessage":
		return "a CRD cannot be made from json.RawMessage", "use apiextensionsv1.JSON, or mark the field " + anyValue
	case depth < beyondMarkers:
		return message, "mark this +" + marker + "=" + declared
	case target.schema.Format == "byte":
		return message, "write []byte in its place"
	}
	return message, "use a plain " + declared + " in its place, or mark the field " + anyValue
}

func (m *crdMaker) conflictOfInlined(owner crd.TypeIdent, use apiextensionsv1.JSONSchemaProps) (message, remedy string) {
	declared := m.resolve(site{schema: use, pkg: owner.Package}).schema.Type
	if declared == "" || declared == "object" {
		return "", ""
	}
	message = "this field has type " + declared + " in a CRD, so it cannot be inlined in the object " + owner.Name
	if name, ok := owner.Package.Types.Scope().Lookup(owner.Name).(*types.TypeName); ok {
		if toJSON, _ := method(name.Type(), "MarshalJSON"); toJSON != nil {
			return message, "mark the type " + owner.Name + " +" + typeMarker + "=" + declared
		}
	}
	return message, "give the field a name in its json tag, without inline"
}
