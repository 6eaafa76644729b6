package diff

import (
	"math"
	"slices"

	"github.com/crd2x/crd2x/internal/check/diff/pattern"
)

// span is a closed range, which may be infinite.
type span struct{ low, high float64 }

func (s span) isWithin(outer span) bool { return s.low >= outer.low && s.high <= outer.high }

// countSpan intersects the limits on a length or count that a schema and its allOf set.
func countSpan(s *props, bounds func(*props) (low, high *int64)) span {
	count := span{0, math.Inf(1)}
	for _, part := range conjuncts(s) {
		low, high := bounds(part)
		if low != nil {
			count.low = max(count.low, float64(*low))
		}
		if high != nil {
			count.high = min(count.high, float64(*high))
		}
	}
	return count
}

// numberSpan intersects the minimums and maximums of a schema and its allOf. inward turns a bound into the nearest
// value that satisfies it; direction is 1 for a minimum and -1 for a maximum.
func numberSpan(s *props, inward func(bound float64, isExclusive bool, direction float64) float64) span {
	all := span{math.Inf(-1), math.Inf(1)}
	for _, part := range conjuncts(s) {
		if part.Minimum != nil {
			all.low = max(all.low, inward(*part.Minimum, part.ExclusiveMinimum, 1))
		}
		if part.Maximum != nil {
			all.high = min(all.high, inward(*part.Maximum, part.ExclusiveMaximum, -1))
		}
	}
	return all
}

func integerSpan(s *props) span {
	all := numberSpan(s, func(bound float64, isExclusive bool, direction float64) float64 {
		if isExclusive {
			return math.Trunc(bound) + direction
		}
		return math.Trunc(bound) // as the server does when the value is an integer
	})
	if checkedFormat(s) == "int32" {
		all = span{max(all.low, math.MinInt32), min(all.high, math.MaxInt32)}
	}
	if step := s.MultipleOf; step != nil && *step >= 1 && isWhole(*step) {
		all = span{math.Ceil(all.low / *step) * *step, math.Floor(all.high / *step) * *step}
	}
	return all
}

func fractionSpan(s *props) span {
	return numberSpan(s, func(bound float64, isExclusive bool, direction float64) float64 {
		if isExclusive {
			return math.Nextafter(bound, math.Inf(int(direction)))
		}
		return bound
	})
}

func isWhole(number float64) bool { return number == math.Trunc(number) }

func numbersWithin(s, bounds *props) bool {
	return (!mayBe(s, "integer") || integerSpan(s).isWithin(integerSpan(bounds))) && (!mayBe(s, "number") || fractionSpan(s).isWithin(fractionSpan(bounds)))
}

// refusesAll reports whether a bound does not fit its integer type, as with `maximum: 4294967295` on an int32. Newer
// servers then refuse every value.
func (d demand) refusesAll() bool {
	bound := map[string]*float64{"minimum": d.part.Minimum, "maximum": d.part.Maximum, "multipleOf": d.part.MultipleOf}[d.keyword]
	if bound == nil || d.part.Type != "integer" {
		return false
	}
	return !isWhole(*bound) || math.Abs(*bound) >= 1<<63 || d.part.Format == "int32" && (*bound < math.MinInt32 || *bound > math.MaxInt32)
}

// isMultiple reports whether it is proved that every value of a schema is a multiple of factor. It proves nothing for a
// fractional factor, since the server's own test of those is subject to rounding.
func isMultiple(s *props, factor float64) bool {
	if !mayBe(s, "integer") || factor == 1 && !mayBe(s, "number") {
		return true
	}
	return isWhole(factor) && slices.ContainsFunc(conjuncts(s), func(part *props) bool {
		return part.MultipleOf != nil && math.Mod(*part.MultipleOf, factor) == 0
	})
}

// formatPattern returns a regular expression that matches every string of a format, or "" if none is known. isExact
// means that it matches no other string.
func formatPattern(format string) (expression string, isExact bool) {
	const hex = "[0-9a-fA-F]"
	uuid := func(third, fourth string) string {
		return "^" + hex + "{8}-?" + hex + "{4}-?" + third + hex + "{3}-?" + fourth + hex + "{3}-?" + hex + "{12}$"
	}
	switch format {
	case "uuid":
		return uuid(hex, hex), true
	case "uuid3":
		return uuid("3", hex), true
	case "uuid4", "uuid5":
		return uuid(format[len("uuid"):], "[89abAB]"), true
	case "bsonobjectid":
		return "^" + hex + "{24}$", true
	case "hexcolor":
		return "^#?(?:" + hex + "{3}){1,2}$", true
	case "date":
		return `^\d{4}-\d\d-\d\d$`, false
	case "date-time":
		return `^\d{4}-\d\d-\d\d[tT]\d\d:\d\d:\d\d`, false
	case "ipv4", "ipv6", "cidr", "mac", "email", "uri", "hostname", "duration", "byte":
		return "(?s).", false
	}
	return "", false
}

// stringsOf returns a set that includes every string that a schema allows.
func stringsOf(s *props) pattern.Strings {
	length := countSpan(s, func(s *props) (low, high *int64) { return s.MinLength, s.MaxLength })
	set := pattern.Strings{MinLength: int64(length.low)}
	if length.high < 1<<63 {
		set.MaxLength = new(int64(length.high))
	}
	for _, part := range conjuncts(s) {
		ofFormat, _ := formatPattern(checkedFormat(part))
		set.Patterns = append(set.Patterns, without([]string{part.Pattern, ofFormat}, []string{""})...)
	}
	return set
}

// proofFromSamples interprets a search for strings that fail a demand. A complete search that found none is a proof,
// and any that it found are counterexamples.
func proofFromSamples(samples []string, isDecided bool) (empty bool, counterexamples []any) {
	for _, sample := range samples {
		counterexamples = append(counterexamples, sample)
	}
	return isDecided && len(samples) == 0, counterexamples
}

func stringsMatch(s *props, expression string) (implied bool, counterexamples []any) {
	if !mayBe(s, "string") {
		return true, nil
	}
	return proofFromSamples(stringsOf(s).Outside(expression))
}

// lengthsWithin reports whether it is proved that every string of a schema meets a minLength or maxLength. A pattern
// can prove it: `^[a-z]{3}$` implies `maxLength: 3`.
func lengthsWithin(s *props, d demand) (implied bool, counterexamples []any) {
	old := stringsOf(s)
	switch {
	case !mayBe(s, "string"),
		d.keyword == "minLength" && *d.part.MinLength <= old.MinLength,
		d.keyword == "maxLength" && old.MaxLength != nil && *d.part.MaxLength >= *old.MaxLength:
		return true, nil
	case len(old.Patterns) == 0:
		return false, nil
	case d.keyword == "maxLength":
		return proofFromSamples(old.Longer(*d.part.MaxLength).Samples())
	}
	return proofFromSamples(old.Shorter(*d.part.MinLength).Samples())
}

func hasFormat(s *props, format string) (implied bool, counterexamples []any) {
	switch expression, isExact := formatPattern(format); {
	case format == "int32":
		return integerSpan(s).isWithin(span{math.MinInt32, math.MaxInt32}), []any{int64(math.MaxInt32 + 1), int64(math.MinInt32 - 1)}
	case format == "float":
		return !mayBe(s, "number") || fractionSpan(s).isWithin(span{-math.MaxFloat32, math.MaxFloat32}), []any{1e39, -1e39}
	case isExact && s.Type == "string":
		return stringsMatch(s, expression)
	}
	return false, nil
}
