package api

import (
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// CRD is one kind in all its versions.
type CRD struct {
	Group, Kind         string
	Labels, Annotations map[string]string
	// ConversionStrategy is "Webhook", "None" or "".
	ConversionStrategy string
	// Conversion is spec.conversion as a file gave it, if it names a webhook.
	Conversion schema.Value
	// Overrides and Extras are crd2x's own markers in Go input. Overrides are by version, and then by the ID of a type.
	Overrides map[string]map[string][]Override
	Extras    []Extras
	// Versions each have a Resource, and are also in the snapshot's Packages.
	Versions []*schema.Definition
	// FromGo means that Go types declare the kind, so that Snapshot.Export makes its manifest.
	FromGo bool
	// FromXRD means that it is what Crossplane would install for an XRD.
	FromXRD bool
	// Manifest is the CRD as a file gave it. It is nil unless it was asked for, and if Faults has an error.
	Manifest *Manifest
	// Faults are reported only by an output that writes the CRD.
	Faults diag.List
	Pos    diag.Pos
}

// Manifest is a CustomResourceDefinition with the way back to its source.
type Manifest struct {
	// Object may be shared with other outputs, so it is copied before any change.
	Object *apiextensionsv1.CustomResourceDefinition
	// Locate finds a place in the source.
	Locate func(Place) diag.Pos
	// Imported reports whether the description at a path of fields comes from another project's type.
	// It is nil if the source does not tell.
	Imported func(version string, fields []string) bool
	// FromGo means that remedies should speak of markers, and Editable that those are in the user's own module.
	FromGo, Editable bool
	// Unpatched is the CRD before its last patch, or nil. Patch is where that patch is.
	Unpatched *Manifest
	Patch     diag.Pos
	// StatesPreserve means that spec.preserveUnknownFields is written even if it is false.
	StatesPreserve bool
}

// Place is a place in a CRD. The zero Place is the whole of it.
type Place struct {
	// Version is "" outside spec.versions.
	Version string
	// Fields is the path of fields to the value whose schema holds the place, such as spec, disks. Keys is the same
	// path as keys of the schema, starting at openAPIV3Schema. Both are empty outside a schema.
	Fields, Keys []string
	// Rest is the remaining keys and indexes. They start at that schema, or at the version if there is no schema, or at
	// the top of the CRD if there is no version.
	Rest []string
}

// Describe names the place as its author knows it: "Vm.spec.disks[].size: default".
func (p Place) Describe(crd *apiextensionsv1.CustomResourceDefinition) string {
	text := strings.ReplaceAll(strings.Join(append([]string{crd.Spec.Names.Kind}, p.Fields...), "."), "."+Element, Element)
	if p.Version != "" && len(crd.Spec.Versions) > 1 {
		text += " in " + p.Version
	}
	separator := ": "
	for _, step := range p.Rest {
		if _, err := strconv.Atoi(step); err == nil {
			text += "[" + step + "]"
		} else {
			text, separator = text+separator+step, "."
		}
	}
	return text
}

// keyword is the key that a marker would have set, in lower case, and the index of the item under it.
func (p Place) keyword() (keyword string, index int) {
	rest := p.Rest
	if p.Version == "" && len(rest) > 0 && slices.Contains([]string{"spec", "metadata"}, rest[0]) {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return "", 0
	}
	if len(rest) > 1 {
		index, _ = strconv.Atoi(rest[1]) // the first, when there is no index
	}
	return strings.ToLower(rest[0]), index
}

// SplitPath cuts one of the server's field paths into keys and indexes.
func SplitPath(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
}

// LastApplied is the annotation in which kubectl apply keeps a copy of the whole object.
const LastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// SkippedXRD makes warnings of the faults for which an XRD is left out.
func SkippedXRD(faults diag.List) (warnings diag.List) {
	for _, fault := range faults {
		fault.Severity, fault.Message = diag.Warning, "the XRD is skipped: "+fault.Message
		warnings.Add(fault.As("skipped-xrd"))
	}
	return warnings
}
