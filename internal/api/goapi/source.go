package goapi

import (
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

// Source is what the user's own Go says beyond its types and schemas, as it is written.
type Source struct {
	Declarations []Declaration
	// BlockMarkers are the known markers that stand between /* and */.
	BlockMarkers []Marker
	ResourceUses []ResourceUse
	// UnreadFolders are the names of the folders beside API packages that are not among the inputs.
	UnreadFolders []string
}

// Declaration is a type or a field.
type Declaration struct {
	Name string
	// Type is the position of the type that is declared, or that has the field.
	Type, Pos diag.Pos
	Markers   []Marker
	// RawTag is the struct tag of a field. Quotable means that its type is one that the json option "string" works on.
	RawTag                       string
	Embedded, Exported, Quotable bool
}

// Marker is a comment that starts with a plus sign.
type Marker struct {
	// Name lacks the plus sign and the arguments. Text is the whole.
	Name, Text string
	// Known means that it has an effect where it stands.
	Known bool
	Pos   diag.Pos
}

// ConversionFieldMarker names a field's counterpart in another version.
const ConversionFieldMarker = "crd2x:conversion:field"

// RequirementMarkers lists the markers that say whether a field is required. If a field has several, the first in this
// list wins, as in controller-gen.
func RequirementMarkers() []string {
	return []string{"kubebuilder:validation:Optional", "kubebuilder:validation:Required", "optional", "k8s:optional", "required", "k8s:required"}
}

// MeansRequired reports whether one of RequirementMarkers makes a field required, rather than optional.
func MeansRequired(marker string) bool { return strings.HasSuffix(marker, "equired") }

// ResourceUse is the resources that an RBAC or webhook marker names.
type ResourceUse struct {
	Groups, Versions, Resources []string
	Pos                         diag.Pos
}
