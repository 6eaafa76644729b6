// Package servers tells how each release of the API server treats a CRD: what its CEL rules cost, and what it refuses
// or ignores. It runs the newest server's code, and undoes the changes that an older release lacks.
package servers

import "fmt"

// Release is a minor version of Kubernetes, as in 30 for 1.30.
type Release int

// The releases that are modelled. Newest is that of the k8s.io modules.
const (
	Oldest Release = 29
	Newest Release = 37
)

// The first releases that have each change. Those in CEL's libraries are in k8s.io/apiserver's environments.
const (
	optionalOldSelfSince  Release = 30
	selectableFieldsSince Release = 31
	// The environments do not pin the version of CEL's optional library, so these functions came with cel-go 0.23.
	optionalHelpersSince Release = 33

	loopSizesSince       Release = 30 // the result of filter and map is no longer than their input
	quantityCostSince    Release = 30 // parsing a quantity costs by its length
	typedEqualitySince   Release = 32 // == on addresses, quantities and URLs is cheap
	innerSizesSince      Release = 33 // sizes are known through dyn, optionals, and the items of computed lists
	intOrStringSizeSince Release = 34 // maxLength bounds an int-or-string
	nameSizeSince        Release = 37 // metadata.name has at most 253 characters
	globalMatchesSince   Release = 37 // matches(a, b) costs as a.matches(b) does
)

func (r Release) String() string { return fmt.Sprintf("1.%d", int(r)) }

// MarshalText spells the release as String does.
func (r Release) MarshalText() ([]byte, error) { return []byte(r.String()), nil }
