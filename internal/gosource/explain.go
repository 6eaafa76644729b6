package gosource

import (
	"regexp"
	"strings"
)

const floatRemedy = "use an integer, a string or resource.Quantity; or pass --allow-dangerous-types (crd:allowDangerousTypes=true for crd2x controller-gen)"

// explanations add a remedy to the errors of controller-tools, and reword those that speak of its own flags or insides.
var explanations = []struct{ clue, message, remedy string }{
	{"does not serve any version", "", "remove +kubebuilder:unservedversion from one version"}, // first, as its dump may hold any clue
	{"found float", "a float does not survive every client unchanged, so a CRD takes none by default", floatRemedy},
	{"without JSON tag", "", "give the field a json tag; `json:\"-\"` leaves it out"},
	{"interface type is not supported", "a CRD cannot describe an interface", "use a concrete type, or apiextensionsv1.JSON for any value"},
	{"inline struct types", "a CRD cannot be made from a struct without a name", "declare the struct as a type"},
	{"unsupported AST kind", "this type has no form in JSON", "use another type, or leave the field out with `json:\"-\"`"},
	{"map keys must be", "", "use string keys, or a list with +listType=map"},
	{"expands without end", "", "let the type refer to itself only with the same type arguments"},
	{"has no storage version", "", "mark the kind in one version with +kubebuilder:storageversion"},
	{"to an array value, found array", "an items: marker cannot reach the items of a named list type", "move the marker to that type's declaration, or write the list out here, as []T"},
	{"must apply", "", "move the marker to a field or type of that kind, or remove it"},
	{"OneOf constraint", "", "make the field optional, with omitempty in its json tag"},
	{"(at <input>", "", "separate arguments with commas and a list's items with semicolons; a string with a comma, colon or semicolon needs quotes"},
}

// insides are the parts of such errors that tell a user nothing: a place within a marker, and a dump of Go structs.
var insides = regexp.MustCompile(`(?s) \(at <input>.*| with version\(s\) \[.*\]`)

func explain(original string) (message, remedy string) {
	for _, e := range explanations {
		if strings.Contains(original, e.clue) {
			if e.message != "" {
				return e.message, e.remedy
			}
			return insides.ReplaceAllString(original, ""), e.remedy
		}
	}
	return original, "mend the type or its markers"
}

func remedyFor(message string) string {
	_, remedy := explain(message)
	return remedy
}
