package lint

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// durationPattern allows the usual spellings that time.ParseDuration takes.
const durationPattern = `^(0|([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+)$`

func integerRangeRule() Rule {
	return Rule{
		ID: "integer-range", Set: Production, Check: eachDecodedValue(checkIntegerRange),
		Reason: "The server takes a number that an unsigned or small Go integer cannot hold. One such object makes every List fail to decode, which stops the controller for all objects.",
		Bad:    goSpec(`Port uint16 'json:"port"'`),
		Good:   goSpec("// +kubebuilder:validation:Minimum=0", "// +kubebuilder:validation:Maximum=65535", `Port uint16 'json:"port"'`),
	}
}

func int32RangeRule() Rule {
	return Rule{
		ID: "int32-range", Set: Conventions, Check: eachDecodedValue(checkInt32Range),
		Reason: "Before Kubernetes 1.36 the server does not enforce `format: int32`, so it takes a number that Go cannot decode. It is off by default, since nearly every API has such fields and few people type ten digits.",
		Bad:    goSpec(`Replicas int32 'json:"replicas"'`),
		Good:   goSpec("// +kubebuilder:validation:Minimum=0", "// +kubebuilder:validation:Maximum=1000", `Replicas int32 'json:"replicas"'`),
	}
}

func durationRule() Rule {
	return Rule{
		ID: "duration-pattern", Set: Production, Check: eachDecodedValue(checkDuration),
		Reason: "To the server a metav1.Duration is any string, but Go knows no `3d`. One such object makes every List fail to decode, which stops the controller for all objects.",
		Bad:    goSpec(`Every metav1.Duration 'json:"every"'`),
		Good:   goSpec("// +kubebuilder:validation:Type=string", "// +kubebuilder:validation:Pattern='"+durationPattern+"'", `Every metav1.Duration 'json:"every"'`),
	}
}

// eachDecodedValue makes a check of the values that people write, Go decodes in its usual way, and markers can limit.
// That leaves out a status subresource, which only Go writes, and the fields of dependencies.
func eachDecodedValue(check func(sourceValue) diag.List) func(*Subject) []Finding {
	return func(s *Subject) (findings []Finding) {
		s.eachValue(func(v sourceValue) bool {
			isStatus := v.version.Resource.Status && slices.Equal(v.Fields, []string{"status"})
			if !v.crd.FromGo || isStatus || slices.ContainsFunc(v.Chain, func(s *schema.Schema) bool { return s.Go != nil && s.Go.Unmarshals }) {
				return false
			}
			if use := v.Chain[0].Go; use != nil && !use.Foreign {
				for _, fault := range check(v) {
					findings = append(findings, Finding{fault, v.location()})
				}
			}
			return true
		})
		return findings
	}
}

// goInteger finds the predeclared type of an integer, and the last of the user's declarations on the way to it.
func (v sourceValue) goInteger() (name string, pos diag.Pos) {
	for _, s := range v.Chain {
		if s.Go == nil || s.Go.Marshals {
			break
		}
		if !s.Go.Foreign {
			pos = s.Pos
		}
		name = s.Go.Integer
	}
	return name, pos
}

type numberRange struct{ min, max float64 }

func checkIntegerRange(v sourceValue) diag.List {
	return checkRange(v, map[string]numberRange{
		"int8": {math.MinInt8, math.MaxInt8}, "int16": {math.MinInt16, math.MaxInt16}, "uint8": {0, math.MaxUint8}, "uint16": {0, math.MaxUint16},
		"uint32": {0, math.Inf(1)}, "uint64": {0, math.Inf(1)}, "uint": {0, math.Inf(1)},
	})
}

func checkInt32Range(v sourceValue) diag.List {
	return checkRange(v, map[string]numberRange{"int32": {math.MinInt32, math.MaxInt32}, "uint32": {math.Inf(-1), math.MaxUint32}})
}

func checkRange(v sourceValue, ranges map[string]numberRange) diag.List {
	if v.props.Type != "integer" {
		return nil
	}
	name, pos := v.goInteger()
	limits, ok := ranges[name]
	if !ok {
		return nil
	}
	if len(v.props.Enum) > 0 {
		return v.checkEnum(pos, "into "+name, func(member any) bool {
			n, ok := member.(int64)
			return !ok || limits.min <= float64(n) && float64(n) <= limits.max
		})
	}
	lowest, highest := math.Inf(-1), math.Inf(1)
	if bound := v.props.Minimum; bound != nil {
		lowest = nearestAllowed(*bound, v.props.ExclusiveMinimum)
	}
	if bound := v.props.Maximum; bound != nil {
		highest = -nearestAllowed(-*bound, v.props.ExclusiveMaximum)
	}
	var examples, markers []string
	try := func(example float64, marker string) {
		if v.passesRules(int64(example)) {
			examples, markers = append(examples, formatNumber(example)), append(markers, marker)
		}
	}
	if lowest < limits.min {
		try(min(limits.min-1, highest), "Minimum="+formatNumber(limits.min))
	}
	if highest > limits.max { // a bound beyond int32 makes newer servers refuse every value
		try(max(limits.max+1, lowest), "Maximum="+formatNumber(min(limits.max, math.MaxInt32)))
	}
	if len(markers) == 0 {
		return nil
	}
	return diag.List{diag.Warnf(pos, "the server takes %s here, which Go cannot decode into %s", strings.Join(examples, " and "), name).Fix("%s", v.addMarkers(pos, markers...))}
}

// checkEnum reports the first member that Go cannot decode. target ends the message.
func (v sourceValue) checkEnum(pos diag.Pos, target string, decodes func(member any) bool) diag.List {
	for _, raw := range v.props.Enum {
		if !decodes(decodeJSON(&raw)) {
			return diag.List{diag.Warnf(pos, "the enum lists %s, which Go cannot decode %s", raw.Raw, target).Fix("take it out of the enum, or change the type")}
		}
	}
	return nil
}

// nearestAllowed is the lowest integer that a minimum allows.
func nearestAllowed(minimum float64, exclusive bool) float64 {
	if exclusive {
		return math.Floor(minimum) + 1
	}
	return math.Ceil(minimum)
}

// addMarkers says how to give a value validation markers at the declaration at pos.
func (v sourceValue) addMarkers(pos diag.Pos, markers ...string) string {
	prefix, lead := "+kubebuilder:validation:", "add "
	if isElement := v.Fields[len(v.Fields)-1] == api.Element; isElement && pos == v.Chain[0].Pos {
		if v.keys[len(v.keys)-1] == "items" && v.Fields[max(len(v.Fields)-2, 0)] != api.Element {
			prefix += "items:"
		} else {
			lead = "give the values a type of their own, with "
		}
	}
	return lead + prefix + strings.Join(markers, " and "+prefix)
}

func checkDuration(v sourceValue) diag.List {
	isDuration := slices.ContainsFunc(v.Chain, func(s *schema.Schema) bool { return s.Go != nil && s.Go.Duration })
	if !isDuration || v.props.Type != "string" {
		return nil
	}
	pos := v.Chain[0].Pos
	if len(v.props.Enum) > 0 {
		return v.checkEnum(pos, "as a duration", func(member any) bool {
			text, ok := member.(string)
			_, err := time.ParseDuration(text)
			return !ok || err == nil
		})
	}
	pattern, err := regexp.Compile(v.props.Pattern)
	if err != nil {
		return nil // the server refuses the CRD
	}
	undecodable := []string{"3d", "1w", "1y", "30", "1d12h", "1h30", "1 hour", "x1h"}
	if v.props.Format == "duration" { // the format takes days and weeks
		undecodable = undecodable[:2]
	}
	for _, text := range undecodable {
		size := int64(len(text))
		hasLength := (v.props.MinLength == nil || size >= *v.props.MinLength) && (v.props.MaxLength == nil || size <= *v.props.MaxLength)
		if hasLength && pattern.MatchString(text) && v.passesRules(text) {
			return diag.List{diag.Warnf(pos, "the server takes %q here, which Go cannot decode as a duration", text).Fix("%s", v.addMarkers(pos, "Type=string", "Pattern=`"+durationPattern+"`"))}
		}
	}
	return nil
}
