package diff

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/apiserver"
)

// implies reports whether it is proved that every old value meets a demand after the new defaults are applied. If not,
// it may return values that probably fail the demand, for the search to try first.
func (n *node) implies(d demand) (implied bool, counterexamples []any) {
	if d.refusesNull() && n.mayBeNull() {
		return false, []any{nil}
	}
	if n.gainAffects(d, gainsNull) { // the proofs below reason about stored values, which lack such nulls
		return d.keyword == "maxProperties" && n.maxDeclaredKeys() <= float64(*d.part.MaxProperties), nil
	}
	if values, isFinite := n.finiteValues(); isFinite {
		counterexamples = failingValues(without(values, []any{nil}), d.asSchema())
		return len(counterexamples) == 0, counterexamples
	}
	if d.refusesAll() && !slices.ContainsFunc(demands(n.before), demand.refusesAll) {
		return false, nil
	}
	if d.isAmong(demands(n.before)) && !n.gainAffects(d, gainsDefault) {
		return true, nil
	}
	implied, counterexamples = n.keywordsImply(d)
	return implied || n.rulesImply(d), counterexamples
}

// mayBeNull reports whether the old schema stores a null. A nullable schema with an enum does not, unless the enum is
// under allOf.
func (n *node) mayBeNull() bool { return n.before.Nullable && len(n.before.Enum) == 0 }

// keywordsImply is the part of implies that reasons from the old schema's keywords and ignores its CEL rules.
func (n *node) keywordsImply(d demand) (implied bool, counterexamples []any) {
	was, part := n.before, d.part
	switch d.keyword {
	case "minimum":
		return numbersWithin(was, &props{Minimum: part.Minimum, ExclusiveMinimum: part.ExclusiveMinimum}), nil
	case "maximum":
		return numbersWithin(was, &props{Maximum: part.Maximum, ExclusiveMaximum: part.ExclusiveMaximum}), nil
	case "multipleOf":
		return isMultiple(was, *part.MultipleOf), nil
	case "minLength", "maxLength":
		return lengthsWithin(was, d)
	case "pattern":
		return stringsMatch(was, part.Pattern)
	case "format":
		return hasFormat(was, d.text)
	case "enum":
		return n.stringsAmong(part)
	case "minItems":
		return !mayBe(was, "array") || n.itemCount().low >= float64(*part.MinItems), nil
	case "maxItems":
		return !mayBe(was, "array") || n.itemCount().high <= float64(*part.MaxItems), nil
	case "minProperties":
		return !mayBe(was, "object") || n.keyCount().low >= float64(*part.MinProperties), nil
	case "maxProperties":
		return !mayBe(was, "object") || n.keyCount().high <= float64(*part.MaxProperties), nil
	case "required":
		return !mayBe(was, "object") || n.presence(d.text) == yes, nil
	case "uniqueItems":
		return !mayBe(was, "array") || listType(was) != "atomic", nil
	}
	return n.impliesComposite(d)
}

// asSchema returns a schema that has only this demand.
func (d demand) asSchema() *props {
	from, s := d.part, &props{}
	switch d.keyword {
	case "minimum":
		s.Minimum, s.ExclusiveMinimum = from.Minimum, from.ExclusiveMinimum
	case "maximum":
		s.Maximum, s.ExclusiveMaximum = from.Maximum, from.ExclusiveMaximum
	case "multipleOf":
		s.MultipleOf = from.MultipleOf
	case "minLength":
		s.MinLength = from.MinLength
	case "maxLength":
		s.MaxLength = from.MaxLength
	case "pattern":
		s.Pattern = from.Pattern
	case "format":
		s.Format = from.Format
	case "enum":
		s.Enum = from.Enum
	case "required":
		s.Required = []string{d.text}
	case "anyOf":
		s.AnyOf = from.AnyOf
	case "oneOf":
		s.OneOf = from.OneOf
	case "not":
		s.Not = from.Not
	}
	s.Type, s.Nullable = from.Type, true
	if d.refusesAll() {
		s.Format = from.Format
	}
	return s
}

// maxListed is the longest range of integers that is tried value by value.
const maxListed = 256

// finiteValues lists every value that the old schema allows, if it is an enum of scalars, a boolean or a short range of
// integers.
func (n *node) finiteValues() (values []any, isFinite bool) {
	was := n.before
	if i := slices.IndexFunc(conjuncts(was), func(part *props) bool { return len(part.Enum) > 0 }); i >= 0 {
		for _, member := range conjuncts(was)[i].Enum {
			switch value := decodeValue(member).(type) {
			case apiserver.Object, []any:
				return nil, false
			default:
				values = append(values, value)
			}
		}
	} else if span := integerSpan(was); was.Type == "integer" && span.high-span.low < maxListed && math.Abs(span.low) < 1<<53 {
		for i := span.low; i <= span.high; i++ {
			values = append(values, int64(i))
		}
	} else if was.Type == "boolean" {
		values = []any{false, true}
	} else {
		return nil, false
	}
	if n.mayBeNull() {
		values = append(values, nil)
	}
	if part, err := apiserver.NewPart(withoutChildren(was)); err == nil {
		values = slices.DeleteFunc(values, func(value any) bool { return len(part.Errors(value)) > 0 })
	}
	return values, true
}

// failingValues returns the values that a schema refuses. If the schema does not compile, that is all of them.
func failingValues(values []any, check *props) []any {
	part, err := apiserver.NewPart(check)
	return slices.DeleteFunc(slices.Clone(values), func(value any) bool { return err == nil && len(part.Errors(value)) == 0 })
}

// hasType reports whether every old value has a type that a schema allows.
func (n *node) hasType(s *props) bool {
	if len(without(jsonTypes(n.before), jsonTypes(s))) == 0 {
		return true
	}
	values, isFinite := n.finiteValues()
	return isFinite && len(failingValues(values, &props{Type: s.Type, XIntOrString: s.XIntOrString, Nullable: true})) == 0
}

// passes reports whether it is proved that every old value passes a schema such as a branch of anyOf, which validates
// but neither prunes nor defaults.
func (n *node) passes(check *props) bool {
	if n.before == nil { // the value is absent, or else its default
		return defaultText(n.after) == "" || len(failingValues([]any{decodeValue(*n.after.Default)}, check)) == 0 && len(n.after.Properties) == 0
	}
	for _, part := range conjuncts(check) {
		if !n.hasType(part) || part.Items != nil && part.Items.Schema != nil && mayBe(n.before, "array") && !n.items().passes(part.Items.Schema) {
			return false
		}
		for name, field := range part.Properties {
			if !n.field(name).passes(&field) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(demands(check), func(d demand) bool {
		implied, _ := n.implies(d)
		return !implied
	})
}

// stringsAmong reports whether it is proved that every old value is in an enum.
func (n *node) stringsAmong(enum *props) (implied bool, counterexamples []any) {
	if n.before.Type != "string" {
		return len(n.before.Enum) > 0 && !n.gainsAtAnyDepth(gainsDefault) && len(without(enumTexts(n.before), enumTexts(enum))) == 0, nil
	}
	var members []string
	for _, member := range enum.Enum {
		if text, ok := decodeValue(member).(string); ok {
			members = append(members, regexp.QuoteMeta(text))
		}
	}
	if len(members) == 0 {
		return false, nil
	}
	return stringsMatch(n.before, "^(?:"+strings.Join(members, "|")+")$")
}

// itemCount bounds the length of an old list. Uniqueness bounds it too: a set of booleans has at most two items.
func (n *node) itemCount() span {
	count := countSpan(n.before, func(s *props) (low, high *int64) { return s.MinItems, s.MaxItems })
	distinct := func(of *node) float64 {
		if of.before != nil {
			if values, isFinite := of.finiteValues(); isFinite {
				return float64(max(len(values), 1))
			}
		}
		return math.Inf(1)
	}
	switch listType(n.before) {
	case "set":
		count.high = min(count.high, distinct(n.items()))
	case "map":
		combinations := 1.0
		for _, key := range n.before.XListMapKeys { // the server wants each to be required or defaulted
			combinations *= distinct(n.items().field(key))
		}
		count.high = min(count.high, combinations)
	}
	return count
}

// maxDeclaredKeys is how many keys an old object can have after pruning and the new defaults, ignoring maxProperties.
func (n *node) maxDeclaredKeys() float64 {
	if otherKeysSchema(n.before) != nil || n.isResource(n.before) {
		return math.Inf(1)
	}
	return float64(len(n.before.Properties) + n.countGains(gainsDefault))
}

// keyCount bounds the number of keys in an old object after the new defaults are applied.
func (n *node) keyCount() span {
	count := countSpan(n.before, func(s *props) (low, high *int64) { return s.MinProperties, s.MaxProperties })
	count.high = min(count.high+float64(n.countGains(gainsDefault)), n.maxDeclaredKeys())
	present := 0.0
	if n.after != nil {
		for name := range n.after.Properties {
			if n.presence(name) == yes {
				present++
			}
		}
	}
	count.low = max(count.low, present)
	return count
}
