package evolution

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// edit changes a schema in place. Half the trials run backwards, so an edit that adds a thing also tests its removal.
type edit struct {
	name  string
	fits  func(schema object) bool
	apply func(g generator, schema object)
}

func is(types ...string) func(object) bool {
	return func(s object) bool { return slices.Contains(types, text(s["type"])) }
}

func has(keyword string) func(object) bool { return func(s object) bool { return s[keyword] != nil } }

func always(object) bool { return true }

func hasFields(s object) bool { return len(fields(s)) > 0 }

var (
	isNumber = is("integer", "number")
	isScalar = is("integer", "number", "string", "boolean")
)

var schemaEdits = []edit{
	{"description", always, func(g generator, s object) { s[pick(g, "description", "title")] = fmt.Sprint("Text ", g.Int()) }},
	{"field", hasFields, func(g generator, s object) { g.addField(s) }},
	{"field in open object", has(preserve), func(g generator, s object) { g.addField(s) }},
	{"required field", hasFields, func(g generator, s object) { require(s, g.addField(s)) }},
	{"field removed", hasFields, func(g generator, s object) { delete(at(s, "properties"), pick(g, fields(s)...)) }},
	{"required", hasFields, func(g generator, s object) { require(s, pick(g, fields(s)...)) }},
	{"required with default", hasFields, func(g generator, s object) {
		name := pick(g, fields(s)...)
		require(s, name)
		g.setDefault(at(s, "properties", name))
	}},
	{"type", isScalar, generator.changeType},
	{"nullable", always, toggle("nullable")},
	{"default", is("integer", "number", "string", "boolean", "object", "array"), generator.setDefault},
	{"enum", isScalar, generator.changeEnum},
	{"minimum", isNumber, bound("minimum", -1, 0, 1, 2)},
	{"maximum", isNumber, bound("maximum", 3, 10, 65535, 1<<31-1)},
	{"exclusive bound", isNumber, generator.changeExclusive},
	{"multipleOf", isNumber, func(g generator, s object) { s["multipleOf"] = pick[int64](g, 1, 2, 3, 4, 6) }},
	{"minLength", is("string"), bound("minLength", 0, 1, 2, 4)},
	{"maxLength", is("string"), bound("maxLength", 3, 4, 8, 63)},
	{"minItems", is("array"), bound("minItems", 0, 1, 2)},
	{"maxItems", is("array"), bound("maxItems", 1, 2, 4)},
	{"minProperties", is("object"), bound("minProperties", 0, 1, 2)},
	{"maxProperties", is("object"), bound("maxProperties", 1, 2, 3, 6)},
	{"string format", is("string"), func(g generator, s object) {
		s["format"] = pick(g, "date-time", "datetime", "date", "byte", "ipv4", "uuid", "uuid4", "duration", "hostname", "password", "unheard-of")
	}},
	{"number format", isNumber, func(g generator, s object) { s["format"] = pick(g, "int32", "int64", "float", "double") }},
	{"list type", is("array"), generator.changeListType},
	{"list keys", func(s object) bool { return list(at(s, "items")["required"]) != nil }, generator.setListKeys},
	{"map type", is("object"), func(g generator, s object) { s["x-kubernetes-map-type"] = pick(g, "atomic", "granular") }},
	{"fields to map", hasFields, func(g generator, s object) {
		s["additionalProperties"] = at(s, "properties", pick(g, fields(s)...))
		delete(s, "properties")
	}},
	{"preserved fields", is("object"), toggle(preserve)},
	{"embedded resource", is("object"), toggle(embedded)},
	{"oneOf", always, branches("oneOf")},
	{"anyOf", always, branches("anyOf")},
	{"allOf", always, branches("allOf")},
	{"not", always, func(g generator, s object) { s["not"] = g.branch(s) }},
	{"reordered", func(s object) bool { return len(list(s["enum"]))+len(list(s["required"]))+len(list(s["oneOf"])) > 1 }, reorder},
	{"moved to allOf", always, generator.moveToAllOf},
	{"pattern", is("string"), func(g generator, s object) { s["pattern"] = pick(g, patterns...) }},
	{"pattern edited", has("pattern"), rewritePattern(patternEdits)},
	{"pattern respelt", has("pattern"), rewritePattern(patternRespellings)},
	{"enum to pattern", func(s object) bool { return is("string")(s) && has("enum")(s) }, func(g generator, s object) {
		var values []string
		for _, value := range list(s["enum"]) {
			values = append(values, text(value))
		}
		s["pattern"] = "^(" + strings.Join(values, "|") + pick(g, ")$", ")$", ")")
		delete(s, "enum")
	}},
}

func toggle(keyword string) func(generator, object) {
	return func(_ generator, s object) {
		if s[keyword] == true {
			delete(s, keyword)
		} else {
			s[keyword] = true
		}
	}
}

// bound moves a bound by one, or sets it.
func bound(keyword string, values ...int64) func(generator, object) {
	return func(g generator, s object) {
		if old, ok := s[keyword].(int64); ok && (old > 0 || isNumber(s)) && g.chance(80) {
			s[keyword] = old + pick[int64](g, -1, 1)
		} else {
			s[keyword] = pick(g, values...)
		}
	}
}

// changeExclusive often moves the bound as well, which for integers is another spelling of the same.
func (g generator) changeExclusive(s object) {
	keyword, flag, outwards := "minimum", "exclusiveMinimum", int64(-1)
	if g.chance(50) {
		keyword, flag, outwards = "maximum", "exclusiveMaximum", 1
	}
	old, _ := s[keyword].(int64)
	s[keyword] = old + pick(g, 0, outwards)
	toggle(flag)(g, s)
}

func require(s object, name string) {
	if !isRequired(s, name) {
		s["required"] = append(list(s["required"]), name)
	}
}

func (g generator) addField(s object) string {
	name := pick(g, "extra", "added")
	if s["properties"] == nil {
		s["properties"] = object{}
	}
	at(s, "properties")[name] = parse(pick(g, `{"type":"string","maxLength":3}`, `{"type":"integer","minimum":1}`, `{"type":"integer","default":2}`,
		`{"type":"boolean"}`, `{"type":"object","required":["a"],"properties":{"a":{"type":"string"}}}`, `{"`+preserve+`":true}`))
	return name
}

func (g generator) changeType(s object) {
	switch g.IntN(5) {
	case 0:
		delete(s, "type")
		s[intOrString] = true
	case 1:
		delete(s, "type")
		s[preserve] = true
	default:
		s["type"] = pick(g, "number", "number", "integer", "string", "boolean")
	}
}

// sample is a value that the schema most likely allows.
func (g generator) sample(s object) any { return g.shape(s, s, constantsOf(s)).value(g, 30) }

func (g generator) setDefault(s object) { s["default"] = g.sample(s) }

func (g generator) changeEnum(s object) {
	values := list(s["enum"])
	delete(s, "enum")
	for range pick(g, 1, 1, 3) {
		if value := g.sample(s); !slices.ContainsFunc(values, func(v any) bool { return harness.JSONOf(v) == harness.JSONOf(value) }) {
			values = append(values, value)
		}
	}
	s["enum"] = values[pick(g, 0, 0, min(1, len(values)-1)):]
}

func (g generator) changeListType(s object) {
	delete(s, listKeys)
	s[listType] = pick(g, "atomic", "set")
}

func (g generator) setListKeys(s object) {
	names := slices.Clone(list(at(s, "items")["required"]))
	g.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	s[listType], s[listKeys] = "map", names[:1+g.IntN(len(names))]
}

func branches(keyword string) func(generator, object) {
	return func(g generator, s object) {
		if s[keyword] == nil {
			s[keyword] = []any{g.branch(s)}
		}
		s[keyword] = append(list(s[keyword]), g.branch(s))
	}
}

func (g generator) branch(s object) any {
	switch {
	case hasFields(s) && g.chance(75):
		return object{"required": []any{pick(g, fields(s)...)}}
	case hasFields(s):
		name := pick(g, fields(s)...)
		return object{"properties": object{name: g.branch(at(s, "properties", name))}}
	case isNumber(s):
		return object{pick(g, "minimum", "maximum"): pick[int64](g, 0, 1, 3, 10)}
	case is("string")(s):
		return pick(g, object{"pattern": pick(g, patterns...)}, object{"maxLength": int64(4)}, object{"minLength": int64(2)})
	case is("array")(s):
		return object{pick(g, "minItems", "maxItems"): pick[int64](g, 1, 2)}
	}
	return object{"enum": []any{g.sample(s)}}
}

func reorder(_ generator, s object) {
	for _, keyword := range []string{"enum", "required", "oneOf", "anyOf", "allOf", validations} {
		slices.Reverse(list(s[keyword]))
	}
}

func (g generator) moveToAllOf(s object) {
	moved := maps.Clone(s)
	maps.DeleteFunc(moved, func(keyword string, _ any) bool {
		return !slices.Contains([]string{"required", "pattern", "enum", "minLength", "minItems", "multipleOf"}, keyword)
	})
	if len(moved) > 0 {
		keyword := pick(g, keys(moved)...)
		s["allOf"] = append(list(s["allOf"]), object{keyword: s[keyword]})
		delete(s, keyword)
	}
}

var patterns = []string{
	`^[a-z]+$`, `^[a-z0-9]*$`, `^[a-z]([-a-z0-9]*[a-z0-9])?$`, `^[0-9]+(ms|s|m)$`, `^(a|b){1,3}$`, `[a-z]`, `^.+$`, `^.*$`, `.*`, `^\S+$`, `^\w{2,4}$`, `(?i)^[a-k]+$`, `^[^/]*$`, `\ba`,
}

// replacement is a piece of a pattern or rule, and what to put in its place.
type replacement struct{ old, new string }

var patternEdits = []replacement{
	{"+", "*"}, {"*", "+"}, {"+", "{1,5}"}, {"^", ""}, {"$", ""}, {"$", "|^x$"}, {"$", `\n?$`}, {"a-z", "a-y"}, {"a-z", "a-zA-Z"}, {"0-9", "1-9"},
	{"^", "(?i)^"}, {"^", "(?m)^"}, {"^", "(?s)^"}, {")?", ")"}, {"|", "|z|"}, {".", `[^\s]`}, {"[a-z]", `\pL`},
}

var patternRespellings = []replacement{
	{"0-9", `\d`}, {"+", "{1,}"}, {"*", "{0,}"}, {"^", `\A`}, {"$", `\z`}, {"(", "(?:"}, {"a-z", "n-za-m"}, {")?", "){0,1}"}, {"+", "+?"}, {`\w`, "[0-9A-Za-z_]"},
}

func rewritePattern(table []replacement) func(generator, object) {
	return func(g generator, s object) { s["pattern"] = g.rewrite(text(s["pattern"]), table) }
}

// rewrite makes one of the replacements that apply.
func (g generator) rewrite(source string, table []replacement) string {
	for _, i := range g.Perm(len(table)) {
		if strings.Contains(source, table[i].old) {
			return strings.Replace(source, table[i].old, table[i].new, 1)
		}
	}
	return source
}
