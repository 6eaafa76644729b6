package diff

import (
	"regexp"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/check"
)

// Waived is a change that is not safe, and that the config accepts.
type Waived struct {
	Change
	Reason string
}

// Policy is what the config accepts.
type Policy struct {
	Waivers     *check.Waivers
	ExemptAlpha bool
	// Before is the old API, whose versions say if a whole kind is alpha.
	Before *check.API
}

var alphaVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^v\d+alpha\d*$`) })

// Apply separates the changes that count from those that are waived. A change that is waived in only some of its places
// is split in two.
func (p Policy) Apply(changes []Change) (counted []Change, waived []Waived) {
	for _, change := range changes {
		if change.Verdict == Safe {
			counted = append(counted, change)
			continue
		}
		var reasons []string
		places := map[string][]check.Location{}
		for _, at := range append([]check.Location{change.Location}, change.Also...) {
			reason := p.reason(change.Rule, at)
			if places[reason] == nil {
				reasons = append(reasons, reason)
			}
			places[reason] = append(places[reason], at)
		}
		for _, reason := range reasons {
			if part := change.narrowedTo(places[reason]); reason == "" {
				counted = append(counted, part)
			} else {
				waived = append(waived, Waived{part, reason})
			}
		}
	}
	return counted, waived
}

// reason says why the policy accepts a change, or returns "" if it does not.
func (p Policy) reason(rule string, at check.Location) string {
	if waiver := p.Waivers.Find(rule, at, ""); waiver != nil {
		return waiver.Reason
	}
	versions := []string{at.Version}
	if kind := p.Before.Kinds[schema.GroupKind{Group: at.Group, Kind: at.Kind}]; at.Version == "" && kind != nil && len(kind.Versions) > 0 {
		versions = kind.Versions
	}
	if p.ExemptAlpha && !slices.ContainsFunc(versions, func(version string) bool { return !alphaVersion().MatchString(version) }) {
		return "Alpha versions are exempt."
	}
	return ""
}

// narrowedTo restricts a change to some of its places. The example shows the original first place, so it is dropped
// with that place.
func (c Change) narrowedTo(places []check.Location) Change {
	if places[0] != c.Location {
		c.Example, c.Update, c.Answer, c.ThroughStatus = nil, nil, "", false
	}
	c.Location, c.Also = places[0], places[1:]
	return c
}
