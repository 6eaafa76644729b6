package servers

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
)

// Bound is a maxItems, maxLength or maxProperties to set.
type Bound struct {
	Place   api.Place
	Keyword string
	Limit   int64
}

// usefulLimit is the smallest bound that is worth advising on one field alone. Below it, bounds on several fields are
// better advice.
const usefulLimit = 16

// trial asks the estimator what a cost would be under other bounds.
type trial struct {
	// estimates has the expressions once for each release that is asked.
	estimates [][]estimate
	budget    uint64
	// values are those whose sizes count, and that have a size to bound.
	values []*value
}

func (c Cost) trial(releases ...Release) trial {
	t := trial{budget: c.Budget}
	read := map[string]*value{}
	for _, release := range slices.Compact(releases) {
		var estimates []estimate
		for _, part := range c.parts {
			e := part.on(release)
			estimates = append(estimates, e)
			// Skip the expressions that add little to the total. Bounds for them would only lengthen the advice.
			if e.cost(nil, nil) >= c.Estimate/uint64(10*len(c.parts)) {
				e.cost(nil, func(v *value) { read[v.id()] = v })
			}
		}
		t.estimates = append(t.estimates, estimates)
	}
	for _, id := range slices.Sorted(maps.Keys(read)) {
		if keyword, _ := read[id].limit(); keyword != "" || c.release.ignoresLength(read[id]) {
			t.values = append(t.values, read[id])
		}
	}
	return t
}

func (t trial) cost(tried limits) uint64 {
	var highest uint64
	for _, estimates := range t.estimates {
		var sum uint64
		for _, e := range estimates {
			sum = saturatingAdd(sum, e.cost(tried, nil))
		}
		highest = max(highest, sum)
	}
	return highest
}

func (t trial) fits(tried limits) bool { return t.cost(tried) <= t.budget }

func (v *value) isUnbounded() bool {
	keyword, limit := v.limit()
	return keyword != "" && limit == nil && (keyword != "maxLength" || len(v.schema.Enum) == 0) && !v.isAddedName()
}

// span returns the range of bounds to try. The least is what the schema's minimums and enum need, and the greatest is
// its present bound.
func (v *value) span() (least, most int64) {
	least, most = 1, longestString
	for _, minimum := range []*int64{v.schema.MinItems, v.schema.MinLength, v.schema.MinProperties} {
		if minimum != nil {
			least = max(least, *minimum)
		}
	}
	for _, member := range v.schema.Enum {
		if text, ok := member.(string); ok {
			least = max(least, int64(len(text)))
		}
	}
	if _, limit := v.limit(); limit != nil {
		most = *limit
	}
	return min(least, most), most
}

// boundAll gives each of the values the bound n, clamped to its span.
func boundAll(values []*value, n int64) limits {
	tried := limits{}
	for _, v := range values {
		least, most := v.span()
		tried[v.id()] = min(max(n, least), most)
	}
	return tried
}

func without(tried limits, v *value) limits {
	tried = maps.Clone(tried)
	delete(tried, v.id())
	return tried
}

// Unbounded lists the fields whose missing bounds raise the cost, the worst first. ignored lists the fields whose
// bounds this release disregards.
func (c Cost) Unbounded() (unbounded, ignored []api.Place) {
	t := c.trial(c.release)
	var open []*value
	for _, v := range t.values {
		if c.release.ignoresLength(v) {
			ignored = append(ignored, v.place)
		} else if v.isUnbounded() {
			open = append(open, v)
		}
	}
	// Try each bound both alone and with all the others. For nested lists a bound helps only together with another, and
	// for the two sides of == only while the other is missing.
	tightest := boundAll(open, 1)
	floor, alone := t.cost(tightest), map[*value]uint64{}
	open = slices.DeleteFunc(open, func(v *value) bool {
		alone[v] = t.cost(boundAll([]*value{v}, 1))
		return alone[v] >= c.Estimate && t.cost(without(tightest, v)) <= floor
	})
	slices.SortStableFunc(open, func(a, b *value) int { return cmp.Compare(alone[a], alone[b]) })
	for _, v := range open {
		unbounded = append(unbounded, v.place)
	}
	return unbounded, ignored
}

// FitsSince returns the oldest release from which on the unchanged CRD is within this budget, or Newest+1 if there is
// none.
func (c Cost) FitsSince() Release {
	since := Newest + 1
	for since > c.release && c.trial(since-1).fits(nil) {
		since--
	}
	return since
}

// Fit returns the largest bounds that bring the cost within its budget, on both its release and the newest. It lowers
// existing bounds only if adding new ones is not enough. It returns nil if no bounds help.
func (c Cost) Fit() []Bound { return c.firstFit(c.isFixedBy) }

// FitWithoutDefaults is like Fit, but allows a bound that one of the schema's defaults would exceed.
func (c Cost) FitWithoutDefaults() []Bound {
	object := c.crd.manifest.Object.DeepCopy()
	api.Walk(object, func(_ string, _ []string, schema *apiextensionsv1.JSONSchemaProps) { schema.Default = nil })
	bare := c
	bare.crd = &CRD{manifest: &api.Manifest{Object: object}}
	return c.firstFit(bare.isFixedBy)
}

func (c Cost) firstFit(isConfirmed func([]Bound) bool) []Bound {
	t := c.trial(c.release, Newest)
	boundable := slices.DeleteFunc(t.values, func(v *value) bool { return v.schema == nil || c.release.ignoresLength(v) })
	open := slices.DeleteFunc(slices.Clone(boundable), func(v *value) bool { return !v.isUnbounded() })
	for _, values := range [][]*value{open, boundable} {
		for _, tried := range t.solutions(values) {
			var bounds []Bound
			for _, v := range values {
				if n, ok := tried[v.id()]; ok {
					keyword, _ := v.limit()
					bounds = append(bounds, Bound{v.place, keyword, n})
				}
			}
			if isConfirmed(bounds) {
				return bounds
			}
		}
	}
	return nil
}

// solutions returns up to two ways to fit the budget, the better first: bounding one value, and bounding several.
func (t trial) solutions(values []*value) []limits {
	if len(values) == 0 || !t.fits(boundAll(values, 1)) {
		return nil
	}
	var single limits
	var best int64
	for _, v := range values {
		if tried := boundAll([]*value{v}, 1); t.fits(tried) {
			t.raise(tried, v)
			if tried[v.id()] > best {
				single, best = tried, tried[v.id()]
			}
		}
	}
	switch several := t.share(values); {
	case single == nil:
		return []limits{several}
	case best < usefulLimit:
		return []limits{several, single}
	default:
		return []limits{single, several}
	}
}

// share finds the largest bound that fits on all the values, drops those that are not needed, and raises the rest.
func (t trial) share(values []*value) limits {
	tried := boundAll(values, largest(1, longestString, func(n int64) bool { return t.fits(boundAll(values, n)) }))
	for _, v := range values {
		if fewer := without(tried, v); t.fits(fewer) {
			tried = fewer
		}
	}
	for _, v := range values {
		if _, ok := tried[v.id()]; ok {
			t.raise(tried, v)
		}
	}
	return tried
}

// raise loosens one of the bounds as far as they still fit.
func (t trial) raise(tried limits, v *value) {
	id := v.id()
	_, most := v.span()
	tried[id] = largest(tried[id], most, func(n int64) bool {
		tried[id] = n
		return t.fits(tried)
	})
}

// largest finds the largest number that fits. The caller has checked that least fits.
func largest(least, most int64, fits func(int64) bool) int64 {
	return least + int64(sort.Search(int(most-least), func(i int) bool { return !fits(least + int64(i) + 1) }))
}
