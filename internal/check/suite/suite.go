// Package suite reads and runs table tests for an API, in the format of openshift/api's suites.
package suite

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
)

// Suite is the cases for one CRD. Users commit suites, so no key may go or change its meaning.
type Suite struct {
	CRDName, Version text
	// FeatureGates must all be on for the suite to run, or off if they start with "-".
	FeatureGates []string
	Cases        []Case
}

// Case creates an object, and then updates it if it has Updated.
type Case struct {
	Name                               text
	Initial, Updated, Expected         *object
	ExpectedError, ExpectedStatusError text
	// Patches make the CRD under which Initial is stored.
	Patches []patch
}

// text is a string in a suite, with the place of its key.
type text struct {
	Value string
	Pos   diag.Pos
}

// object is a manifest in a suite, with the place of its key.
type object struct {
	Value apiserver.Object
	Pos   diag.Pos
	// Locate finds the deepest key that exists on a path.
	Locate func(path ...string) diag.Pos
}

// patch is one operation of a JSON patch.
type patch struct {
	JSON string
	// Source points to the value that must exist for it, if there is one.
	Source string
	Pos    diag.Pos
}

// runsWith reports whether the feature gates are as the suite needs them. If none is enabled, their state counts as
// unknown, and a suite that names any gate is skipped.
func (s *Suite) runsWith(enabled []string) bool {
	return !slices.ContainsFunc(s.FeatureGates, func(gate string) bool {
		name, mustBeOff := strings.CutPrefix(gate, "-")
		return len(enabled) == 0 || slices.Contains(enabled, name) == mustBeOff
	})
}
