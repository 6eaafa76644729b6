package evolution

import (
	"fmt"
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// constants are the literals of a schema's rules, and the bounds and values of its branches.
type constants struct {
	numbers []int64
	texts   []string
}

var (
	numberLiteral = regexp.MustCompile(`\b\d{1,10}\b`)
	textLiteral   = regexp.MustCompile(`'[^']*'|"[^"]*"`)
)

func constantsOf(schemas ...object) constants {
	var c constants
	for _, root := range schemas {
		for _, n := range nodes(root) {
			source := harness.JSONOf([]any{n.schema["oneOf"], n.schema["anyOf"], n.schema["allOf"], n.schema["not"]})
			for _, rule := range list(n.schema[validations]) {
				source += " " + text(at(rule)["rule"])
			}
			for _, literal := range numberLiteral.FindAllString(source, -1) {
				number, _ := strconv.ParseInt(literal, 10, 64) // ten digits fit
				c.numbers = append(c.numbers, number)
			}
			for _, literal := range textLiteral.FindAllString(source, -1) {
				c.texts = append(c.texts, literal[1:len(literal)-1])
			}
		}
	}
	return constants{slices.Compact(slices.Sorted(slices.Values(c.numbers))), slices.Compact(slices.Sorted(slices.Values(c.texts)))}
}

// shape makes values for an old schema, on the lines that it or the new one draws.
type shape struct {
	schema  object
	changed bool
	// scalars are values that the old schema's own keywords allow.
	scalars []any
	sizes   []int64
	fields  map[string]*shape
	element *shape
}

func (g generator) shape(before, after object, c constants) *shape {
	s := &shape{schema: before, changed: harness.JSONOf(before) != harness.JSONOf(after), fields: map[string]*shape{}}
	for _, name := range fields(before) {
		s.fields[name] = g.shape(at(before, "properties", name), at(after, "properties", name), c)
	}
	if element(before) != nil {
		s.element = g.shape(element(before), element(after), c)
		s.sizes = near(append([]int64{1, 2}, c.numbers...), before, after, "minItems", "maxItems", "minProperties", "maxProperties")
		s.sizes = slices.DeleteFunc(s.sizes, func(size int64) bool { return size < 0 || size > 12 })
	}
	if !is("object", "array")(before) {
		s.scalars = allowed(before, g.candidates(before, after, c))
	}
	return s
}

// near lists the numbers and the two schemas' bounds, each with its neighbours.
func near(numbers []int64, before, after object, keywords ...string) []int64 {
	numbers = slices.Clone(numbers)
	for _, keyword := range keywords {
		for _, schema := range []object{before, after} {
			if number, ok := schema[keyword].(int64); ok {
				numbers = append(numbers, number)
			}
		}
	}
	var all []int64
	for _, number := range numbers {
		all = append(all, number-1, number, number+1)
	}
	return all
}

var usualTexts = []string{
	"", "a", "b", "ab", "z", "A", "é", "7", "a-b", "a b", "a\n", "\n", "/a", "10s", "50%", "YQ==", "10.0.0.1", "::1", "example.com", "https://example.com",
	"2024-02-29", "2024-02-29T10:00:00Z", "123e4567-e89b-12d3-a456-426614174000", "123e4567-e89b-42d3-a456-426614174000",
}

func (g generator) candidates(before, after object, c constants) []any {
	values := slices.Concat(list(before["enum"]), list(after["enum"]), list(parse(`[true,false,0.5,{"a":1},[1]]`)))
	for _, number := range near(append([]int64{0, 3, math.MaxInt32, math.MinInt32}, c.numbers...), before, after, "minimum", "maximum", "multipleOf") {
		values = append(values, number, float64(number)+0.5)
	}
	if isNumber(before) {
		return append(values, int64(math.MaxInt64))
	}
	texts := slices.Concat(usualTexts, c.texts)
	for _, pattern := range []any{before["pattern"], before["pattern"], after["pattern"]} {
		if parsed, err := syntax.Parse(text(pattern), syntax.Perl); err == nil && pattern != nil {
			for range 15 {
				match := g.match(parsed)
				texts = append(texts, match, pick(g, "!"+match, match+"!", match+"\n", "!\n"+match, strings.ToUpper(match)))
			}
		}
	}
	for _, length := range near(c.numbers, before, after, "minLength", "maxLength") {
		if length > 0 && length < 5000 {
			texts = append(texts, strings.Repeat("a", int(length)), strings.Repeat(pick(g, "é", "1"), int(length)))
		}
	}
	for _, s := range texts {
		values = append(values, s)
	}
	return values
}

// match is a text that the pattern most likely matches, often made of the ends of its ranges.
func (g generator) match(re *syntax.Regexp) string {
	repeat := func(count int) string {
		var all strings.Builder
		for range count {
			all.WriteString(g.match(re.Sub[0]))
		}
		return all.String()
	}
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpCharClass:
		if len(re.Rune) > 0 {
			return string(pick(g, re.Rune...))
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return pick(g, "a", " ", "é", "/")
	case syntax.OpAlternate, syntax.OpCapture:
		return g.match(pick(g, re.Sub...))
	case syntax.OpQuest:
		return repeat(g.IntN(2))
	case syntax.OpStar:
		return repeat(pick(g, 0, 1, 2))
	case syntax.OpPlus:
		return repeat(pick(g, 1, 1, 2, 6))
	case syntax.OpRepeat:
		return repeat(pick(g, re.Min, max(re.Min, re.Max)))
	}
	var all strings.Builder
	for _, sub := range re.Sub {
		all.WriteString(g.match(sub))
	}
	return all.String()
}

// value has about that percentage of the optional fields, and most of those that changed.
func (s *shape) value(g generator, density int) any {
	switch {
	case s.schema["nullable"] == true && g.chance(20):
		return nil
	case len(s.scalars) > 0:
		return pick(g, s.scalars...)
	case is("array")(s.schema):
		items := []any{}
		for range s.size(g) {
			items = append(items, s.element.value(g, density))
		}
		if len(items) > 1 && g.chance(20) {
			items[0] = items[1]
		}
		return items
	case is("object")(s.schema):
		return s.object(g, density)
	}
	return "none"
}

func (s *shape) size(g generator) int64 {
	if s.element == nil {
		return 0
	}
	return pick(g, 1, 2, pick(g, s.sizes...), pick(g, s.sizes...))
}

func (s *shape) object(g generator, density int) object {
	value := object{}
	for i := range s.size(g) {
		value[fmt.Sprintf("%c", 'a'+i)] = s.element.value(g, density)
	}
	if s.schema[preserve] == true {
		for range g.IntN(4) {
			value[pick(g, "extra", "added", "a", "b")] = parse(pick(g, `"a"`, `"long text"`, `0`, `2`, `true`, `null`, `{"b":1}`))
		}
	}
	for _, name := range fields(s.schema) {
		if field := s.fields[name]; isRequired(s.schema, name) && field.schema["default"] == nil || g.chance(density) || field.changed && g.chance(85) {
			value[name] = field.value(g, density)
		}
	}
	if s.schema[embedded] == true {
		value["apiVersion"], value["kind"], value["metadata"] = "v1", "Pod", object{"name": "a"}
	}
	return value
}
