package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

func joinedEnumRule() Rule {
	return Rule{
		ID: "joined-enum", Set: Production, Check: eachSchema(joinedEnum),
		Reason: "Quotes around a whole list make one value of it, so the server refuses each of the values that were meant.",
		Bad:    goSpec(`// +kubebuilder:validation:Enum="Fast;Safe"`, `Mode string 'json:"mode"'`),
		Good:   goSpec(`// +kubebuilder:validation:Enum=Fast;Safe`, `Mode string 'json:"mode"'`),
	}
}

func joinedEnum(n *schemaNode) []Finding {
	const separators = ";,|"
	if len(n.Enum) != 1 {
		return nil
	}
	text, _ := decodeJSON(&n.Enum[0]).(string)
	// With more spaces than separators it is prose, and with an equals sign it may be a media type.
	if !strings.ContainsAny(text, separators) || strings.Contains(text, "=") || strings.Count(text, " ") > countAny(text, separators) {
		return nil
	}
	remedy := n.crd.forSource("leave out the quotes, and put semicolons between the values", "give each value an item of its own")
	return n.report("this enum allows only the one value "+strconv.Quote(text), remedy, "enum")
}

func countAny(text, characters string) (count int) {
	for _, character := range characters {
		count += strings.Count(text, string(character))
	}
	return count
}

func optionalAndRequiredRule() Rule {
	return Rule{
		ID: "optional-and-required", Set: Production, Check: eachDeclaration(checkOptionalAndRequired),
		Reason: "A field that is marked both ways gets only one of them, by an order that few know.",
		Bad:    goSpec("// +optional", "// +required", `Owner string 'json:"owner"'`),
		Good:   goSpec("// +required", `Owner string 'json:"owner"'`),
	}
}

func checkOptionalAndRequired(d goapi.Declaration) diag.List {
	var winner *goapi.Marker
	for _, name := range goapi.RequirementMarkers() {
		i := slices.IndexFunc(d.Markers, func(m goapi.Marker) bool { return m.Known && m.Name == name })
		switch {
		case i < 0 || d.Pos == d.Type:
		case winner == nil:
			winner = &d.Markers[i]
		case goapi.MeansRequired(name) != goapi.MeansRequired(winner.Name):
			result := "optional"
			if goapi.MeansRequired(winner.Name) {
				result = "required"
			}
			return diag.List{diag.Warnf(d.Markers[i].Pos, "+%s has no effect: +%s makes %s %s", name, winner.Name, d.Name, result).Fix("remove the one that is not meant")}
		}
	}
	return nil
}

func blockMarkerRule() Rule {
	return Rule{
		ID: "marker-in-block-comment", Set: Production, Check: checkBlockMarkers,
		Reason: "Only a line comment is a marker. Between `/*` and `*/` it sets nothing, and may end up in the description.",
		Bad:    goSpec("/* +kubebuilder:validation:MaxLength=63 */", `Name string 'json:"name"'`),
		Good:   goSpec("// +kubebuilder:validation:MaxLength=63", `Name string 'json:"name"'`),
	}
}

func checkBlockMarkers(s *Subject) (findings []Finding) {
	for _, marker := range s.goSource().BlockMarkers {
		findings = append(findings, Finding{Diagnostic: diag.Warnf(marker.Pos, "+%s has no effect in a block comment", marker.Name).Fix("put it on a line that starts with //")})
	}
	return findings
}

func ineffectiveMarkerRule() Rule {
	return Rule{
		ID: "ineffective-marker", Set: Production, Check: eachDeclaration(checkMarkerEffect),
		Reason: "Most `+k8s:` validation tags are read only for Kubernetes' built-in types. They put no limit in a CRD.",
		Bad:    goSpec("// +k8s:maxLength=63", `Name string 'json:"name"'`),
		Good:   goSpec("// +kubebuilder:validation:MaxLength=63", `Name string 'json:"name"'`),
	}
}

// crdMarkerFor is the marker that does for a CRD what a tag does for a built-in type, or "".
func crdMarkerFor(tag string) string {
	switch word := strings.TrimPrefix(tag, "k8s:"); word {
	case tag:
	case "maxLength", "minLength", "maxItems", "minItems", "maxProperties", "minProperties", "maximum", "minimum":
		return "kubebuilder:validation:M" + word[1:]
	case "maxBytes":
		return "kubebuilder:validation:MaxLength"
	case "listType", "listMapKey", "mapType":
		return word
	}
	return ""
}

func checkMarkerEffect(d goapi.Declaration) (faults diag.List) {
	for _, marker := range d.Markers {
		other := crdMarkerFor(marker.Name)
		if other != "" && !marker.Known && !slices.ContainsFunc(d.Markers, func(m goapi.Marker) bool { return m.Name == other }) {
			faults.Add(diag.Warnf(marker.Pos, "+%s has no effect on a CRD", marker.Name).Fix("write +%s%s", other, strings.TrimPrefix(marker.Text, "+"+marker.Name)))
		}
	}
	return faults
}
